// What the form sends: a check with the game's length, the game itself, or the groups' tables.

import { get, post } from "../api.js";
import { confirmed } from "../confirm.js";
import { msg, plural } from "../messages.js";
import { optionsFor } from "./choice.js";
import { gameWith, roster } from "./draft.js";

/** @typedef {import("./choice.js").Choice} Choice */

/** Those who can have options of their own: nobody, in groups. */
export const ownPlayers = () => (roster.mode === "groups" ? [] : roster.lineUp().players);

/** @param {Choice} choice */
export const playing = (choice) => ({
  game: choice.game,
  options: optionsFor(choice, gameWith(choice.game), ownPlayers()),
  robots: choice.robots,
});

/**
 * Who plays this choice. Of several groups, it is the largest.
 * @param {Choice} choice
 */
export function playersOf(choice) {
  if (roster.mode === "groups") {
    const groups = roster.groupsToday.filter(({ own }) => (own ?? roster.choice) === choice);
    const sizes = (groups.length ? groups : roster.groupsToday).map(({ members }) => members.filter(roster.isPresent));
    return { players: sizes.reduce((most, group) => (group.length > most.length ? group : most), []), teams: [] };
  }
  if (roster.names.length) return roster.lineUp();
  const count = Math.max(1, Math.max(2, choice.least) - choice.robots);
  // The API's name for a seat that has none, which each viewer reads in their own language.
  return { players: Array.from({ length: count }, (_, seat) => `Player ${seat + 1}`), teams: [] };
}

/**
 * Refuses what starting would refuse.
 * @type {(choice: Choice) => Promise<Api.Estimate>}
 */
export const estimateOf = (choice) => post("/api/estimates", { ...playing(choice), ...playersOf(choice) });

/**
 * Resolves to the page to go to, or to null if the teacher thought better of it.
 * @param {boolean} think_first
 */
export async function start(think_first) {
  const common = { ...playing(roster.choice), class: roster.className ?? undefined };
  if (roster.mode === "groups" && !(await mayReplaceGames())) return null;
  await keepArrangement();
  if (roster.mode !== "groups") {
    await post("/api/games", { ...common, ...playersOf(roster.choice) });
    return "/";
  }
  const groups = roster.groupsToday.map(({ members, own }) => ({
    players: members.filter(roster.isPresent),
    ...playing(own ?? roster.choice),
  }));
  await post("/api/tables", { game: common.game, class: common.class, groups, think_first });
  return "/room";
}

async function mayReplaceGames() {
  /** @type {{tables: {state: Api.View}[]}} */
  const { tables } = await get("/api/tables");
  const count = tables.filter(({ state }) => state.step && !state.over).length;
  const question = plural("{count} table is still playing", "{count} tables are still playing", count);
  const detail = msg("Unfinished games are kept in Results, and the devices stay joined.");
  return !count || confirmed(question, detail, msg("Start the new games"));
}

/** A class keeps the teams or groups that it last played in. */
async function keepArrangement() {
  if (!roster.className || roster.mode === "alone") return;
  /** @type {Api.SavedClasses} */
  const { classes } = await get("/api/classes");
  const { name, names } = classes.find(({ name }) => name === roster.className) ?? {};
  if (names) await post("/api/classes", { name, names, ...roster.arrangement(names)[roster.mode] });
}
