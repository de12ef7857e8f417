// Two rules for holding race each other.

import { post } from "../api.js";
import { linePlot } from "../charts/lines.js";
import { chartCard, figuresTable, key } from "../charts/parts.js";
import { percent } from "../charts/scales.js";
import { el, fill } from "../dom.js";
import { msg, number } from "../messages.js";

/** @param {HTMLFormElement} form @param {HTMLElement} output */
export function offerStrategies(form, output) {
  form.onsubmit = (event) => {
    event.preventDefault();
    const typed = new FormData(form);
    const rules = typed.getAll("at").map((at, rule) => ({ at: Number(at), counting: typed.getAll("counting")[rule] }));
    post("/api/lab/race", { rules }).then(
      (race) => fill(output, result(race)).scrollIntoView({ block: "nearest" }),
      (error) => fill(output, el("p.error", error.message)),
    );
  };
}

/** @param {Api.StrategyRace} race */
function result({ titles, wins, games, points, verdict }) {
  const { margin } = points[points.length - 1];
  const title = msg("Share of the games won by “{rule}”", { rule: titles[0] });
  const chart = chartCard();
  chart.draw({
    title,
    head: [
      el("h2", title),
      key([
        ["margin", msg("Where the true share lies, 19 times in 20")],
        ["expected", msg("An even match")],
      ]),
    ],
    plot: linePlot({ title, real: points, expected: 0.5 }),
    figures: figuresTable(
      [msg("Games played"), msg("Share"), msg("Give or take")],
      points.map((point) => [number(point.trials), percent(point.share), percent(point.margin)]),
    ),
  });
  /** @param {string} rule @param {number} index */
  const line = (rule, index) =>
    el(
      "p",
      msg("“{rule}” won {wins:,} of {games:,} games: {share}, give or take {margin}.", {
        rule,
        wins: wins[index],
        games,
        share: percent(wins[index] / games),
        margin: percent(margin),
      }),
    );
  return [el("p.verdict", verdict), titles.map(line), chart.card];
}
