// Martinetti with think first: the throw is walked on this page, and only where it ends is sent as the answer.

import { answer, isAsking } from "./answer.js";
import { playTune } from "./sounds.js";
import { refresh, table } from "./table.js";
import { NOT_STARTED, spent, stepBack, sumsOf, tapDie } from "./walk.js";
import { piece } from "./widgets.js";

// A wrong try keeps the walk, so that the child goes on from the step that they missed.
let kept = { asked: "", walk: NOT_STARTED };

/** @param {Api.View} game */
const askedIn = (game) => JSON.stringify([game.id, game.question?.throws]);

/**
 * Where the pawn of the throw has got to, and how, or null if no throw is being walked here.
 * @param {Api.View} game
 */
export function stepping(game) {
  if (!game.question) kept = { asked: "", walk: NOT_STARTED }; // the same throw may come again after an undo
  const track = piece(game, "track");
  if (!track || game.question?.kind !== "space" || !isAsking(game)) return null;
  const [{ player, dice }] = game.question.throws;
  const start = track.positions[player];
  const course = { dice, ahead: track.numbers.slice(start), reuse: Boolean(game.options.reuse) };
  const walk = kept.asked === askedIn(game) ? kept.walk : NOT_STARTED;
  const position = start + walk.steps.length;
  return { player, position, course, walk, spent: spent(walk, course), sums: sumsOf(walk, course) };
}

/** @param {import("./walk.js").Walk} walk */
function keep(walk) {
  kept = { asked: askedIn(table.state), walk };
  refresh();
}

/** @param {number} die its place in the throw */
export function pickDie(die) {
  const now = stepping(table.state);
  if (!now) return;
  const walk = tapDie(now.walk, now.course, die);
  keep(walk);
  if (walk.missed.length) playTune("wrong");
  if (walk.steps.length === now.walk.steps.length) return;
  playTune("step");
  if (walk.steps.length === now.course.ahead.length) stopHere();
}

export function takeStepBack() {
  const now = stepping(table.state);
  if (now) keep(stepBack(now.walk));
}

export function stopHere() {
  const now = stepping(table.state);
  if (now) answer({ space: now.position });
}
