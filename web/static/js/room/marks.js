// The room's small pictures. A star is always a right answer, and a crown a win.

import { svg } from "../dom.js";
import { msg } from "../messages.js";

/** @type {(name: string, label: string, d: string) => SVGElement} */
const picture = (name, label, d) =>
  svg(`svg.sign.${name}`, { viewBox: "0 0 24 24", role: "img", "aria-label": label }, svg("path", { d }));

export const crown = () => picture("crown", msg("winner"), "M4 20 2 7l6 5 4-8 4 8 6-5-2 13z");
export const star = () =>
  picture("star", msg("stars"), "m12 2 3 6.6 7 .9-5.2 4.9 1.4 7.1L12 18l-6.2 3.5 1.4-7.1L2 9.5l7-.9z");
