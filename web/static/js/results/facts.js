// The parts that the class's report and a child's page share.

import { el } from "../dom.js";
import { maths, msg } from "../messages.js";
import { day } from "../when.js";
import { filters } from "./filters.js";
import { factCell, factSquare, needsHelp, percent } from "./marks.js";

/** @param {string[]} facts */
export const factList = (facts) => el("ul.facts", ...facts.map((fact) => el("li", fact)));

/** @param {Api.FactMarks[]} facts */
export function factGrids(facts) {
  const titles = { "+": msg("Adding: missed, of those asked"), "×": msg("Multiplying: missed, of those asked") };
  const grids = Object.entries(titles).map(([sign, title]) => {
    const square = factSquare(facts, sign);
    if (!square) return null;
    const across = square.map((_, at) => el("th", { scope: "col" }, at + 1));
    const rows = square.map((row, at) => el("tr", el("th", { scope: "row" }, at + 1), row.map(cell)));
    const head = el("thead", el("tr", el("th", { scope: "col" }, maths(sign)), across));
    const table = el("table.fact-grid", el("caption", title), head, el("tbody", rows));
    return el("div", { tabindex: 0, role: "group", "aria-label": title }, table);
  });
  return el(".grids", grids);
}

/** @param {Api.FactMarks | undefined} fact */
function cell(fact) {
  const { text, look } = fact ? factCell(fact) : {};
  return el("td", { class: look }, text);
}

/** @param {Api.Marks} marks */
export function shareCell(marks) {
  if (!marks.asked) return el("td.hint", "–");
  const asked = el("span.hint", msg("of {count}", { count: marks.asked }));
  return el(needsHelp(marks) ? "td.low" : "td", el("b", percent(marks.right / marks.asked)), " ", asked);
}

/**
 * What a page covers, since paper has no filters.
 * @param {Api.Marks} marks
 * @param {string | null} className
 */
export function coverage({ right, asked }, className) {
  const parts = [
    className,
    filters.from && msg("from {date}", { date: day(filters.from) }),
    filters.to && msg("to {date}", { date: day(filters.to) }),
    asked &&
      msg("{right:,} of {asked:,} right at the first try ({share})", { right, asked, share: percent(right / asked) }),
  ];
  return parts.filter(Boolean).join(" · ");
}
