// Bars for what was thrown, beside whichever of the prediction, the theory and a simulation there are.

import { die } from "../dice.js";
import { el } from "../dom.js";
import { msg, number } from "../messages.js";
import { figuresTable, key } from "./parts.js";
import { shareInTable } from "./scales.js";

/**
 * @typedef {object} Bar
 * @property {number} value
 * @property {string} [label]
 * @property {number} count
 * @property {number | null} share
 * @property {number | null} [expected]
 * @property {string | null} [exact]
 * @property {number | null} [predicted]
 * @property {number | null} [simulated]
 */

const SERIES = /** @type {const} */ (["predicted", "expected", "simulated"]);
const NAMES = {
  real: msg("Thrown"),
  predicted: msg("Predicted"),
  expected: msg("Theory"),
  simulated: msg("Simulated"),
};

/** @param {Bar[]} bars */
const seriesIn = (bars) => SERIES.filter((name) => bars.some((bar) => typeof bar[name] === "number"));

/** @param {Bar} bar */
const highestMark = (bar) => Math.max(bar.share ?? 0, ...SERIES.map((name) => bar[name] ?? 0));

/** @param {Bar[]} bars */
const tallest = (bars) => Math.max(...bars.map(highestMark)) || 1;

/** @param {Bar[]} bars */
export const barsKey = (bars) =>
  key(["real", ...seriesIn(bars)].map((name) => [name, NAMES[/** @type {"real"} */ (name)]]));

/**
 * @param {Bar[]} bars
 * @param {{title: string, faces?: boolean, fresh?: number[], top?: number, counts?: boolean}} look
 *   `fresh` are the values into which something drops, and `top` is the share at the top of the chart.
 */
export function barPlot(bars, { title, faces = false, fresh = [], top = tallest(bars), counts = true }) {
  const series = seriesIn(bars);
  /** @param {number | null | undefined} share */
  const at = (share) => ({ style: { "--at": `${(100 * (share ?? 0)) / top}%` } });
  /** @param {Bar} bar */
  const column = (bar) =>
    el(
      ".column",
      el(
        ".heights",
        bar.count > 0 && el(".real", at(bar.share)),
        counts &&
          bar.count > 0 &&
          el(
            ".count",
            at(series.length ? top : bar.share), // in a row above the other series, so that it hides none
            number(bar.count, bar.count < 10_000 ? { useGrouping: false } : { notation: "compact" }),
          ),
        series.map((name) => typeof bar[name] === "number" && el(`.${name}`, at(bar[name]))),
        fresh.includes(bar.value) && el(".drop", at(bar.share)),
      ),
      faces ? die(bar.value) : (bar.label ?? String(bar.value)),
    );
  return el(
    series.includes("simulated") ? ".plot.with-simulated" : ".plot",
    { role: "img", "aria-label": msg("Bar chart: {title}", { title }), style: { "--columns": bars.length } },
    bars.map(column),
  );
}

/** The same figures as a table. @param {Bar[]} bars @param {string} heading */
export function barsTable(bars, heading) {
  const series = seriesIn(bars);
  const exact = bars.some((bar) => bar.exact);
  return figuresTable(
    [heading, NAMES.real, msg("Share"), ...series.map((name) => NAMES[name]), ...(exact ? [msg("Exactly")] : [])],
    bars.map((bar) => [
      bar.label ?? String(bar.value),
      number(bar.count),
      shareInTable(bar.share),
      ...series.map((name) => shareInTable(bar[name])),
      ...(bar.exact ? [bar.exact] : []),
    ]),
  );
}
