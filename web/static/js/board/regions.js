// Redraws a region of the page only when what it shows has changed, and sizes its text to fit.

import { $, $$, el, fill } from "../dom.js";

/** In rems, for names, scores and working: 20 px on a 1024 by 768 projector. A device is held closer. */
export const LEAST_TYPE = document.body.dataset.layout === "device" ? 0.9 : 1.1;

const drawn = new Map();
const resizes = new ResizeObserver((entries) => entries.forEach(({ target }) => fitAll(target)));
document.fonts.addEventListener("loadingdone", () => [...drawn.keys()].forEach(fitAll));

/** Leaving an unchanged region alone lets its animations finish, and keeps a button under a finger. */
export function redraw(region, shows, build) {
  const key = JSON.stringify(shows);
  if (drawn.get(region) === key) return false;
  if (!drawn.has(region)) resizes.observe(region);
  drawn.set(region, key);
  const focused = region.contains(document.activeElement) && document.activeElement.dataset.control;
  fill(region, build());
  fitAll(region);
  if (focused) $(`[data-control="${CSS.escape(focused)}"]`, region)?.focus();
  return true;
}

/**
 * A box whose content gets the largest type, from `least` to `most` rem, that fits it. If none does, the box is
 * `.summarised`, and parts marked `data-optional` are hidden, the lowest value first, until the rest fits.
 */
export const fitted = (spec, least, most, ...content) =>
  el(`${spec}.fitted`, { "data-least": least, "data-most": most }, el("div", content));

function fitAll(region) {
  $$(".fitted", region).forEach(fit);
}

function fit(box) {
  const content = box.firstElementChild;
  const fitsAt = (size) => {
    content.style.fontSize = `${size}rem`;
    return content.offsetHeight <= box.clientHeight && content.scrollWidth <= box.clientWidth + 1;
  };
  let [fits, tooLarge] = [Number(box.dataset.least), Number(box.dataset.most)];
  const optional = $$("[data-optional]", content).sort((a, b) => a.dataset.optional - b.dataset.optional);
  optional.forEach((each) => (each.hidden = false));
  box.classList.add("measuring");
  box.classList.remove("summarised");
  if (!fitsAt(tooLarge)) {
    box.classList.toggle("summarised", !fitsAt(fits));
    while (tooLarge - fits > 0.04 && !box.matches(".summarised")) {
      const size = (fits + tooLarge) / 2;
      if (fitsAt(size)) fits = size;
      else tooLarge = size;
    }
    while (!fitsAt(fits) && optional.length) optional.shift().hidden = true;
  }
  box.classList.remove("measuring");
}
