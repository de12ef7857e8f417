// The middle of the board: the pieces that make this game look like itself, and the players' lanes.

import { $ } from "../dom.js";
import { isStill, piece } from "./widgets.js";
import { drawLanes } from "./lanes.js";
import { contest } from "./pieces/contest.js";
import { finale } from "./pieces/finale.js";
import { drawWaitingRectangle, grid } from "./pieces/grid.js";
import { digits, fact, frame, groups, pot } from "./pieces/small.js";
import { HOP_MS, track } from "./pieces/track.js";
import { fitted, redraw } from "./regions.js";
import { refresh, shown } from "./table.js";

const WHOLE = { track, grid }; // each fills the space by itself
const SMALL = { pot, contest, groups, digits, frame, fact }; // these share it
const CLASS_SIZES = { two: 2, three: 3, some: 9, crowd: Infinity }; // more players leave less room for the pieces

let lastHop = null; // a timer, while the winner's pawn is still on its way home

/**
 * Each piece is drawn from a scene: the `game` as it may be seen, the game `before` if it has only just changed,
 * and the dice that the class is being `asked` about, which the game does not include yet.
 */
export function drawGameView(state, previous) {
  const game = shown(state);
  const before = previous?.id === state.id ? shown(previous) : null;
  const scene = { game, before, asked: state.question?.throws ?? null };
  if (previous) letPawnGetHome(scene);
  const ended = game.over && !lastHop;

  const whole = game.view.find(({ kind }) => kind in WHOLE);
  const small = game.view.filter(({ kind, player }) => kind in SMALL && (player ?? game.turn) === game.turn);
  const board = $("#board");
  board.dataset.look = whole?.kind ?? (ended ? "podium" : small.length ? "pieces" : "lanes");
  board.dataset.players = Object.keys(CLASS_SIZES).find((size) => game.players.length <= CLASS_SIZES[size]);

  const shows = [game.id, game.step, game.view, game.players, game.left, game.turn, scene.asked, ended];
  redraw($("#pieces"), shows, () => {
    if (ended && whole?.kind !== "grid") return finale(scene);
    if (whole) return WHOLE[whole.kind](whole, scene);
    return fitted(
      "div.small-pieces",
      0.4,
      1.5,
      small.map((piece) => SMALL[piece.kind](piece, scene)),
    );
  });
  drawWaitingRectangle(game);
  drawLanes(scene, ended, shows);
}

function letPawnGetHome({ game, before }) {
  clearTimeout(lastHop);
  const steps = game.over && before && !before.over && !isStill() && piece(game, "track")?.steps.length;
  const arrive = () => {
    lastHop = null;
    refresh();
  };
  lastHop = steps ? setTimeout(arrive, (steps + 4) * HOP_MS) : null;
}
