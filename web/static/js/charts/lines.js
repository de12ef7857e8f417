// A share against the number of trials, to watch it settle.

import { el, svg } from "../dom.js";
import { msg, number } from "../messages.js";
import { ceiling, decades, percent } from "./scales.js";

/** @typedef {{trials: number, share: number, margin?: number}} Point */

const EARLY = 10; // the shares of the first few trials swing too wildly to set the scale

/**
 * A real point with a `margin` gets a band round it.
 * @param {{title: string, real: Point[], simulated?: Point[], expected: number | null}} lines
 */
export function linePlot({ title, real, simulated = [], expected }) {
  const points = [...real, ...simulated];
  const counts = points.length ? points.map(({ trials }) => trials) : [1];
  const marks = decades(Math.min(...counts), Math.max(...counts));
  const settled = points.filter((point) => point.trials >= EARLY || point === real.at(-1));
  const top = ceiling([1.2 * (expected ?? 0), 0.15, ...settled.map(({ share, margin = 0 }) => share + margin)]);
  /** @param {number} trials */
  const across = (trials) => (100 * Math.log10(trials / marks[0])) / (marks.length - 1);
  /** @param {Point[]} line */
  const path = (line) => line.map(({ trials, share }) => `${across(trials)},${100 - (100 * share) / top}`).join(" ");
  /** @param {number} side */
  const edge = (side) => real.map(({ trials, share, margin = 0 }) => ({ trials, share: share + side * margin }));
  return el(
    ".line-plot",
    { role: "img", "aria-label": msg("Line chart: {title}", { title }) },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("polygon.margin", { points: path([...edge(1), ...edge(-1).reverse()]) }),
      expected !== null &&
        svg("polyline.expected-line", { points: path(marks.map((trials) => ({ trials, share: expected }))) }),
      svg("polyline.simulated-line", { points: path(simulated) }),
      svg("polyline.real-line", { points: path(real) }),
    ),
    marks.map((mark) =>
      el(
        "span.across",
        { style: { "--at": `${across(mark)}%` } },
        number(mark, mark > 1000 ? { notation: "compact" } : {}),
      ),
    ),
    [0, 0.5, 1].map((part) => el("span.up", { style: { "--at": `${100 * part}%` } }, percent(part * top, 0))),
  );
}
