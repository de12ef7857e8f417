// Every kind of piece that a game's `view` may hold, but those that the lanes draw (progress.js).
//
// `draw(piece, scene)` returns its elements. game_view.js describes the scene.
// `room` is where it goes:
//   small   In a row with the other small pieces, which gets the largest type that fits. Size it in ems.
//   wide    Alone above the lanes. Size it in cqw and cqh.
//   square  Alone beside the lanes.
//   all     Alone, in place of the lanes too, so it must show the players itself.
// `stays` keeps it up when the game is over, in place of the podium, unless many share the win.
// `namesWinners` keeps it up even then.
// `update(game)` is called for every state, whether or not the piece was drawn again.

import { circle } from "./circle.js";
import { contest } from "./contest.js";
import { drawWaitingRectangle, grid } from "./grid.js";
import { scoring } from "./scoring.js";
import { array, digits, fact, frame, groups, pot } from "./small.js";
import { standing } from "./standing.js";
import { markTypedSpace, track } from "./track.js";

export const PIECES = {
  track: { draw: track, room: "wide", update: markTypedSpace },
  grid: { draw: grid, room: "square", stays: true, update: drawWaitingRectangle },
  scoring: { draw: scoring, room: "wide" },
  circle: { draw: circle, room: "all" },
  standing: { draw: standing, room: "all", stays: true, namesWinners: true },
  array: { draw: array, room: "small" },
  contest: { draw: contest, room: "small" },
  digits: { draw: digits, room: "small" },
  fact: { draw: fact, room: "small" },
  frame: { draw: frame, room: "small" },
  groups: { draw: groups, room: "small" },
  pot: { draw: pot, room: "small" },
};
