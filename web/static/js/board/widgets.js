// Small things that many parts of the board draw.

import { el, svg } from "../dom.js";
import { number, plural } from "../messages.js";
import { colour, pawn, robot } from "../players.js";

export const HOP_MS = 260;
const MOST_HOPS = 8;

const ICONS = {
  tick: "m3 13 6 6L21 6",
  cross: "M5 5l14 14M19 5 5 19",
  erase: "M9 5h13v14H9l-7-7zm3.5 4 6 6m0-6-6 6",
  back: "M9 4 3 10l6 6M3 10h11a5.5 5.5 0 0 1 0 11h-3",
  again: "M20 4v6h-6M19.5 10A8 8 0 1 0 20 14",
  next: "M6 3l15 9-15 9z",
  eye: "M1.5 12Q12-1 22.5 12 12 25 1.5 12zM12 9a3 3 0 1 0 .01 0z",
  pencil: "M3 21l1-6L17 2l5 5L9 20zM14 5l5 5",
  speaker: "M2 9h4l6-5v16l-6-5H2zM16 9q2 3 0 6M19 5.5q5 6.5 0 13",
  hand: "M7 13V5a1.6 1.6 0 0 1 3.2 0v6-8a1.6 1.6 0 0 1 3.2 0v8-7a1.6 1.6 0 0 1 3.2 0v7.5-4.5a1.6 1.6 0 0 1 3.2 0v9q0 6.5-6.5 6.5-4 0-6-3l-4.5-6.5q1.5-2.5 4.2 1z",
  tablet: "M5 2h14v20H5zM11 18.5h2",
  star: "M12 1.5l3.2 6.8 7.3 1-5.3 5.1 1.3 7.4L12 18.2l-6.5 3.6 1.3-7.4-5.3-5.1 7.3-1z",
  crown: "M3 19 1.5 6l6 5L12 3l4.5 8 6-5L21 19z",
  flag: "M5 22V3h15l-4 5.5 4 5.5H5",
  coin: "M12 2a10 10 0 1 0 .01 0zm0 5a5 5 0 1 0 .01 0z",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  svg(`svg.icon.${name}`, { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

/**
 * A name may be in any direction of writing.
 * @param {string} text
 */
export const name = (text, whole = text) => el("bdi.name", { title: whole }, text);

/**
 * All that is needed to draw one player, as data for `redraw`.
 * @typedef {{name: string, whole: string, animal: number, isRobot: boolean, stars: number}} Person
 * @type {(game: Api.View, player: number) => Person}
 */
export const personOf = (game, player) => ({
  name: game.short_names[player],
  whole: game.players[player],
  animal: game.pawns[player],
  isRobot: game.robots.includes(player),
  // While everyone answers, a star that does not arrive would tell the class who was wrong.
  stars: game.seats && !game.over && game.seat?.player !== player ? 0 : game.stars[player],
});

/** @param {Person} person */
export const pawnFor = ({ animal, isRobot }) => (isRobot ? robot(animal) : pawn(animal));
/** @param {Person} person */
export const whoFor = (person) => el("span.who", pawnFor(person), name(person.name, person.whole));

/** @param {number} count */
export const starCount = (count) =>
  count > 0 &&
  el("span.stars", { role: "img", "aria-label": plural("{count} star", "{count} stars", count) }, icon("star"), count);

/** @template T @typedef {(game: Api.View, player: number) => T} OfPlayer */

/** @type {OfPlayer<string>} */
export const shortName = (game, player) => game.short_names[player];
/** @type {OfPlayer<SVGElement>} */
export const pawnOf = (game, player) => pawnFor(personOf(game, player));
/** @type {OfPlayer<Record<string, string>>} */
export const colourOf = (game, player) => colour(game.pawns[player]);
/** @type {OfPlayer<HTMLElement>} */
export const nameOf = (game, player) => name(game.short_names[player], game.players[player]);
/** @type {OfPlayer<HTMLElement>} */
export const who = (game, player) => whoFor(personOf(game, player));
/** @type {OfPlayer<HTMLElement | false>} */
export const stars = (game, player) => starCount(personOf(game, player).stars);

/**
 * How many times a player's pawn hops for what has just been played: once for each point, up to a few.
 * @param {Api.View} game
 * @param {Api.View | null} before
 * @param {number} player
 */
export function hopsOf(game, before, player) {
  if (before?.id !== game.id || game.step <= before.step) return 0;
  return Math.min(MOST_HOPS, Math.abs(game.scores[player] - (before.scores[player] ?? game.scores[player])));
}

/**
 * @template {Api.Piece["kind"]} Kind
 * @param {Api.View} game
 * @param {Kind} kind
 */
export const piece = (game, kind) =>
  /** @type {Extract<Api.Piece, {kind: Kind}> | undefined} */ (game.view.find((piece) => piece.kind === kind));

export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Never rounds a chance to certain or impossible unless it is.
 * @param {number} chance
 */
export function percent(chance, digits = 0) {
  /** @param {number} share */
  const written = (share, places = digits) => number(share, { style: "percent", minimumFractionDigits: places });
  const least = 10 ** -(digits + 2);
  if (chance === 0 || chance === 1) return written(chance, 0);
  if (chance < least) return `<${written(least)}`;
  return chance > 1 - least ? `>${written(1 - least)}` : written(chance);
}
