// The report: each child's share right at the first try, and the facts that are missed.

import { del, get } from "../api.js";
import { confirmed } from "../confirm.js";
import { $, count, el, fill } from "../dom.js";
import { chosen, onFiltersChanged, query } from "../filters.js";
import { byChildren, factGrids, factList } from "./facts.js";

const NEEDS_HELP = 0.6; // a share right below this is marked
const FEWEST_TO_MARK = 3;
const CLASS_FACTS = 10;
const CHILD_FACTS = 4;

let asked = 0;

async function refresh() {
  const mine = ++asked;
  $("#csv").href = `/api/answers.csv?${query()}`;
  $("#xlsx").href = `/api/export.xlsx?${query()}`;
  try {
    const report = await get(`/api/report?${query()}`);
    if (mine !== asked) return;
    fill($("#problem"));
    draw(report);
  } catch (error) {
    if (mine !== asked) return;
    fill($("#problem"), error.message);
    $("#report").hidden = true;
  }
}

function draw(report) {
  const dates = [chosen("from") && `from ${chosen("from")}`, chosen("to") && `to ${chosen("to")}`].filter(Boolean);
  const right = report.asked > 0 && `${percent(report)} right at the first try`;
  fill($("#total"), [chosen("class"), dates.join(" "), count(report.asked, "question"), right].filter(Boolean).join(" · "));
  $("#none").hidden = report.asked > 0;
  $("#report").hidden = report.children.length === 0;
  $("#report").style.setProperty("--rows", report.children.length);
  const missed = report.facts.filter((fact) => fact.missed).slice(0, CLASS_FACTS);
  $("#facts").hidden = report.facts.length === 0;
  fill(
    $("#facts"),
    el("div", el("h2", "Facts that the class misses"), missed.length ? factList(missed, byChildren) : el("p", "None so far.")),
    factGrids(report.facts),
  );
  const skills = report.skills.map((skill) => skill[0].toUpperCase() + skill.slice(1));
  const headings = ["Child", "All", ...skills, "Facts missed"].map((text) => el("th", { scope: "col" }, text));
  fill(
    $("#children"),
    el("h2", "Right at the first try"),
    el("table", el("thead", el("tr", headings)), el("tbody", report.children.map((child) => row(child, report.skills)))),
  );
}

function row(child, skills) {
  const more = child.missed.length - CHILD_FACTS;
  return el(
    "tr",
    el("th", { scope: "row" }, el("button.name", { onclick: () => open(child) }, el("bdi", child.name))),
    share(child),
    skills.map((skill) => share(child.skills[skill])),
    el("td.missed", factList(child.missed.slice(0, CHILD_FACTS), times), more > 0 && el("span.hint", `+${more}`)),
  );
}

const percent = ({ right, asked }) => `${Math.round((100 * right) / asked)}%`;
const times = ({ missed }) => missed > 1 && `(${missed})`;

function share(tally) {
  if (!tally.asked) return el("td.hint", "–");
  const low = tally.asked >= FEWEST_TO_MARK && tally.right / tally.asked < NEEDS_HELP;
  return el(low ? "td.low" : "td", el("b", percent(tally)), " ", el("span.hint", `of ${tally.asked}`));
}

function open(child) {
  const dialog = el(
    "dialog",
    { "aria-label": child.name, onclose: () => dialog.remove() },
    el("h2", el("bdi", child.name)),
    el("p", child.asked ? `${child.right} of ${child.asked} right at the first try.` : "No answers yet."),
    child.missed.length > 0 && [factList(child.missed, times), factGrids(child.missed)],
    el(
      "form",
      { method: "dialog" },
      el("footer", el("button.danger", { onclick: () => remove(child) }, "Delete this child’s data"), el("button", { autofocus: true }, "Close")),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

async function remove({ name }) {
  const where = chosen("class") ? `in ${chosen("class")}` : "in every class";
  const detail = `This deletes the answers of anyone called ${name} ${where}, on all dates, and takes the name off the class list and out of saved games. It cannot be undone.`;
  if (!(await confirmed(`Delete ${name}’s data?`, detail, "Delete"))) return;
  try {
    await del(`/api/children?${query({ name })}`);
    await refresh();
    $("h1").focus();
  } catch (error) {
    fill($("#problem"), error.message);
  }
}

$("#print").onclick = () => print();
onFiltersChanged(refresh);
refresh();
