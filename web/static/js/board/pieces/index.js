// How each kind of piece is drawn, but those that the lanes draw (progress.js).

import { cells } from "./cells.js";
import { circle } from "./circle.js";
import { contest } from "./contest.js";
import { drawWaitingRectangle, grid } from "./grid.js";
import { array, columns, frame, line, tokens } from "./pictures.js";
import { openHand, places } from "./places.js";
import { scoring } from "./scoring.js";
import { digits, fact, groups, pot } from "./small.js";
import { standing } from "./standing.js";
import { pickedTiles, tiles } from "./tiles.js";
import { track, trackOnThisPage } from "./track.js";

/**
 * @template Piece
 * @typedef {(piece: Piece, scene: import("../game_view.js").Scene) => import("../../dom.js").Child} Draw
 */

/**
 * @typedef {object} Look
 * @property {Draw<any>} draw
 * @property {"small" | "wide" | "square" | "track" | "all"} room
 *   `small` is in a row with the others, sized in ems. The rest stand alone, sized in cqw and cqh: `wide` above the
 *   lanes, `square` beside them, `track` above one strip of them, and `all` in their place, so it shows the players.
 * @property {"unless many win" | "always"} [stays] keeps it up at the end, in place of the finale
 * @property {(game: Api.View) => unknown} [onThisPage] what else it is drawn from, which the server does not know
 * @property {(game: Api.View) => void} [update] is called for every view, whether or not it was drawn again
 */

/** @type {Record<string, Look>} */
export const PIECES = {
  track: { draw: track, room: "track", onThisPage: trackOnThisPage },
  grid: { draw: grid, room: "square", stays: "unless many win", update: drawWaitingRectangle },
  cells: { draw: cells, room: "square", stays: "always" },
  scoring: { draw: scoring, room: "wide" },
  tiles: { draw: tiles, room: "wide", onThisPage: pickedTiles },
  circle: { draw: circle, room: "all" },
  standing: { draw: standing, room: "all", stays: "always" },
  places: { draw: places, room: "all", stays: "always", onThisPage: openHand },
  array: { draw: array, room: "small" },
  columns: { draw: columns, room: "small" },
  contest: { draw: contest, room: "small" },
  digits: { draw: digits, room: "small" },
  fact: { draw: fact, room: "small" },
  frame: { draw: frame, room: "small" },
  groups: { draw: groups, room: "small" },
  line: { draw: line, room: "small" },
  pot: { draw: pot, room: "small" },
  tokens: { draw: tokens, room: "small" },
};
