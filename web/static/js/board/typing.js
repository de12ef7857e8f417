// Dice that are being typed or tapped: a whole throw, the rest of a partial one, or the right values for a doubtful one.

import { msg, plural } from "../messages.js";
import { remembered } from "../remembered.js";
import { completes, draftOf, isLastDie, throwOf } from "./draft.js";
import { command, isTeacher, may, refresh, table, tableId } from "./table.js";
import { allowRepeat } from "./taps.js";
import { clearToast, toast } from "./toast.js";

/** @typedef {import("./draft.js").Entry} Entry */

// It outlasts a reload.
const entry = remembered(
  `typed:${tableId}`,
  { typed: /** @type {number[]} */ ([]), landed: /** @type {number[]} */ ([]), situation: "" },
  "sessionStorage",
);
/** @type {number[] | null} */
let sending = null;

export let playedAt = -Infinity;

/** Whatever happens at the table ends the typing: the camera may have read this very throw. */
export const isTyping = () => entry.value.situation === table.state.table.situation;
/** The dice of a throw that is on its way. */
export const beingSent = () => sending;

/** @returns {Entry} */
function current() {
  const { doubt, progress } = table.state.table;
  return isTyping() ? entry.value : { typed: [], landed: doubt ? [] : progress.landed };
}

/** @param {Entry} dice */
function keep(dice, situation = table.state.table.situation) {
  entry.value = { ...dice, situation };
  refresh();
}

export const isCompleting = () => completes(current(), table.state.table);
export const draft = () => draftOf(current(), table.state.table);
export const playable = () => throwOf(current(), table.state.table);
export const cancel = () => keep({ typed: [], landed: [] }, "");
/** Sets aside the dice that the camera saw land, so that a whole throw can be tapped in. */
export const startAgain = () => keep({ typed: [], landed: [] });

/** Why dice cannot be typed now, or null. */
export function whyNoThrow() {
  const { demo, hiding, over, seat, table: at } = table.state;
  if (may("throw")) return null;
  if (seat) return msg("Wait for the next throw.");
  if (at.example) return msg("This is an example. Press Escape to go back to the game.");
  if (demo) return msg("The demo throws its own dice. Start a real game to play.");
  if (at.paused && !isTeacher) return msg("Your teacher has paused the game.");
  if (hiding) return msg("Press Space to go on first.");
  return over ? msg("The game is over.") : msg("No throw is wanted now.");
}

/** @param {number} value */
export const whyNoFace = (value) =>
  value >= 1 && value <= 6 ? null : msg("A die shows 1 to 6, not {value}.", { value });

/** @param {number} value */
export async function typeDie(value, tapped = false) {
  const refusal = whyNoThrow() ?? whyNoFace(value);
  if (refusal) return toast(refusal);
  clearToast();
  const { typed, landed } = current();
  keep({ typed: [...typed, value], landed });
  if (!isLastDie(current(), table.state.table, tapped)) return allowRepeat();
  playedAt = performance.now();
  await play();
}

export async function play() {
  const dice = playable();
  if (!dice) {
    return toast(
      plural("Type {count} die, or press Escape.", "Type all {count} dice, or press Escape.", draft().length),
    );
  }
  sending = dice;
  cancel();
  await playTyped(dice);
  sending = null;
  refresh();
}

/**
 * Given only the dice that a partial throw lacks, the table can ask whose are whose when two throw together.
 * @param {number[]} dice
 */
export function playTyped(dice, seen = table.state) {
  const { doubt, progress, wanted } = seen.table;
  const joins = !doubt && dice.length === wanted && progress.landed.every((value, index) => value === dice[index]);
  return command({ throw: joins ? dice.slice(progress.landed.length) : dice }, seen);
}

export function erase() {
  const { typed, landed } = current();
  const left = typed.length ? { typed: typed.slice(0, -1), landed } : { typed, landed: landed.slice(0, -1) };
  if (!left.typed.length && left.landed.length === table.state.table.progress.landed.length) cancel();
  else keep(left);
}
