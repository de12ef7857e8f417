/**
 * Calls `run` later, and not before the page's load event.
 * @param {() => void} run
 */
export function whenLoaded(run) {
  if (document.readyState === "complete") setTimeout(run);
  else addEventListener("load", () => setTimeout(run));
}
