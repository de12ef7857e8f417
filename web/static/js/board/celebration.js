// The cheering: a sticker and confetti. It lies over the board, takes no taps, and goes as soon as play moves on.

import { $, el, fill } from "../dom.js";
import { colour } from "../players.js";
import { isStill, pawnOf, shortened } from "./widgets.js";

const SHOWN_MS = 5000;
const WORDY = 24; // characters
const CONFETTI = { win: 110, arrival: 50, comeback: 50, advance: 30, right: 24 };
const QUIET_CHANGES = ["undo", "remove", "resume", "start", "rename", "pawn", "join"];

let timer;

/** What there is to cheer, if the class has only now seen it. */
export function newCelebrations(state, previous) {
  const isNew = state.step !== previous.step || JSON.stringify(state.last) !== JSON.stringify(previous.last);
  if (!isNew || state.id !== previous.id || state.question || QUIET_CHANGES.includes(state.table.change)) return [];
  const right = state.table.change === "reveal" && state.table.answer?.right;
  return [
    ...(right ? [{ kind: "right", player: state.last.player, text: "That’s right!" }] : []),
    ...(state.last?.fuss ?? []),
  ];
}

export function celebrate(state, previous) {
  if (!previous) return;
  const celebrations = newCelebrations(state, previous);
  const sticker = ({ kind, player, text }) =>
    el(
      `p.sticker.${kind}`,
      { class: text.length > WORDY ? "wordy" : null },
      pawnOf(state, player ?? 0),
      el("span", shortened(state, text)),
    );
  const pieces = isStill() ? 0 : Math.max(0, ...celebrations.map(({ kind }) => CONFETTI[kind] ?? 0));
  // The banner tells of a win, and goes on telling.
  const stickers = celebrations.filter(({ kind }) => kind !== "win").slice(0, 2);
  fill($("#celebration"), stickers.map(sticker), Array.from({ length: pieces }, confetto));
  clearTimeout(timer);
  timer = setTimeout(() => fill($("#celebration")), SHOWN_MS);
}

function confetto(_, index) {
  const style = {
    "--x": Math.random(),
    "--drift": Math.random() - 0.5,
    "--late": (Math.random() * index) / CONFETTI.win,
  };
  return el("i.confetto", { style: { ...style, ...colour(index) } });
}
