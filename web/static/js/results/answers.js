// Results, Answers: each child's share right at the first try, and the facts that are missed.

import { get } from "../api.js";
import { $, el, fill } from "../dom.js";
import { maths, msg, plural } from "../messages.js";
import { pawn } from "../players.js";
import { coverage, factGrids, factList, shareCell } from "./facts.js";
import { filters, followFilters, query } from "./filters.js";

const CLASS_FACTS = 10;
const CHILD_FACTS = 3;

/** @param {Api.ClassReport} report */
function draw(report) {
  const { children, facts, skills, skill_names } = report;
  fill($("#total"), coverage(report, filters.class));
  $("#none").hidden = report.asked > 0;
  $("#facts").hidden = facts.length === 0;
  $("#children").hidden = children.length === 0;

  const missed = facts
    .filter((fact) => fact.missed)
    .slice(0, CLASS_FACTS)
    .map(({ fact, children }) =>
      plural("{fact} ({count} player)", "{fact} ({count} players)", children, { fact: maths(fact) }),
    );
  const worst = missed.length ? factList(missed) : el("p", msg("None so far."));
  fill($("#facts"), el("h2", msg("Facts that the class misses")), worst, factGrids(facts));

  const headings = [msg("Name"), msg("All"), ...skills.map((skill) => skill_names[skill]), msg("Facts missed")];
  const head = el("thead", el("tr", ...headings.map((text) => el("th", { scope: "col" }, text))));
  const inSeveralClasses = new Set(children.map((child) => child.class)).size > 1;
  const rows = children.map((child) => row(child, skills, inSeveralClasses));
  const style = { "--rows": rows.length, "--letters": lettersAcross(rows, headings) };
  fill(
    $("#children"),
    el("h2", msg("Right at the first try")),
    el("table", { style }, head, el("tbody", ...rows.map(({ element }) => element))),
  );
}

/**
 * On paper no row wraps, so the type is sized by the longest text of each column.
 * @type {(rows: {texts: string[]}[], headings: string[]) => number}
 */
function lettersAcross(rows, headings) {
  const widths = headings.map((heading, column) => {
    const texts = [...heading.split(" "), ...rows.map(({ texts }) => texts[column] ?? "")];
    return Math.max(...texts.map(({ length }) => length)) + 2;
  });
  return widths.reduce((sum, width) => sum + width);
}

/** @type {(child: Api.ChildMarks, skills: string[], withClass: boolean) => {element: HTMLElement, texts: string[]}} */
function row(child, skills, withClass) {
  const name = el("bdi", child.name);
  const hasPage = !child.id.startsWith("player-"); // a seat that was given no name is nobody's
  const note = child.former ? msg("has left") : withClass && child.class;
  const marks = [child, ...skills.map((skill) => child.skills[skill])];
  const more = child.missed.length - CHILD_FACTS;
  const missed = [...child.missed.slice(0, CHILD_FACTS).map(({ fact }) => maths(fact)), ...(more > 0 ? ["…"] : [])];
  const element = el(
    "tr",
    el(
      "th",
      { scope: "row" },
      child.pawn !== null && pawn(child.pawn),
      hasPage ? el("a", { href: `/results/child/${child.id}?${query()}` }, name) : name,
      note && [" ", el("bdi.hint", note)],
    ),
    marks.map(shareCell),
    el("td", factList(missed)),
  );
  const texts = [`${child.name} ${note || ""}`, ...marks.map(({ asked }) => `100% ${asked}.`), missed.join("  ")];
  return { element, texts };
}

$("#print").onclick = () => print();
followFilters(async () => {
  const asked = query();
  const report = await get(`/api/report?${asked}`);
  if (asked === query()) draw(report);
});
