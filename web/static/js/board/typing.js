// Dice that are being typed: a whole throw, the rest of a partial one, or the right values for a doubtful one.

import { command, refresh, table, watch } from "./table.js";
import { toast } from "./toast.js";

let typed = [];
let landed = null; // the part of the throw that the camera had seen when the typing began
let pending = Promise.resolve();

export let playedAt = -Infinity;

watch((_, previous) => previous && forget());

function forget() {
  [typed, landed] = [[], null];
}

export const isTyping = () => landed !== null;

/** The throw so far, with null for each die still to come. */
export function draft({ doubt, wanted } = table.state.table) {
  if (doubt && typed.length <= doubt.unsure.length) {
    return doubt.dice.map((value, index) => typed[doubt.unsure.indexOf(index)] ?? value);
  }
  const known = [...(landed ?? []), ...typed];
  return Array.from({ length: doubt?.corrects ? doubt.dice.length : wanted }, (_, index) => known[index] ?? null);
}

/** Digits wait for the throw before them, which may change how many dice are wanted. */
export function type(value) {
  pending = pending.then(() => add(value));
}

async function add(value) {
  const { doubt, wanted, progress } = table.state.table;
  if (!wanted && !doubt) return toast("No throw is wanted now.");
  landed ??= doubt ? [] : progress.landed;
  typed.push(value);
  if (landed.length + typed.length < draft().length) return refresh();
  playedAt = performance.now();
  await play();
}

export async function play() {
  if (draft().includes(null)) return toast(`Type all ${draft().length} dice, or press Escape.`);
  // Given only the missing dice, the table can ask whose are whose when two players throw together.
  const completes = landed?.length && String(landed) === String(table.state.table.progress.landed);
  const dice = completes ? typed : draft();
  forget();
  if (!(await command({ throw: dice }))) refresh();
}

export function rubOut() {
  if (typed.length) typed.pop();
  else landed = (landed ?? table.state.table.progress.landed).slice(0, -1);
  if (!typed.length && String(landed) === String(table.state.table.progress.landed)) forget();
  refresh();
}

export function cancel() {
  forget();
  refresh();
}
