// The dice of saved games, against what fair dice would give.

import { get } from "../api.js";
import { barPlot, barsKey, barsTable } from "../charts/bars.js";
import { verdict } from "../charts/fairness.js";
import { chartCard } from "../charts/parts.js";
import { el, fill } from "../dom.js";
import { msg, plural } from "../messages.js";

const WIDE = 16; // more bars than this take the page's whole width

/** @type {WeakMap<Element, ReturnType<typeof statistics>>} */
const open = new WeakMap();

/**
 * Call it again whenever the throws may have changed. It rejects if the server refuses the query.
 * @param {HTMLElement} element
 * @param {string} query as `GET /api/statistics` takes it
 */
export function drawStatistics(element, query) {
  const draw = open.get(element) ?? statistics(element);
  open.set(element, draw);
  return draw(query);
}

/** @param {HTMLElement} element */
function statistics(element) {
  const fairness = el("section.card.fairness");
  /** @type {Map<number, ReturnType<typeof chartCard>>} by the number of dice */
  const charts = new Map();
  let asked = 0;
  let drawn = "";
  fill(element, fairness).classList.add("statistics");

  /** @param {Api.DiceStatistics} figures */
  function draw({ throws, dice, faces, sums, fairness: judged }) {
    fill(
      fairness,
      el("h2", msg("Are the dice fair?")),
      el("p.total", plural("{count:,} throw", "{count:,} throws", throws)),
      verdict(judged),
      el(
        "p.hint",
        msg("Throws that were played count, read or typed. Practice, undone, robots' and demo throws do not."),
      ),
      el("a.button.small", { href: "/lab" }, msg("Test one die in the lab")),
    );
    const wanted = [1, ...sums.map((sum) => sum.dice)];
    for (const [size, { card }] of charts) card.hidden = !wanted.includes(size);
    chart(1, msg("Faces"), plural("{count:,} die", "{count:,} dice", dice), faces);
    for (const sum of sums) {
      const title = plural("Sums of {count} die", "Sums of {count} dice", sum.dice);
      chart(sum.dice, title, plural("{count:,} throw", "{count:,} throws", sum.throws), sum.values);
    }
  }

  /** @param {number} size @param {string} title @param {string} total @param {Api.ValueCount[]} bars */
  function chart(size, title, total, bars) {
    const chart = charts.get(size) ?? chartCard();
    if (!charts.has(size))
      element.insertBefore(
        chart.card,
        element.children[1 + [...charts.keys()].filter((other) => other < size).length] ?? null,
      );
    charts.set(size, chart);
    chart.card.classList.toggle("wide", bars.length > WIDE);
    chart.draw({
      title,
      head: [el("h2", title), el("span.hint", total), barsKey(bars)],
      plot: barPlot(bars, { title, faces: size === 1 }),
      figures: barsTable(bars, size === 1 ? msg("Face") : msg("Sum")),
    });
  }

  return async (/** @type {string} */ query) => {
    const mine = ++asked;
    const figures = await get(`/api/statistics?${query}`);
    if (mine !== asked || JSON.stringify(figures) === drawn) return;
    drawn = JSON.stringify(figures);
    draw(figures);
  };
}
