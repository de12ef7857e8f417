// Dice that are being typed or tapped: a whole throw, the rest of a partial one, or the right values for a doubtful one.

import { remembered } from "../remembered.js";
import { HELD, command, isHeld, refresh, table, tableId } from "./table.js";
import { clearToast, toast } from "./toast.js";
import { situation } from "./visible.js";

// The `typed` dice, those that had `landed` before them, and the `situation` that they are for. It outlasts a reload.
const entry = remembered(`typed:${tableId}`, null, "sessionStorage");
let sending = null; // the dice of a throw that is on its way

export let playedAt = -Infinity;

/** Whatever happens at the table ends the typing: the camera may have read this very throw. */
export const isTyping = () => entry.value?.situation === situation(table.state);
export const beingSent = () => sending;

function current() {
  const { doubt, progress } = table.state.table;
  return isTyping()
    ? entry.value
    : { typed: [], landed: doubt ? [] : progress.landed, situation: situation(table.state) };
}

/** Whether the typed dice join those that the camera saw land. More than are missing start a whole new throw. */
export function isCompleting() {
  const { typed, landed } = current();
  return landed.length > 0 && landed.length + typed.length <= table.state.table.wanted;
}

/** The throw so far, with null for each die still to come. A few digits replace just the dice in doubt. */
export function draft() {
  const { doubt, wanted } = table.state.table;
  const { typed, landed } = current();
  if (doubt && typed.length <= doubt.unsure.length) {
    return doubt.dice.map((value, index) => typed[doubt.unsure.indexOf(index)] ?? value);
  }
  const known = isCompleting() ? [...landed, ...typed] : typed;
  return Array.from({ length: doubt?.corrects ? doubt.dice.length : wanted }, (_, index) => known[index] ?? null);
}

/** The draft, if it is a throw: all the dice that are wanted, or another number that the game allows. */
export function playable() {
  const dice = draft().filter(Boolean);
  return dice.length === draft().length || table.state.table.also.includes(dice.length) ? dice : null;
}

/** Why dice cannot be typed now, or null. */
export function whyNoThrow(state) {
  const { demo, hiding, over } = state;
  const { example, paused, wanted, doubt } = state.table;
  if (example) return "This is an example. Press Escape to go back to the game.";
  if (demo) return "The demo throws its own dice. Start a real game to play.";
  if (isHeld(state)) return HELD;
  if (hiding && !paused) return "Press Space to go on first.";
  if (wanted || doubt) return null;
  return over ? "The game is over." : "No throw is wanted now.";
}

/**
 * The last die plays the throw. But a digit that would complete a partial throw may be the first of a whole new one,
 * so it waits for Enter, unless it was `tapped` beside the dice that it joins.
 */
export async function typeDie(value, tapped = false) {
  const refusal = whyNoThrow(table.state) ?? (value >= 1 && value <= 6 ? null : `A die shows 1 to 6, not ${value}.`);
  if (refusal) return toast(refusal);
  clearToast();
  const { typed, landed } = (entry.value = { ...current(), typed: [...current().typed, value] });
  if (typed.length + (tapped && isCompleting() ? landed.length : 0) < draft().length) return refresh();
  playedAt = performance.now();
  await play();
}

export async function play() {
  const dice = playable();
  if (!dice) return toast(`Type all ${draft().length} dice, or press Escape.`);
  sending = dice;
  cancel();
  await playTyped(dice);
  sending = null;
  refresh();
}

/** Given only the dice that a partial throw lacks, the table can ask whose are whose when two throw together. */
export function playTyped(dice, seen = table.state) {
  const { doubt, progress, wanted } = seen.table;
  const completes = !doubt && dice.length === wanted && progress.landed.every((value, index) => value === dice[index]);
  return command({ throw: completes ? dice.slice(progress.landed.length) : dice }, seen);
}

export function erase() {
  const { typed, landed, ...rest } = current();
  const left = typed.length ? { typed: typed.slice(0, -1), landed } : { typed, landed: landed.slice(0, -1) };
  const isUntouched = !left.typed.length && left.landed.length === table.state.table.progress.landed.length;
  entry.value = isUntouched ? null : { ...rest, ...left };
  refresh();
}

/** Sets aside the dice that the camera saw land, so that a whole throw can be tapped in. */
export function startAgain() {
  entry.value = { ...current(), typed: [], landed: [] };
  refresh();
}

export function cancel() {
  entry.value = null;
  refresh();
}
