// The keyboard, and a presentation clicker, which is a keyboard with two or three keys.

import * as answering from "./answer.js";
import { isSecondTap } from "./buttons.js";
import { mayUndo } from "./controls.js";
import { isDialogOpen } from "./dialog.js";
import { digitOf } from "./dice_dialog.js";
import { keyedControls } from "./menu.js";
import { offers } from "./offers.js";
import { nudgeRectangle, rectangle } from "./placing.js";
import { act, command, mayPlay, table } from "./table.js";
import { toast } from "./toast.js";
import * as typing from "./typing.js";
import { piece } from "./widgets.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FORWARD = ["Enter", " ", "PageDown", "ArrowRight", "ArrowDown"];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp"];
const ALIASES = { B: "P", ".": "P", L: "M" }; // B and . are a clicker's keys for a blank screen
const SEPARATORS = [",", " ", ".", "+", "-"]; // as in "1, 2, 5"
const HABIT_MS = 600; // an Enter this soon after a typed throw is habit, and must not reveal, hold or place

let typed = Promise.resolve();

/**
 * A key waits for the throw typed before it, which may open a question or change how many dice are wanted.
 * It does not wait for a network that is down.
 */
const inTurn = (run) => () => table.stuck || (typed = typed.then(run).catch(reportError));

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    if (!table.state || table.closed || isDialogOpen() || event.altKey || event.target.closest("input, select")) return;
    const entering = event.key === "Enter" && answering.typedAnswer();
    const pressesAButton =
      ["Enter", " "].includes(event.key) && event.target.closest("button, a, summary") && !entering;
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
  const controls = keyedControls(state);
  if (event.ctrlKey || event.metaKey) {
    const control = { Z: event.shiftKey ? controls.redo : controls.undo, Y: controls.redo }[key];
    return !control?.disabled && control?.run;
  }
  const entering = playing && enteringKey(event, key, state);
  if (entering) return entering;
  const control = Object.values(controls).find((control) => control.key === (ALIASES[key] ?? key));
  if (control) return !control.disabled && control.run;
  return playing && playingKey(event, key, state);
}

/** Keys that type an answer while a question is open, and a throw at other times. */
function enteringKey(event, key, state) {
  const digit = digitOf(event);
  if (digit !== null) return inTurn(() => (answering.isAsking() ? answering.typeAnswer(digit) : typing.typeDie(digit)));
  if (key === "Backspace") return inTurn(() => (answering.isAsking() ? answering.eraseAnswer() : typing.erase()));
  if (answering.typedAnswer()) {
    if (key === "Escape") return answering.cancelAnswer;
    return key in ARROWS && answering.switchChoice;
  }
  if (!typing.isTyping()) return null;
  if (key === "Escape") return typing.cancel;
  return SEPARATORS.includes(key) && !(key === " " && state.table.doubt) && (() => {});
}

function playingKey(event, key, state) {
  // Where there is a grid, the arrows are for its rectangle alone, or one press too many would undo.
  if (key in ARROWS && piece(state, "grid")) return rectangle() && (() => nudgeRectangle(...ARROWS[key]));
  if (FORWARD.includes(key)) return inTurn(() => forward(event));
  if (BACK.includes(key)) return () => isSecondTap(event) || back(state);
  if (key === "A" && state.table.progress.lying.length) return () => command({ accept: true });
  // Even if the throw that was not theirs has ended the game.
  if (key === "N" && state.may_have_held) return () => act({ they_held: true });
  // The game's own keys work during a doubt too: the next child may have thrown before Hold was pressed.
  const move = state.offers.find((offer) => offer.key === key && !state.table.paused);
  return offers(state).find((offer) => offer.key === key)?.run ?? (move && (() => act(move.action)));
}

function back(state) {
  if (typing.isTyping()) typing.cancel();
  else if (state.table.doubt || state.table.example) command({ back: true });
  else if (mayUndo(state) && state.can_undo) command({ undo: true });
}

let answeredAt = -Infinity;

function forward(event) {
  const { key, timeStamp } = event;
  if (key === "Enter" && answering.typedAnswer()) {
    answeredAt = timeStamp;
    return answering.submitAnswer();
  }
  if (isSecondTap(event) || (key === "Enter" && timeStamp - Math.max(typing.playedAt, answeredAt) < HABIT_MS)) return;
  if (typing.isTyping()) typing.play();
  else if (table.state.table.doubt) command({ accept: true });
  else if (answering.isAsking() && !answering.mayGiveUp(table.state)) toast("Tap your answer first.");
  else if (table.state.table.forward) command({ forward: true });
}
