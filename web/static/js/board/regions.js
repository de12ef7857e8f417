// Redraws a region of the page only when what it shows has changed, and sizes its text to fit.

import { $, $$, el, fill } from "../dom.js";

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
  if (focused) $(`[data-control="${focused}"]`, region)?.focus();
  return true;
}

/** A box whose content gets the largest type, from `least` to `most` rem, that fits it. */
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
  box.classList.add("measuring");
  box.classList.remove("shortened");
  if (!fitsAt(tooLarge)) {
    box.classList.toggle("shortened", !fitsAt(fits));
    while (tooLarge - fits > 0.04) {
      const size = (fits + tooLarge) / 2;
      if (fitsAt(size)) fits = size;
      else tooLarge = size;
    }
    fitsAt(fits);
  }
  box.classList.remove("measuring");
}
