// The camera's report, fetched twice a second for every part of a page that sets the camera up.
// While such a page is in view, throws are not played.

import { post } from "../api.js";
import { redraw } from "../dom.js";
import { msg } from "../messages.js";

const ROUTE = "/api/camera";
const REPORT_EVERY_MS = 500;

/** @type {{draw: (report: Api.CameraReport) => void, trouble: (sentence: string) => void}[]} */
const listeners = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Calls `draw` with each report, and `trouble` with a sentence when there is none.
 * @param {(report: Api.CameraReport) => void} draw
 * @param {(sentence: string) => void} [trouble]
 */
export function followReport(draw, trouble = () => {}) {
  if (listeners.push({ draw, trouble }) === 1) poll();
}

/**
 * Posts a request, and has its report drawn. One at a time, so that an old report never overwrites a newer one.
 * @param {Api.CameraRequest} request
 */
export async function act(request) {
  const answer = queue.then(() => post(ROUTE, request));
  queue = answer.catch(() => {});
  const report = await answer;
  for (const { draw } of listeners) draw(report);
}

/**
 * Resolves to whether the action worked. If not, `refusal` says why.
 * @param {Element} refusal
 * @param {() => Promise<unknown>} action
 */
export async function attempt(refusal, action) {
  say(refusal, "");
  try {
    await action();
    return true;
  } catch (error) {
    say(refusal, /** @type {Error} */ (error).message);
    refusal.scrollIntoView({ block: "nearest" });
    return false;
  }
}

/**
 * Only on a change, or a screen reader would repeat it.
 * @type {(element: Element, words: string) => unknown}
 */
export const say = (element, words) => redraw(element, words, () => words || null);

/** @type {(element: Element, report: Api.CameraReport) => void} */
export function drawStatus(element, { state, source, message }) {
  say(element, message || msg("Showing {camera}.", { camera: source }));
  element.className = state === "fault" ? "error" : state === "live" ? "notice good" : "notice";
}

async function poll() {
  if (!document.hidden) {
    await act({ mute: true }).catch((error) => {
      for (const { trouble } of listeners) trouble(error.message);
    });
  }
  setTimeout(poll, REPORT_EVERY_MS);
}

// Both would lapse by themselves in a few seconds, but the next throw may come sooner.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden || !listeners.length) return;
  for (const request of [{ test: null }, { mute: false }]) {
    const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
    fetch(ROUTE, { method: "POST", ...json, keepalive: true }).catch(() => {});
  }
});
