import { $, redraw } from "./dom.js";

/**
 * As `redraw`, for a region with controls. The keyboard's focus returns to the control with the same `data-key`.
 * @type {typeof redraw}
 */
export function redrawControls(element, data, draw) {
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  const drawn = redraw(element, data, draw);
  if (drawn && key) $(`[data-key="${CSS.escape(key)}"]`, element)?.focus({ preventScroll: true });
  return drawn;
}
