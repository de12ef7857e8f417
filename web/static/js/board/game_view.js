// The middle of the board: the pieces that make this game look like itself, and the players' lanes.

import { $ } from "../dom.js";
import { drawLanes } from "./lanes.js";
import { finale, MOST_WINNERS_BESIDE_LANES } from "./pieces/finale.js";
import { PIECES } from "./pieces/index.js";
import { throwOf } from "./pieces/places.js";
import { fitted, redraw } from "./regions.js";
import { stepping } from "./steps.js";
import { chances } from "./switches.js";
import { refresh, table } from "./table.js";
import { HOP_MS, isStill, piece } from "./widgets.js";

/**
 * What a piece is drawn from.
 * @typedef {object} Scene
 * @property {Api.View} game
 * @property {Api.View | null} before the same game, if it has only just changed
 * @property {Api.AskedThrow[] | null} asked the throws in question, which the game does not include yet
 * @property {boolean} takesMoves whether this page may make the game's moves now
 * @property {{player: number, position: number} | null} stepping where a child has walked their pawn to so far
 * @property {boolean} [hint] the piece is a question's picture, and must not state the answer
 */

const CLASS_SIZES = Object.entries({ two: 2, three: 3, some: 9, crowd: Infinity });

const CLICK_FOLLOWS_MS = 60;

let pressedOn = ""; // the throw on which a finger came down on a piece, until its tap has landed
let releasing = 0;
let lastHop = 0; // a timer, while the winner's pawn is still on its way home

/** @type {(game: Api.View, previous: Api.View | null) => void} */
export function drawGameView(game, previous) {
  const walk = stepping(game);
  /** @type {Scene} */
  const scene = {
    game,
    before: previous?.id === game.id ? previous : null,
    asked: game.question?.throws ?? null,
    takesMoves: game.table.mode === "playing" && game.moves.some((move) => game.may.includes(move)),
    stepping: walk && { player: walk.player, position: walk.position },
  };
  if (previous) letPawnGetHome(scene);

  const pieces = game.view.filter(
    (each) => each.kind in PIECES && (each.kind !== "fact" || (each.player ?? game.turn) === game.turn),
  );
  const large = pieces.find(({ kind }) => PIECES[kind].room !== "small");
  const look = large && PIECES[large.kind];
  const manyWon = game.winners.length > MOST_WINNERS_BESIDE_LANES;
  const stays = !game.alone && (look?.stays === "always" || (look?.stays && !manyWon));
  const isFinale = game.over && !lastHop && !stays;

  const board = $("#board");
  const room = look?.room ?? (pieces.length ? "small" : "none");
  board.dataset.look = isFinale ? (manyWon || game.alone ? "all" : "finale") : room;
  board.dataset.piece = isFinale ? "finale" : (large?.kind ?? "none");
  board.dataset.players = CLASS_SIZES.find(([, most]) => game.players.length <= most)?.[0];
  board.style.setProperty("--players", String(game.players.length));
  board.classList.toggle("with-chances", chances.value);

  // What is left out changes with the camera or with each seat's answer, and would start every animation again.
  const { serial, table: _, question, may, waiting, goal, ...steady } = game;
  const shown = { ...scene, game: steady, before: null, chances: chances.value };
  function draw() {
    if (isFinale) return finale(scene);
    const drawn = (large ? [large] : pieces).map((each) => PIECES[each.kind].draw(each, scene));
    return large ? drawn : fitted("div.small-pieces", 0.4, 1.5, drawn);
  }
  // Other players' moves arrive at any time, and a button that is replaced under a finger loses its tap.
  if (pressedOn !== throwOf(game)) redraw($("#pieces"), [shown, isFinale, look?.onThisPage?.(game)], draw);
  look?.update?.(game);
  drawLanes(scene, [steady, chances.value]);
}

/** @param {Scene} scene */
function letPawnGetHome({ game, before }) {
  clearTimeout(lastHop);
  const steps = game.over && before && !before.over && !isStill() && piece(game, "track")?.steps.length;
  const arrive = () => {
    lastHop = 0;
    refresh();
  };
  lastHop = steps ? setTimeout(arrive, (steps + 4) * HOP_MS) : 0;
}

function release() {
  if (!pressedOn) return;
  clearTimeout(releasing);
  releasing = setTimeout(() => {
    pressedOn = "";
    refresh();
  }, CLICK_FOLLOWS_MS);
}

$("#pieces").addEventListener("pointerdown", () => {
  clearTimeout(releasing);
  pressedOn = throwOf(table.state);
});
for (const ending of ["pointerup", "pointercancel", "blur"]) addEventListener(ending, release);
