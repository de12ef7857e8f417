// Which games to offer: the few that lead for an age, or all that match a search.

import { SKILL_NAMES } from "../skills.js";

/** @typedef {Pick<Api.Described, "id" | "name" | "aliases" | "skills" | "skill" | "ages">} Findable */

export const LEADING = 6;
// Where more than six games suit an age, these come first: between them they cover the most skills and ways to play.
const FAVOURITES = ["martinetti", "make-10", "shut-the-box", "four-in-a-row", "place-it", "skunk"];

/**
 * Every game, the best for this age first. With no age, every game suits.
 * @template {Findable} Game
 * @param {Game[]} games
 * @param {number | null} age
 */
export function byAge(games, age) {
  /** @param {Game} game */
  const yearsOff = ({ ages: [from, to] }) => (age === null ? 0 : Math.max(0, from - age, age - to));
  /** @param {Game} game */
  const rank = ({ id }) => (FAVOURITES.includes(id) ? FAVOURITES.indexOf(id) : FAVOURITES.length);
  return [...games].sort((a, b) => yearsOff(a) - yearsOff(b) || rank(a) - rank(b));
}

/**
 * The first few, of which the chosen game is always one.
 * @template {Findable} Game
 * @param {Game[]} games
 * @param {string | null} chosen
 */
export function leading(games, chosen) {
  const later = games.slice(LEADING).filter(({ id }) => id === chosen);
  return [...games.slice(0, LEADING - later.length), ...later];
}

/**
 * Those with a name that matches come before those with a skill that does. A match begins at the start of a word.
 * @template {Findable} Game
 * @param {Game[]} games
 * @param {string} search
 */
export function matching(games, search) {
  const wanted = words(search).join("");
  /** @param {string} text */
  const has = (text) => words(text).some((_, first, all) => all.slice(first).join("").startsWith(wanted));
  const named = games.filter((game) => [game.name, ...game.aliases].some(has));
  const skilled = games.filter((game) => [...game.skills.map((skill) => SKILL_NAMES[skill]), game.skill].some(has));
  return [...new Set([...named, ...skilled])];
}

/** @param {string} text */
const words = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];
