// The middle of the board: the pieces that make this game look like itself, and the players' lanes.

import { $ } from "../dom.js";
import { isStill, piece } from "./widgets.js";
import { drawLanes } from "./lanes.js";
import { finale } from "./pieces/finale.js";
import { PIECES } from "./pieces/index.js";
import { HOP_MS } from "./pieces/track.js";
import { fitted, redraw } from "./regions.js";
import { refresh, shown } from "./table.js";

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

  const pieces = game.view.filter(({ kind, player }) => kind in PIECES && (player ?? game.turn) === game.turn);
  const large = pieces.find(({ kind }) => PIECES[kind].room !== "small");
  const { draw, room, stays, update } = PIECES[large?.kind] ?? { room: pieces.length ? "small" : "none" };
  const podium = ended && !stays;
  const board = $("#board");
  board.dataset.look = podium ? "podium" : room;
  board.dataset.players = Object.keys(CLASS_SIZES).find((size) => game.players.length <= CLASS_SIZES[size]);

  const shows = [game.id, game.step, game.view, game.players, game.pawns, game.left, game.turn, scene.asked, ended];
  redraw($("#pieces"), shows, () => {
    if (podium) return finale(scene);
    if (large) return draw(large, scene);
    const drawn = pieces.map((piece) => PIECES[piece.kind].draw(piece, scene));
    return fitted("div.small-pieces", 0.4, 1.5, drawn);
  });
  update?.(game);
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
