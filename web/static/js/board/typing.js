// Dice that are being typed: a whole throw, the rest of a partial one, or the right values for a doubtful one.

import { command, refresh, table } from "./table.js";
import { toast } from "./toast.js";

let entry = null; // the `typed` dice, those that had `landed` before them, and the `moment` that they are for
let pending = Promise.resolve();

export let playedAt = -Infinity;

/** Whatever happens at the table ends the typing: the camera may have read this very throw. */
export const isTyping = () => entry?.moment === table.state.table.moment;

function current() {
  const { doubt, progress, moment } = table.state.table;
  return isTyping() ? entry : { typed: [], landed: doubt ? [] : progress.landed, moment };
}

/** The throw so far, with null for each die still to come. A few digits replace just the dice in doubt. */
export function draft() {
  const { doubt, wanted } = table.state.table;
  const { typed, landed } = current();
  if (doubt && typed.length <= doubt.unsure.length) {
    return doubt.dice.map((value, index) => typed[doubt.unsure.indexOf(index)] ?? value);
  }
  const known = [...landed, ...typed];
  return Array.from({ length: doubt?.corrects ? doubt.dice.length : wanted }, (_, index) => known[index] ?? null);
}

/** Digits wait for the throw before them, which may change how many dice are wanted. */
export function type(value) {
  pending = pending.then(() => add(value));
}

async function add(value) {
  const { doubt, wanted } = table.state.table;
  if (!wanted && !doubt) return toast("No throw is wanted now.");
  entry = current();
  entry.typed.push(value);
  if (entry.landed.length + entry.typed.length < draft().length) return refresh();
  playedAt = performance.now();
  await play();
}

export async function play() {
  const dice = draft();
  if (dice.includes(null)) return toast(`Type all ${dice.length} dice, or press Escape.`);
  entry = null;
  await playTyped(dice);
  refresh();
}

/** Given only the dice that a partial throw lacks, the table can ask whose are whose when two throw together. */
export function playTyped(dice, seen = table.state) {
  const { doubt, progress } = seen.table;
  const completes = !doubt && progress.landed.every((value, index) => value === dice[index]);
  return command({ throw: completes ? dice.slice(progress.landed.length) : dice }, seen);
}

export function erase() {
  entry = current();
  if (entry.typed.length) entry.typed.pop();
  else entry.landed = entry.landed.slice(0, -1);
  if (!entry.typed.length && entry.landed.length === table.state.table.progress.landed.length) entry = null;
  refresh();
}

export function cancel() {
  entry = null;
  refresh();
}
