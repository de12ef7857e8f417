// An experiment's charts: the counts, the share that settles, the theory, and each group's own.

import { barPlot, barsKey, barsTable } from "../charts/bars.js";
import { verdict } from "../charts/fairness.js";
import { linePlot } from "../charts/lines.js";
import { chartCard, figuresTable } from "../charts/parts.js";
import { percent } from "../charts/scales.js";
import { die } from "../dice.js";
import { el, fill, redraw } from "../dom.js";
import { msg, number, plural } from "../messages.js";

const FACES = [1, 2, 3, 4, 5, 6];

/** @param {((value: number) => void) | null} follow chooses the outcome to watch, for whoever may */
export function results(follow) {
  const [counts, settling] = [chartCard(), chartCard()];
  const [theory, judged, test] = [el("section.card.stack"), el("div"), el(".stack")];
  const fairness = el("section.card.chart", judged, el("details", el("summary", msg("How this is tested")), test));
  const chooser = el("h2");
  const groups = el(".lab-groups");
  let drawn = { id: /** @type {string | null} */ (null), throws: 0 };

  /** @param {Api.LabView} lab */
  function draw(lab) {
    const fresh = lab.id === drawn.id && lab.throws > drawn.throws ? lab.fresh : [];
    drawn = { id: lab.id, throws: lab.throws };
    counts.draw({
      title: lab.title,
      head: [el("h2", totals(lab)), barsKey(lab.outcomes)],
      plot: barPlot(lab.outcomes, { title: lab.title, faces: lab.faces, fresh }),
      figures: barsTable(lab.outcomes, lab.heading),
    });
    if (lab.settling) drawSettling(lab.settling);
    theory.hidden = !lab.theory;
    fairness.hidden = !lab.fairness;
    if (lab.theory) fill(theory, working(lab.theory, lab.settling?.value));
    if (lab.fairness) {
      fill(judged, verdict(lab.fairness), el("p", el("b", lab.fairness.advice)));
      fill(
        test,
        lab.fairness.working.map((line) => el("p", line)),
      );
    }
    fill(groups, lab.tables.some((table) => table.number) && groupCharts(lab));
  }

  /** @param {Api.Settling} shares */
  function drawSettling({ value, choices, real, simulated, expected }) {
    const title = msg("The share so far");
    redraw(chooser, { value, choices }, () => [title, " ", outcomeChooser(value, choices)]);
    settling.draw({
      title,
      head: chooser,
      plot: linePlot({ title, real, simulated, expected }),
      figures: figuresTable(
        [msg("After"), msg("Share")],
        real.map(({ trials, share }) => [number(trials), percent(share)]),
      ),
    });
  }

  /** @param {number} followed @param {Api.LabChoice[]} choices */
  const outcomeChooser = (followed, choices) =>
    el(
      "select",
      { "aria-label": msg("Outcome"), disabled: !follow, onchange: (event) => follow?.(Number(event.target.value)) },
      choices.map(({ value, label }) => el("option", { value, selected: value === followed }, label)),
    );

  return { main: counts.card, aside: [fairness, theory, settling.card], groups, draw };
}

/** @param {Api.LabView} lab */
const totals = ({ throws, trials, faces, simulated }) =>
  [
    plural("{count:,} throw", "{count:,} throws", throws),
    faces && trials > throws && plural("{count:,} die", "{count:,} dice", trials),
    simulated > 0 && plural("{count:,} simulated", "{count:,} simulated", simulated),
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {Api.Theory} theory @param {number | undefined} followed */
const working = ({ working, grid }, followed) => [
  el("h2", msg("Theory")),
  grid.length > 0 &&
    el(
      "table.outcome-grid",
      el(
        "tr",
        el("td"),
        FACES.map((face) => el("th", { scope: "col" }, die(face))),
      ),
      grid.map((row, index) =>
        el(
          "tr",
          el("th", { scope: "row" }, die(FACES[index])),
          row.map((value) => el(value === followed ? "td.followed" : "td", value)),
        ),
      ),
    ),
  working.map((line) => el("p", line)),
];

/** @param {Api.LabView} lab */
function groupCharts({ tables, outcomes, faces }) {
  return tables
    .filter((table) => table.number || table.throws)
    .map(({ name, throws, counts, shares }) => {
      const isRoomy = outcomes.length <= 11;
      const bars = outcomes.map(({ value, expected }, index) => ({
        value,
        label: isRoomy ? String(value) : "",
        expected,
        count: counts[index],
        share: shares[index],
      }));
      return el(
        "section.card.chart",
        { "aria-label": name },
        el(".row", el("b", name), el("span.hint", number(throws))),
        barPlot(bars, { title: name, faces, counts: false }),
      );
    });
}
