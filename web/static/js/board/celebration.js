// The cheering: a sticker and confetti. It lies over the board, takes no taps, and goes as soon as play moves on.

import { $, el, fill } from "../dom.js";
import { colour, pawn } from "../players.js";
import { isStill, piece } from "./widgets.js";
import { HOP_MS } from "./pieces/track.js";
import { shown } from "./table.js";

const SHOWN_MS = 6000;
const WORDY = 36; // characters
const CONFETTI = { win: 110, arrival: 50, comeback: 50, advance: 30 };
const QUIET_CHANGES = ["undo", "remove", "resume", "start", "rename"];

let timer;

/** What there is to cheer, if the class has only now seen it. */
export function newCelebrations(state, previous) {
  const [game, before] = [shown(state), shown(previous)];
  const isNew = game.step !== before.step || JSON.stringify(game.last) !== JSON.stringify(before.last);
  return isNew && !state.question && !QUIET_CHANGES.includes(state.table.change) ? (game.last?.fuss ?? []) : [];
}

export function celebrate(state, previous) {
  if (!previous) return;
  const celebrations = newCelebrations(state, previous);
  const { players } = shown(state);
  $("#celebration").style.setProperty("--wait", `${(piece(shown(state), "track")?.steps.length ?? 0) * HOP_MS}ms`);
  const sticker = ({ kind, player, text }) =>
    el(
      `p.sticker.${kind}`,
      { class: text.length > WORDY ? "wordy" : null },
      pawn(player, players[player]),
      el("span", text),
    );
  const pieces = isStill() ? 0 : Math.max(0, ...celebrations.map(({ kind }) => CONFETTI[kind] ?? 0));
  // The banner tells of a win, and goes on telling.
  fill(
    $("#celebration"),
    celebrations
      .filter(({ kind }) => kind !== "win")
      .slice(0, 2)
      .map(sticker),
    Array.from({ length: pieces }, confetto),
  );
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
