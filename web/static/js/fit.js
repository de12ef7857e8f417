/**
 * Lowers the element's `--fit`, from which its type is sized, until what it holds fits.
 * @param {HTMLElement} element
 */
export function fit(element, smallest = 0.4) {
  const overflows = () => element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
  for (let size = 1; size >= smallest; size -= 0.025) {
    element.style.setProperty("--fit", String(size));
    if (!overflows()) break;
  }
}
