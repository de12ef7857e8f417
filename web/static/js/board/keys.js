// The keyboard, and a presentation clicker, which is a keyboard with two or three keys.

import { piece } from "./widgets.js";
import { isSecondTap } from "./buttons.js";
import { controls } from "./controls.js";
import { isDialogOpen } from "./dialog.js";
import { offers } from "./offers.js";
import { digitOf } from "./pad.js";
import { nudgeRectangle, rectangle } from "./placing.js";
import { act, command, mayPlay, table } from "./table.js";
import { openers } from "./toolbar.js";
import * as typing from "./typing.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FORWARD = ["Enter", " ", "PageDown", "ArrowRight", "ArrowDown"];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp"];
const ALIASES = { B: "P", ".": "P" }; // a clicker's key for a blank screen
const HABIT_MS = 600; // an Enter this soon after a typed throw is habit, and must not hold or place

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    if (!table.state || isDialogOpen() || event.altKey) return;
    const pressesAButton = ["Enter", " "].includes(event.key) && event.target.closest("button, a");
    const run = !pressesAButton && meaningOf(event, table.state);
    if (!run) return;
    event.preventDefault();
    if (!event.repeat || (event.key in ARROWS && rectangle())) run();
  });
  // A clicked button would keep the focus, and then take the Space that was meant to show an answer.
  addEventListener(
    "click",
    ({ target, detail }) => detail && !isDialogOpen() && target.closest("button")?.blur(),
    true,
  );
}

function meaningOf(event, state) {
  const playing = mayPlay && state.id;
  // On a keyboard for another script, a letter is known by its place.
  const letter = /^[^\0-\x7f]$/.test(event.key) && /^Key(.)$/.exec(event.code)?.[1];
  const key = letter || (event.key.length === 1 ? event.key.toUpperCase() : event.key);
  const always = { ...controls(state), ...openers() };
  if (event.ctrlKey || event.metaKey) {
    const control = { Z: event.shiftKey ? always.redo : always.undo, Y: always.redo }[key];
    return !control?.disabled && control?.run;
  }
  const control = Object.values(always).find((control) => control.key === (ALIASES[key] ?? key));
  if (control) return !control.disabled && control.run;
  return playing && playingKey(event, key, state);
}

function playingKey(event, key, state) {
  if (digitOf(event)) return () => typing.type(digitOf(event));
  if (key === "Backspace") return typing.erase;
  if (key === "Escape" && typing.isTyping()) return typing.cancel;
  // In Block Out the arrows are for the rectangle alone, or one press too many would undo.
  if (key in ARROWS && piece(state, "grid")) return rectangle() && (() => nudgeRectangle(...ARROWS[key]));
  if (FORWARD.includes(key)) return () => isSecondTap(event) || forward(event, state);
  if (BACK.includes(key))
    return () => isSecondTap(event) || (typing.isTyping() ? typing.cancel() : command({ back: true }));
  if (key === "A" && state.table.progress.lying.length) return () => command({ accept: true });
  // The next child may have thrown a doubtful throw before Hold was pressed.
  const closing = !state.shown && state.offers.find((offer) => offer.ends_turn && offer.key === key);
  if (closing) return () => act(closing.action);
  // Even if the throw that was not theirs has ended the game.
  if (key === "N" && state.moves.includes("hold")) return () => act({ they_held: true });
  return offers(state).find((offer) => offer.key === key)?.run;
}

function forward({ key, timeStamp }, state) {
  if (key === "Enter" && timeStamp - typing.playedAt < HABIT_MS) return;
  if (typing.isTyping()) typing.play();
  else if (state.table.doubt) command({ accept: true });
  else if (state.table.forward) command({ forward: true });
}
