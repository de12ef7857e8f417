// Results, one child: what to try next, how they are getting on, and what they got wrong.

import { get, post } from "../api.js";
import { deleteChild } from "../class/deleting.js";
import { dice } from "../dice.js";
import { $, el, fill } from "../dom.js";
import { redrawControls } from "../focus.js";
import { LEVEL_NAMES } from "../levels.js";
import { msg } from "../messages.js";
import { pawn } from "../players.js";
import { day, daysAgo } from "../when.js";
import { coverage, factList, shareCell } from "./facts.js";
import { followFilters, query, trying } from "./filters.js";
import { needsHelp, percent, timesMissed } from "./marks.js";

const MOST_FACTS = 24;
const SHORT = /** @type {const} */ ({ day: "numeric", month: "short" });
const { id = "" } = $("#child").dataset;

/** @param {Api.ChildReport} child */
function draw(child) {
  fill($("h1"), child.pawn !== null && [pawn(child.pawn), " "], el("bdi", child.name));
  fill($("#total"), coverage(child, child.class));
  $("#none").hidden = child.asked > 0;
  $("#weeks").hidden = $("#skills").hidden = !child.asked;
  $("#wrong").hidden = !child.wrong.length;
  redrawControls($("#next"), child, next);
  fill($("#weeks ol"), child.weeks.map(week));
  const skills = Object.entries(child.skills).map(([skill, marks]) =>
    el("tr", el("th", { scope: "row" }, child.skill_names[skill]), shareCell(marks)),
  );
  fill($("#skills tbody"), skills);
  const missed = child.missed.slice(0, MOST_FACTS).map(timesMissed);
  fill($("#missed"), missed.length > 0 && [el("h3", msg("Facts missed")), factList(missed)]);
  fill($("#wrong tbody"), child.wrong.map(wrong));
  $("#delete").hidden = false;
  $("#delete").onclick = () => trying(() => remove(child));
}

/** @param {Api.ChildReport} child */
function next(child) {
  const { level, level_reason, game, game_reason } = child.suggestion;
  /** @param {Api.Level} chosen */
  const setLevel = (chosen) => trying(() => post(`/api/children/${id}`, { level: chosen }).then(load));
  const levels = el(
    "select",
    { "aria-label": msg("Level"), "data-key": "level", onchange: ({ target }) => setLevel(target.value) },
    Object.entries(LEVEL_NAMES).map(([value, label]) => new Option(label, value, false, value === child.level)),
  );
  const move = level && msg("Move to {level}", { level: LEVEL_NAMES[level] });
  return [
    el(
      "section.card",
      el("h2", msg("Level: {level}", { level: LEVEL_NAMES[child.level] })),
      el("p", level_reason),
      el(".row", level && el("button.primary", { "data-key": "level", onclick: () => setLevel(level) }, move), levels),
    ),
    game &&
      !child.former &&
      el(
        "section.card",
        el("img", { src: `/static/img/games/${game.id}.svg`, alt: "" }),
        el("h2", msg("Try {game}", { game: game.name })),
        el("p", game_reason),
        el(
          ".row",
          el("button.primary", { onclick: () => trying(() => play(game)) }, msg("Put it on the board")),
          el("span.hint", msg("Against the robot, with think first.")),
        ),
      ),
  ];
}

/** @param {Api.SuggestedGame} game */
async function play({ id: game, options }) {
  await post(`/api/children/${id}/practice`, { game, options });
  location.assign("/");
}

/** @param {Api.WeekMarks} marks */
function week(marks) {
  const share = marks.right / marks.asked;
  const bar = el(needsHelp(marks) ? "span.bar.low" : "span.bar", { style: { "--share": share } });
  return el(
    "li",
    el("span.height", el("b", percent(share)), bar),
    el("time", { datetime: marks.week }, day(marks.week, SHORT)),
    el("span.hint", msg("of {count}", { count: marks.asked })),
  );
}

/** @param {Api.WrongAnswer} answer */
const wrong = (answer) =>
  el(
    "tr",
    el("td", dice(answer.dice)),
    el(
      "td",
      answer.sum && [el("b.sum", answer.sum), " "],
      el("span", { class: answer.sum && "hint" }, answer.question),
    ),
    el("td.given", answer.given),
    el("td.right", answer.answer),
    el(
      "td.hint",
      answer.title,
      " · ",
      el("time", { datetime: answer.time }, day(daysAgo(0, new Date(answer.time)), SHORT)),
    ),
  );

/** @param {Api.ChildReport} child */
async function remove(child) {
  /** @type {Api.SavedClasses} */
  const { damaged_files } = await get("/api/classes");
  if (await deleteChild(child, damaged_files)) location.replace(`/results?${query()}`);
}

async function load() {
  const asked = query({ class: "" });
  const child = await get(`/api/report/children/${id}?${asked}`);
  if (asked === query({ class: "" })) draw(child);
}

$("#print").onclick = () => print();
followFilters(load);
