// All that the form holds. It outlives a look at the rules, an example or a reload, until a game starts or the day ends.

import { $ } from "../dom.js";
import { remembered } from "../remembered.js";
import { daysAgo } from "../when.js";
import { asTyped } from "./choice.js";
import { firstGame } from "./games.js";
import { boxOf } from "./names.js";
import { Roster } from "./roster.js";

/** @type {Api.FormOpening} */
export const opening = JSON.parse($("#set-up").dataset.opening ?? "");
export const { games, limits } = opening.catalogue;

/** @param {string | null} id */
export const gameWith = (id) => games.find((game) => game.id === id) ?? firstGame(games);
/** @param {string | null} wanted */
export const savedClass = (wanted) => opening.classes.find(({ name }) => name === wanted);

const openedOn = daysAgo(0);
const basis = JSON.stringify([openedOn, opening.last]);
/** @type {{value: {basis: string, roster: Roster, box: import("./names.js").Box} | null}} */
const kept = remembered("set-up-draft", null, "sessionStorage");
const draft = kept.value?.basis === basis ? kept.value : null;

export const roster = Object.assign(new Roster({ game: "", least: 1, robots: 0, typed: {} }, limits), draft?.roster);
if (!draft) useLast(opening.last);
else if (roster.className) roster.followClass(savedClass(roster.className) ?? { names: [] });
useAddress(new URLSearchParams(location.search));
export const box = draft && String(draft.roster.names) === String(roster.names) ? draft.box : boxOf(roster.names);

/** @param {Api.LastPlayed} last */
function useLast(last) {
  roster.choice.robots = last.today ? last.robots : 0;
  if (last.game) roster.choice.typed[last.game] = asTyped(gameWith(last.game), last.options, last.players);
  roster.useLast(last, savedClass(last.class));
}

/**
 * Other pages can ask for a game, a class or groups.
 * @param {URLSearchParams} asked
 */
function useAddress(asked) {
  const game = gameWith(opening.chosen ?? roster.choice.game);
  Object.assign(roster.choice, { game: game.id, least: game.min_players });
  const saved = savedClass(asked.get("class"));
  if (saved && saved.name !== roster.className) roster.useClass(saved);
  if (asked.get("groups") === "1") roster.setMode("groups");
  history.replaceState(null, "", location.pathname); // so that a reload keeps what is changed from here on
}

let wanted = true;

export function discardDraft() {
  wanted = false;
}

addEventListener("pagehide", () => {
  kept.value = wanted ? { basis, roster, box } : null;
});
// A laptop that slept with the form open must not start the day with yesterday's absences.
for (const event of ["focus", "pointerdown", "keydown"]) {
  addEventListener(event, () => daysAgo(0) !== openedOn && location.reload());
}
