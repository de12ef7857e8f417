// The children as they will play, each with a tick for being here.

import { $, $$, count, el, fill } from "../dom.js";
import { pawn } from "../players.js";
import { opening } from "./draft.js";
import { hasText } from "./names.js";
import * as model from "./roster.js";

const { roster } = model;
const { limits } = opening.catalogue;
const LARGEST_GROUP = 8;
let onChange;
let moving = false;

export function setUpRoster(changed) {
  onChange = changed;
  $("#mode").onchange = edit(({ value }) => model.setMode(value));
  $("#how-many").onchange = edit(({ value }) => model.divide(Number(value)));
  $("#shuffle").onclick = edit(model.shuffle);
  $("#move").onclick = edit(() => (moving = !moving));
}

export function drawRoster() {
  const { mode, names } = roster;
  const focused = document.activeElement.closest("#players *")?.ariaLabel;
  const parts = mode === "groups" && !moving ? model.groupsToday() : roster[mode];
  $(`#mode [value=${mode}]`).checked = true;
  drawHowMany();
  $("#shuffle").hidden = names.length < 2;
  $("#move").hidden = !parts?.length;
  $("#move").ariaPressed = moving;
  $("#headcount").textContent = headcount();
  $("#players").className = mode;
  fill($("#players"), parts ? parts.map(part) : roster.order.map((name) => el("li", child(name))));
  $$("#players [aria-label]").find((control) => control.ariaLabel === focused)?.focus();
}

const edit = (change) => (event) => {
  change(event.target);
  drawRoster();
  onChange();
};

function drawHowMany() {
  const { mode, names, teams, teamCount, groupSize } = roster;
  const [least, most, now, inWords] =
    mode === "teams"
      ? [2, Math.min(names.length, limits.players), teams.length || teamCount, (number) => count(number, "team")]
      : [model.leastInGroup(), LARGEST_GROUP, Math.max(groupSize, model.leastInGroup()), (size) => `in groups of ${size}`];
  const numbers = Array.from({ length: Math.max(most, now) }, (_, less) => less + 1).filter((n) => n >= least || n === now);
  fill($("#how-many"), numbers.map((number) => new Option(inWords(number), number, false, number === now)));
  $("#how-many").hidden = mode === "alone";
}

function headcount() {
  const { mode, names, absent, className } = roster;
  if (!names.length) {
    if (hasText()) return "No names found";
    return mode === "groups" ? "Each group plays at a table of its own." : `With no names, ${opening.default_players.join(" and ")} play.`;
  }
  const here = model.present().length;
  const who = absent.length ? `${here} here, ${absent.length} absent.` : `${count(here, "child", "children")}. Untick anyone absent.`;
  if (mode === "alone") return who;
  const small = mode === "groups" && model.groupsToday().length < roster.groups.length;
  return [who, small && `A group of fewer than ${model.leastInGroup()} joins the others.`, className && `The ${mode} are kept with the class.`]
    .filter(Boolean)
    .join(" ");
}

function part({ name = "", members }, at) {
  const oninput = ({ target }) => {
    roster.teams[at].name = target.value;
    roster.arranged = true;
    onChange();
  };
  const field = { value: name, placeholder: `Team ${at + 1}`, "aria-label": `Name of team ${at + 1}`, dir: "auto", oninput };
  const title = roster.mode === "teams" ? el("span.team", pawn(at), el("input", field)) : el("b.number", { title: `Table ${at + 1}` }, at + 1);
  return el("li", title, el("span.members", members.map((member) => child(member, at))));
}

function child(name, at) {
  const onchange = edit(({ checked }) => model.setAbsent(name, !checked));
  const tick = el("input", { type: "checkbox", checked: model.isPresent(name), "aria-label": `${name} is here`, onchange });
  return el("span.child", el("label", tick, el("bdi", name)), moving && at !== undefined && mover(name, at));
}

function mover(name, at) {
  const parts = roster[roster.mode];
  const most = roster.mode === "teams" ? limits.players : limits.tables;
  const choices = parts.map((_, to) => new Option(roster.mode === "teams" ? model.teamName(to) : to + 1, to, false, to === at));
  const onchange = edit(({ value }) => model.move(name, Number(value)));
  return el("select", { "aria-label": `Move ${name} to`, onchange }, choices, parts.length < most && new Option("New", parts.length));
}
