// The number facts that were missed: a list of the worst, and a grid for each of + and ×.

import { count, el } from "../dom.js";

const GRIDS = { "+": "Adding", "×": "Multiplying" };
const FACES = [1, 2, 3, 4, 5, 6];
const OFTEN = 1 / 3; // missed at least this share of the time

export const factList = (facts, note) =>
  el("ul.facts", facts.map((fact) => el("li", el("b", fact.fact), note(fact) && el("span", note(fact)))));

export const byChildren = ({ children }) => `(${count(children, "child", "children")})`;

/** A grid for each sign that has a fact between two faces. A cell says how often it was missed, of how often asked. */
export function factGrids(facts) {
  const byText = new Map(facts.map((fact) => [fact.fact, fact]));
  const grids = Object.entries(GRIDS).map(([sign, title]) => {
    const at = (a, b) => byText.get(`${Math.max(a, b)} ${sign} ${Math.min(a, b)}`);
    if (!FACES.some((a) => FACES.some((b) => at(a, b)))) return null;
    const heading = (scope) => (text) => el("th", { scope }, String(text));
    return el(
      "table.fact-grid",
      el("caption", `${title}: missed / asked`),
      el("thead", el("tr", [sign, ...FACES].map(heading("col")))),
      el("tbody", FACES.map((a) => el("tr", heading("row")(a), FACES.map((b) => cell(at(a, b)))))),
    );
  });
  return el(".grids", grids);
}

function cell(fact) {
  if (!fact) return el("td");
  const look = fact.missed === 0 ? "known" : fact.missed / fact.asked >= OFTEN ? "often" : "sometimes";
  return el(`td.${look}`, `${fact.missed}/${fact.asked}`);
}
