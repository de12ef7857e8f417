// Who plays: the names as typed, what the server made of them, their order and their teams.

import { post } from "../api.js";
import { $, count, el, fill } from "../dom.js";
import { pawn } from "../players.js";
import { draft, opening } from "./draft.js";

const OTHER_LAYOUT = {
  rows: { layout: "cells", offer: "No, each entry is a child" },
  cells: { layout: "rows", offer: "No, each line is one child" },
};

const roster = (draft.roster ??= lastPlayed());
let limits, onChange;
let edits = 0;
let working = Promise.resolve();

export const classNames = () => roster.reading.names;

export function setUpRoster(theLimits, changed) {
  [limits, onChange] = [theLimits, changed];
  $("#names").value = roster.text;
  $("#names").oninput = ({ target }) => edit({ text: target.value, unread: true, layout: target.value ? roster.layout : null });
  $("#teams").onchange = ({ target }) => edit({ teamCount: Number(target.value) });
  $("#shuffle").onclick = () => edit({ shuffle: true });
  draw();
}

export function useClass(names) {
  edit(known(names));
  $("#names").value = roster.text;
}

/** The `players` and `teams` to start with, once every edit has been worked through. Throws if they cannot play. */
export async function lineUp() {
  working = working.catch(() => {}).then(catchUp);
  await working;
  const { players, teams } = roster;
  if (players.length > limits.players) {
    throw new Error(`A game takes up to ${limits.players} players, and there are ${players.length}. Deal them into teams.`);
  }
  if (!players.length && roster.text.trim()) throw new Error("No name was found. Type one on each line.");
  return { players: playerNames(), teams };
}

export function playerNames() {
  if (roster.teams.length) return roster.players.map((name, team) => roster.teamNames[team]?.trim() || name);
  return roster.players.length ? roster.players : opening.stand_ins;
}

function lastPlayed() {
  const { players, teams } = opening;
  if (teams.length) {
    const inDealingOrder = teams.flatMap((team) => team.map((name, seat) => ({ name, seat }))).sort((a, b) => a.seat - b.seat);
    const names = inDealingOrder.map(({ name }) => name);
    const usualNames = teams.map((_, team) => `Team ${team + 1}`);
    return { ...known(names), players: usualNames, teams, teamCount: teams.length, teamNames: players };
  }
  const names = String(players) === String(opening.stand_ins) ? [] : players;
  return { ...known(names), players: names, teams: [], teamCount: 0, teamNames: [] };
}

/** Names that were understood once are not read again until they are edited, and are quoted to stay whole then. */
function known(names) {
  const text = names.map((name) => (/[,;"]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name)).join("\n");
  return { text, unread: false, layout: null, order: [], reading: { names, ignored: [], notes: [] } };
}

function edit(change) {
  Object.assign(roster, change, { stale: true });
  edits += 1;
  onChange();
}

async function catchUp() {
  while (roster.stale) {
    const before = edits;
    const result = await readAndDeal(roster);
    if (edits !== before) continue;
    Object.assign(roster, result, { stale: false, unread: false, shuffle: false });
    draw();
  }
}

async function readAndDeal({ text, unread, layout, reading, order, shuffle, teamCount }) {
  if (unread) reading = await post("/api/names/read", { text, layout });
  if (!reading.ambiguous) layout = null;
  if (!reading.names.length) return { reading, layout, order: [], players: [], teams: [] };
  if (shuffle) order = (await post("/api/names/deal", { names: reading.names, shuffle })).players;
  // A shuffle still stands when an absent child is taken off the list, or a late one added.
  const names = [...new Set([...order.filter((name) => reading.names.includes(name)), ...reading.names])];
  const dealt = teamCount && (await post("/api/names/deal", { names, teams: Math.min(teamCount, names.length) }));
  return { reading, layout, order, ...(dealt || { players: names, teams: [] }) };
}

function draw() {
  const { players, teams, reading } = roster;
  const children = reading.names.length;
  const most = Math.max(Math.min(children, limits.players), roster.teamCount);
  const counts = Array.from({ length: most }, (_, fewer) => fewer + 1).filter((n) => n > 1 || n === roster.teamCount);
  fill($("#teams"), new Option("No teams", 0), counts.map((n) => new Option(count(n, "team"), n)));
  $("#teams").value = roster.teamCount;
  $("#shuffle").disabled = children < 2;
  $("#headcount").textContent = headcount(children, teams.length);
  $("#players").className = teams.length ? "teams" : "";
  fill($("#players"), teams.length ? teams.map(teamItem) : players.map(playerItem));
  drawReading(reading);
}

function headcount(children, teams) {
  if (teams) return `${count(children, "name")} in ${count(teams, "team")}. Members take turns to throw.`;
  if (children) return children === 1 ? "1 player" : `${children} players, in this order`;
  return roster.text.trim() ? "No names found" : `With no names, ${opening.stand_ins.join(" and ")} play.`;
}

const playerItem = (name, player) => el("li", pawn(player, name), el("bdi", name));

function teamItem(members, team) {
  const oninput = ({ target }) => {
    roster.teamNames[team] = target.value;
    $(".pawn", item).replaceWith(pawn(team, playerNames()[team]));
    onChange();
  };
  const name = playerNames()[team];
  const item = el(
    "li",
    pawn(team, name),
    el("input", { value: name, placeholder: roster.players[team], "aria-label": `Name of team ${team + 1}`, dir: "auto", oninput }),
    el("span.members", members.map((member, seat) => [seat > 0 && ", ", el("bdi", member)])),
  );
  return item;
}

function drawReading({ notes, ignored, ambiguous, layout }) {
  const other = ambiguous && OTHER_LAYOUT[layout];
  const hadFocus = document.activeElement.id === "other-layout";
  const onclick = () => edit({ layout: other.layout, unread: true });
  fill(
    $("#reading"),
    ignored.map(({ text, why }) => el("p", "Left out “", el("bdi", text), `”: ${why}.`)),
    notes.map((note) => el("p", note)),
    other && el("button.small", { type: "button", id: "other-layout", onclick }, other.offer),
  );
  if (hadFocus) $("#other-layout")?.focus();
}
