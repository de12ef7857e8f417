// Small things that many parts of the board draw.

import { el, svg } from "../dom.js";
import { colour, pawn, shortNames } from "../players.js";

export const HOP_MS = 260;
const MOST_HOPS = 8;

const ICONS = {
  tick: "m3 13 6 6L21 6",
  erase: "M9 5h13v14H9l-7-7zm3.5 4 6 6m0-6-6 6",
  crown: "M3 19 1.5 6l6 5L12 3l4.5 8 6-5L21 19z",
  flag: "M5 22V3h15l-4 5.5 4 5.5H5",
  coin: "M12 2a10 10 0 1 0 .01 0zm0 5a5 5 0 1 0 .01 0z",
};

export const icon = (name) =>
  svg(`svg.icon.${name}`, { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

/** A name may be in any direction of writing. */
export const name = (text, whole = text) => el("bdi.name", { title: whole }, text);

const TEAM_NAME = 24; // letters that are kept whole: the first word alone would be "The"
const knownForms = new Map();

function shortForms(names, keptWhole) {
  const key = JSON.stringify([names, keptWhole]);
  if (!knownForms.has(key)) knownForms.set(key, shortNames(names, keptWhole));
  return knownForms.get(key);
}

export const shortName = (game, player) => shortForms(game.players, game.teams.length ? TEAM_NAME : undefined)[player];

/** A team's member. One who has since gone keeps the whole name. */
export function memberName(game, member) {
  const members = [...new Set(game.teams.flat())];
  return shortForms(members)[members.indexOf(member)] ?? member;
}

/** A sentence from the game, with each name in its short form. */
export function shortened(game, sentence) {
  const members = game.teams.flat().map((member) => [member, memberName(game, member)]);
  const forms = new Map([...members, ...game.players.map((whole, player) => [whole, shortName(game, player)])]);
  const longestFirst = [...forms.keys()].sort((a, b) => b.length - a.length);
  const names = new RegExp(
    longestFirst
      .map((whole) => whole.replace(/[^\p{L}\d ]/gu, (mark) => `\\u{${mark.codePointAt(0).toString(16)}}`))
      .join("|"),
    "gu",
  );
  return sentence.replace(names, (whole) => forms.get(whole));
}

/** How many times a player's pawn hops for what has just been played: once for each point, up to a few. */
export function hopsOf(game, before, player) {
  if (before?.id !== game.id || game.step <= before.step) return 0;
  return Math.min(MOST_HOPS, Math.abs(game.scores[player] - (before.scores[player] ?? game.scores[player])));
}

const animalOf = (game, player) => game.pawns[player];
export const pawnOf = (game, player) => pawn(animalOf(game, player));
export const colourOf = (game, player) => colour(animalOf(game, player));
export const nameOf = (game, player) => name(shortName(game, player), game.players[player]);
export const who = (game, player) => el("span.who", pawnOf(game, player), nameOf(game, player));

export const piece = (game, kind) => game.view?.find((piece) => piece.kind === kind);

export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Never rounds a chance to certain or impossible unless it is. */
export function percent(chance, digits = 0) {
  const least = 10 ** -digits;
  if (chance === 0 || chance === 1) return `${chance * 100}%`;
  if (chance * 100 < least) return `<${least}%`;
  return chance * 100 > 100 - least ? `>${100 - least}%` : `${(chance * 100).toFixed(digits)}%`;
}

const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };
export const ordinal = (place) => place + SUFFIXES[new Intl.PluralRules("en", { type: "ordinal" }).select(place)];
