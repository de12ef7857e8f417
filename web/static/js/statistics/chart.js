// Bars for what was thrown, in front of what fair dice would give, and the same figures as a table.

import { el } from "../dom.js";

const WIDE = 16; // more bars than this take the page's whole width
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

/** `values` are as the API gives them, `what` heads their column, and `label` draws one under its bar. */
export function chart({ title, about, what, values, label = String }) {
  const total = values.reduce((sum, { count }) => sum + count, 0);
  const tallest = Math.max(...values.flatMap(({ share, expected }) => [share, expected]));
  const column = ({ value, count, share, expected }) =>
    el(
      ".column",
      el(
        ".heights",
        { style: { "--share": `${(100 * share) / tallest}%`, "--expected": `${(100 * expected) / tallest}%` } },
        el(".expected"),
        count > 0 && el(".bar"),
        count > 0 && el(".count", count < 10_000 ? String(count) : COMPACT.format(count)),
      ),
      label(value),
    );
  const description = `Bar chart. ${title}: thrown against expected. The figures follow.`;
  return el(
    values.length > WIDE ? "section.card.chart.wide" : "section.card.chart",
    { "aria-label": title },
    el("h2", title),
    el(".row", el("span.hint", about), el("p.key", el("span.bar"), "Thrown", el("span.expected"), "Expected")),
    el(".plot", { role: "img", "aria-label": description, style: { "--columns": values.length } }, values.map(column)),
    el("details", el("summary", "Show the figures"), table(what, values, total)),
  );
}

function table(what, values, total) {
  const headings = [what, "Thrown", "Expected", "Share", "Fair share"];
  const row = ({ value, count, share, expected }) => {
    const figures = [String(count), (expected * total).toFixed(1), percent(share), percent(expected)];
    return el("tr", el("th", { scope: "row" }, String(value)), figures.map((figure) => el("td", figure)));
  };
  return el("table", el("thead", el("tr", headings.map((text) => el("th", { scope: "col" }, text)))), el("tbody", values.map(row)));
}

const percent = (share) => (share > 0 && share < 0.001 ? "under 0.1%" : `${(100 * share).toFixed(1)}%`);
