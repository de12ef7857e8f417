// A region of the board: redrawn only when its data has changed, with its text sized to fit.

import { $, $$, el, redraw as redrawElement } from "../dom.js";

/** In rems, for names, scores and working: 20 px on a 1024 by 768 projector. A device is held closer. */
export const LEAST_TYPE = document.body.dataset.layout === "device" ? 0.9 : 1.1;

/** @type {WeakMap<Element, [number, number]>} */
const sizesOf = new WeakMap();
const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) fitAll(target);
});
document.fonts.addEventListener("loadingdone", () => fitAll(document.body));

/**
 * As `redraw` in dom.js, and then fits the text and gives the focus back to the control that had it.
 * @template Data
 * @param {Element} region
 * @param {Data} data
 * @param {(data: Data) => import("../dom.js").Child} draw
 */
export function redraw(region, data, draw) {
  const focused = $(":focus", region)?.dataset.control;
  if (!redrawElement(region, data, draw)) return false;
  resizes.observe(region);
  fitAll(region);
  if (focused) $(`[data-control="${CSS.escape(focused)}"]`, region)?.focus();
  return true;
}

/**
 * A box whose content gets the largest type, from `least` to `most` rem, that fits it. If none does, the box is
 * `.summarised`, and parts marked `data-optional` are hidden, the lowest value first, until the rest fits.
 * @param {string} spec
 * @param {number} least
 * @param {number} most
 * @param {import("../dom.js").Children} content
 */
export function fitted(spec, least, most, ...content) {
  const box = el(`${spec}.fitted`, el("div", content));
  sizesOf.set(box, [least, most]);
  return box;
}

/** @param {Element} region */
function fitAll(region) {
  $$(".fitted", region).forEach(fit);
}

/** @param {HTMLElement} box */
function fit(box) {
  const content = $(":scope > div", box);
  /** @param {number} size */
  const fitsAt = (size) => {
    content.style.fontSize = `${size}rem`;
    return content.offsetHeight <= box.clientHeight && content.scrollWidth <= box.clientWidth + 1;
  };
  let [fits, tooLarge] = sizesOf.get(box) ?? [1, 1];
  const optional = $$("[data-optional]", content);
  optional.sort((a, b) => Number(a.dataset.optional) - Number(b.dataset.optional));
  for (const part of optional) part.hidden = false;
  box.classList.add("measuring");
  box.classList.remove("summarised");
  if (!fitsAt(tooLarge)) {
    const isSummarised = box.classList.toggle("summarised", !fitsAt(fits));
    while (tooLarge - fits > 0.04 && !isSummarised) {
      const size = (fits + tooLarge) / 2;
      if (fitsAt(size)) fits = size;
      else tooLarge = size;
    }
    for (const part of optional) part.hidden = !fitsAt(fits);
    fitsAt(fits);
  }
  box.classList.remove("measuring");
}
