// The middle of the board: the pieces that make this game look like itself, the players' lanes, and a hint.

import { $ } from "../dom.js";
import { MOST_WINNERS_NAMED } from "./banner.js";
import { drawLanes } from "./lanes.js";
import { finale } from "./pieces/finale.js";
import { PIECES } from "./pieces/index.js";
import { fitted, redraw } from "./regions.js";
import { stepping } from "./steps.js";
import { chances } from "./switches.js";
import { may, refresh } from "./table.js";
import { HOP_MS, isStill, piece } from "./widgets.js";

const CLASS_SIZES = { two: 2, three: 3, some: 9, crowd: Infinity }; // more players leave less room for the pieces

let lastHop = null; // a timer, while the winner's pawn is still on its way home

/**
 * Each piece is drawn from a scene: the `game` as it may be seen, the game `before` if it has only just changed,
 * the throws that the class is being `asked` about, which the game does not include yet, and whether it `takesMoves`.
 */
export function drawGameView(game, previous) {
  // While throws are hidden, a move would be made after them, and would give their answers away.
  const takesMoves = game.moves.some(may);
  const before = previous?.id === game.id ? previous : null;
  const scene = { game, before, asked: game.question?.throws ?? null, takesMoves, stepping: stepping(game) };
  if (previous) letPawnGetHome(scene);
  const ended = game.over && !lastHop;

  const pieces = game.view.filter(({ kind, player }) => kind in PIECES && (player ?? game.turn) === game.turn);
  const large = pieces.find(({ kind }) => PIECES[kind].room !== "small");
  const { draw, room, stays, namesWinners, update } = PIECES[large?.kind] ?? { room: pieces.length ? "small" : "none" };
  const manyWinners = game.winners.length > MOST_WINNERS_NAMED;
  const podium = ended && !namesWinners && (!stays || manyWinners);
  const board = $("#board");
  board.dataset.look = podium ? (manyWinners ? "all" : "podium") : room;
  board.dataset.players = Object.keys(CLASS_SIZES).find((size) => game.players.length <= CLASS_SIZES[size]);
  board.classList.toggle("with-chances", chances.value);

  const shows = [
    game.id,
    game.step,
    game.view,
    game.players,
    game.pawns,
    game.left,
    game.turn,
    scene.asked,
    scene.stepping?.position,
    takesMoves,
    ended,
    chances.value,
  ];
  redraw($("#pieces"), shows, () => {
    if (podium) return finale(scene);
    return large ? draw(large, scene) : fitted("div.small-pieces", 0.4, 1.5, drawSmall(pieces, scene));
  });
  update?.(game);
  drawLanes(scene, ended, shows);
}

const drawSmall = (pieces, scene) => pieces.map((piece) => PIECES[piece.kind]?.draw(piece, scene));

function letPawnGetHome({ game, before }) {
  clearTimeout(lastHop);
  const steps = game.over && before && !before.over && !isStill() && piece(game, "track")?.steps.length;
  const arrive = () => {
    lastHop = null;
    refresh();
  };
  lastHop = steps ? setTimeout(arrive, (steps + 4) * HOP_MS) : null;
}
