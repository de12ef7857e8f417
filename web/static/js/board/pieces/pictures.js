// The pictures that questions and hints are made of. None states an answer.

import { el } from "../../dom.js";
import { msg } from "../../messages.js";
import { icon } from "../widgets.js";

/** @import { Draw } from "./index.js" */

const MOST_TICKS = 24; // a longer number line has equal hops, and is not to scale

/** @type {<T>(length: number, each: (index: number) => T) => T[]} */
export const repeated = (length, each) => Array.from({ length }, (_, index) => each(index));

/**
 * A ten frame, with any counters that spill over. Once the answer is known, it shows what must be added too.
 * @type {Draw<Api.FramePiece>}
 */
export function frame({ size, filled: thrown }, { asked, hint }) {
  const filled = asked ? 0 : thrown;
  /** @type {(look: string, index: number) => HTMLElement} */
  const cell = (look, index) => el(`span.cell.${look}`, { style: { "--i": index } });
  const rest = filled && !hint ? "gap" : "bare";
  const over = repeated(Math.max(0, filled - size), (index) => cell("over", size + index));
  const gap = filled > size ? `− ${filled - size}` : `+ ${size - filled}`;
  return el(
    "div.piece.frame",
    el(
      "div.cells",
      repeated(size, (index) => cell(index < filled ? "full" : rest, index)),
    ),
    over.length > 0 && el("div.spill", over),
    !hint && el("p.words", filled ? gap : msg("Make {number}", { number: size })),
  );
}

/**
 * A product as rows of dots, to be counted.
 * @type {Draw<Api.ArrayPiece>}
 */
export const array = ({ rows, columns }) =>
  el(
    "div.piece.array",
    { style: { "--columns": columns } },
    repeated(rows * columns, () => el("span")),
  );

/**
 * A number line. Each hop lands on its number, but the last on a box. A gap is single hops, to be counted.
 * @type {Draw<Api.LinePiece>}
 */
export function line({ start, hops, end }) {
  const lengths = end === null ? hops : repeated(Math.abs(end - start), () => Math.sign(end - start));
  const isToScale = lengths.reduce((sum, length) => sum + Math.abs(length), 0) <= MOST_TICKS;
  const digits = String(Math.max(start, start + lengths.reduce((sum, length) => sum + length, 0))).length;
  let reached = start;
  const drawn = lengths.map((length, index) => {
    reached += length;
    const isUnknown = end === null && index === lengths.length - 1;
    return el(
      "span.hop",
      { style: { "--ticks": isToScale ? Math.abs(length) : 1, "--digits": digits } },
      end === null && el("span.by", length < 0 ? `−${-length}` : `+${length}`),
      el(isUnknown ? "b.at.unknown" : "b.at", isUnknown ? "?" : reached),
    );
  });
  return el(
    "div.piece.number-line",
    { class: lengths[0] < 0 ? "back" : null },
    el("span.from", el("b.at", start)),
    drawn,
  );
}

/** @type {Draw<Api.TokensPiece>} */
export const tokens = ({ labels, flag }) =>
  el(
    "div.piece.tokens",
    labels.map((label) => el("b", label)),
    flag && icon("flag"),
  );

/**
 * A place-value chart.
 * @param {Api.ColumnsPiece} chart
 * @param {(digit: number | null, place: number) => HTMLElement} slot
 */
export function placeChart({ headings, digits, decimals, point }, slot) {
  const places = digits.map((digit, place) => [
    place === digits.length - decimals && el("b.point", point),
    el("div.place", el("small", headings[place]), slot(digit, place)),
  ]);
  return el("div.piece.place-chart", places);
}

/** @param {number | null} digit */
export const slotOf = (digit) => el(digit === null ? "b.slot" : "b.slot.full", digit);

/** @type {Draw<Api.ColumnsPiece>} */
export const columns = (chart) => placeChart(chart, slotOf);
