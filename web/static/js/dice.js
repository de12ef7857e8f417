// A die's face. It is 1em wide, so `font-size` sets its size.

import { el, svg } from "./dom.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number | null} [value] without one, the outline of a die that is still to come */
export function die(value) {
  const label = value ? { role: "img", "aria-label": String(value) } : { "aria-hidden": true };
  return svg(
    value ? "svg.die" : "svg.die.blank",
    { viewBox: "0 0 100 100", "data-value": value, ...label },
    svg("rect", { x: 3, y: 3, width: 94, height: 94, rx: 20 }),
    PIPS[value ?? 0].map((spot) =>
      svg("circle", { cx: 27 + 23 * (spot % 3), cy: 26 + 24 * Math.floor(spot / 3), r: value === 1 ? 13 : 9.5 }),
    ),
  );
}

/** @param {(number | null)[]} values */
export const dice = (values) => el("span.dice", values.map(die));
