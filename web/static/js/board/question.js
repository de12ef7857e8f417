// The question, for a child who cannot read: a sum, a picture, and a button that speaks. And how a class answered it.

import { $, el } from "../dom.js";
import { maths, msg } from "../messages.js";
import { isPickedByPlace, typedAnswer } from "./answer.js";
import { pictureButton } from "./buttons.js";
import { PIECES } from "./pieces/index.js";
import { fitted, redraw } from "./regions.js";
import { readQuestion } from "./speech.js";
import { stepping } from "./steps.js";
import { table } from "./table.js";
import { icon, pawnFor, personOf } from "./widgets.js";

export const BOX = "▢";
const ON_THE_GAME = ["space", "cell"]; // kinds that are answered by a tap on the game's own piece

/**
 * Where the question goes: `over` the game, or in the `tray` when the game must stay in view.
 * @param {Api.View} game
 */
export function placeOfQuestion({ question, table }) {
  if (!question || table.paused) return null;
  const hasPicture = question.sum || question.view.length || question.hint?.view.length;
  return hasPicture && !ON_THE_GAME.includes(question.kind) ? "over" : "tray";
}

/** @param {Api.View} game */
export function drawQuestion(game) {
  const place = placeOfQuestion(game);
  $("#board").dataset.question = place ?? "none";
  redraw($("#question"), place === "over" && cardOf(game), (card) => card && drawCard(card, 2.4));
  redraw($("#asked"), place === "tray" && cardOf(game), (card) => card && drawCard(card, 1.3));
  redraw($("#spread"), !game.seat && game.spread, (spread) => spread && drawSpread(spread));
}

/**
 * The hint, unless it is about a step that the child has since made.
 * @param {Api.View} game
 */
export function hintOf(game) {
  const [steps, wrong] = [stepping(game), game.table.answer];
  return steps && wrong && steps.position > wrong.given ? null : game.question?.hint;
}

/** @param {Api.View} game */
function cardOf(game) {
  const { question, seat } = game;
  if (!question) return null;
  const { claim, kind, throws, view } = question;
  const [hint, steps] = [hintOf(game), stepping(game)?.sums];
  const isNumber = !isPickedByPlace(question) && kind !== "space";
  const pieces = hint?.view.length ? hint.view : ON_THE_GAME.includes(kind) ? [] : view; // those have the game itself
  const tried = isNumber && question.tries ? game.table.answer?.given : undefined;
  return {
    sum: steps ? maths(steps.next) : question.sum,
    filled: claim?.label ?? (isNumber ? String(seat?.given ?? typedAnswer()) : ""),
    robot: claim && personOf(game, throws[0].player),
    pieces,
    hint: placeOfQuestion(game) === "over" && hint?.text, // otherwise the banner has more room for it
    made: steps && !pieces.length && maths(steps.made.at(-1) ?? ""),
    missed: steps ? maths(steps.missed) : tried?.toString(),
  };
}

/**
 * @param {NonNullable<ReturnType<typeof cardOf>>} card
 * @param {number} most the largest type, in rems
 */
function drawCard({ sum, filled, robot, pieces, hint, made, missed }, most) {
  const scene = { game: table.state, before: null, asked: null, takesMoves: false, stepping: null, hint: true };
  const box = () => el("b.box", { class: filled ? "filled" : null }, filled || "?");
  const parts = sum.split(BOX).flatMap((part, index) => [index > 0 && box(), part.trim() && el("span", part.trim())]);
  return [
    fitted(
      "div.asks",
      0.4,
      most,
      Boolean(sum || robot) && el("p.sum", robot && pawnFor(robot), sum ? parts : box()),
      pieces.length > 0 &&
        el(
          "div.row",
          pieces.map((piece) => PIECES[piece.kind].draw(piece, scene)),
        ),
      (missed || made) &&
        el("ul.work-lines", el(missed ? "li.stop" : "li.made", icon(missed ? "cross" : "tick"), missed || made)),
      hint && el("p.advice", hint),
    ),
    pictureButton("speaker", msg("Read it to me"), readQuestion),
  ];
}

/** @param {NonNullable<Api.View["spread"]>} spread */
function drawSpread(spread) {
  const most = Math.max(...spread.map(({ count }) => count));
  const rows = spread.map(({ label, count, right }) =>
    el(
      right ? "li.right" : "li",
      el("b", label),
      el("span.bar", { style: { "--share": count / (most || 1) } }, count),
      right && [icon("tick"), el("span.visually-hidden", msg("Right"))],
    ),
  );
  return fitted("div", 0.6, 1.7, el("h2", msg("Our answers")), el("ul", rows));
}
