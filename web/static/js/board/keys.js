// The keyboard, and a presentation clicker, which is a keyboard with two or three keys.

import { labKey } from "../lab/table.js";
import { msg } from "../messages.js";
import * as answering from "./answer.js";
import { controls } from "./controls.js";
import { isDialogOpen } from "./dialog.js";
import { digitOf } from "./dice_dialog.js";
import { offers } from "./offers.js";
import { nudgeRectangle, rectangle } from "./placing.js";
import { act, command, may, mayPlay, table } from "./table.js";
import { toast } from "./toast.js";
import * as typing from "./typing.js";
import { piece } from "./widgets.js";

/** @typedef {(() => unknown) | false | null | undefined} Meaning */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FORWARD = ["Enter", " ", "PageDown", "ArrowRight", "ArrowDown"];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp"];
/** @type {Record<string, string>} */
const ALIASES = { B: "P", ".": "P", L: "M" }; // B and . are a clicker's keys for a blank screen
const SEPARATORS = [",", " ", ".", "+", "-"]; // as in "1, 2, 5", or in "1.000" and "1 000"
const HABIT_MS = 600; // Enter or Space this soon after a throw or an answer was typed must not reveal, hold or place
const SPACED_HABIT_MS = 3000; // for someone who has typed a space after each of the other dice
const DOUBLE_PRESS_MS = 350;

/** @type {Promise<unknown>} */
let typed = Promise.resolve();
let [answeredAt, pressedAt] = [-Infinity, -Infinity];
let spacesDice = false;

/**
 * A key waits for the throw typed before it, which may open a question or change how many dice are wanted.
 * It does not wait for a network that is down.
 * @param {() => unknown} run
 */
const inTurn = (run) => () => {
  if (!table.stuck) typed = typed.then(run).catch(reportError);
};

/**
 * A dialog that has closed keeps the focus until the next frame, and must not take the key.
 * @type {(event: Event, selector: string) => HTMLElement | null}
 */
const within = ({ target }, selector) =>
  target instanceof Element && !target.closest("dialog:not([open])") ? target.closest(selector) : null;

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    if (!table.state || table.closed || isDialogOpen() || event.altKey || within(event, "input, select")) return;
    const entering = event.key === "Enter" && answering.typedAnswer();
    const pressesAButton = ["Enter", " "].includes(event.key) && within(event, "button, a, summary") && !entering;
    const run = !pressesAButton && meaningOf(event, table.state);
    if (!run) return;
    event.preventDefault();
    if (!event.repeat || (event.key in ARROWS && rectangle())) run();
  });
  // A clicked button would keep the focus, and then take the Space that was meant to show an answer.
  addEventListener("click", (event) => event.detail && !isDialogOpen() && within(event, "button")?.blur(), true);
}

/** @type {(event: KeyboardEvent, game: Api.View) => Meaning} */
function meaningOf(event, game) {
  const playing = mayPlay && Boolean(game.id);
  // On a keyboard for another script, a letter is known by its place.
  const letter = /^\P{ASCII}$/u.test(event.key) && /^Key(.)$/.exec(event.code)?.[1];
  const key = letter || (event.key.length === 1 ? event.key.toUpperCase() : event.key);
  const all = controls(game);
  if (game.table.mode === "lab" && !["M", "F", "D"].includes(key)) return void labKey(event);
  if (event.ctrlKey || event.metaKey) {
    const control = { Z: event.shiftKey ? all.redo : all.undo, Y: all.redo }[key];
    return !control?.disabled && control?.run;
  }
  const entering = playing && enteringKey(event, key, game);
  if (entering) return entering;
  const control = Object.values(all).find((control) => control?.key === (ALIASES[key] ?? key));
  if (control) return !control.disabled && control.run;
  return playing && playingKey(event, key, game);
}

/**
 * Keys that type an answer while a question is open, and a throw at other times.
 * @type {(event: KeyboardEvent, key: string, game: Api.View) => Meaning}
 */
function enteringKey(event, key, game) {
  const digit = digitOf(event);
  if (digit !== null) return inTurn(() => typeDigit(digit));
  if (key === "Backspace") return inTurn(() => (answering.isAsking() ? answering.eraseAnswer() : typing.erase()));
  if (!answering.typedAnswer() && !typing.isTyping()) return null;
  if (key === "Escape") return typing.isTyping() ? typing.cancel : answering.cancelAnswer;
  if (!SEPARATORS.includes(key) || (key === " " && game.table.doubt)) return null;
  return () => {
    spacesDice = key === " " && typing.isTyping();
  };
}

/** @param {number} digit */
function typeDigit(digit) {
  if (may("mark")) return digit <= 1 && command({ mark: digit === 1 });
  return answering.isAsking() ? answering.typeAnswer(digit) : typing.typeDie(digit);
}

/** @type {(event: KeyboardEvent, key: string, game: Api.View) => Meaning} */
function playingKey(event, key, game) {
  // Where there is a grid, the arrows are for its rectangle alone, or one press too many would undo.
  if (key in ARROWS && piece(game, "grid")) return rectangle() && (() => nudgeRectangle(...ARROWS[key]));
  if (FORWARD.includes(key)) return inTurn(() => forward(event));
  if (BACK.includes(key)) return () => isDoublePress(event) || back(game);
  if (key === "A" && game.table.progress.lying.length) return () => command({ accept: true });
  if (key === "N" && may("they_held")) return () => act({ they_held: true });
  // The game's own keys work during a doubt too: the next child may have thrown before Hold was pressed.
  const move = game.offers.find((offer) => offer.key === key && !game.table.paused);
  return offers(game).find((offer) => offer.key === key)?.run ?? (move && (() => act(move.action)));
}

/** @param {KeyboardEvent} event */
function isDoublePress({ timeStamp }) {
  if (timeStamp - pressedAt < DOUBLE_PRESS_MS) return true;
  pressedAt = timeStamp;
  return false;
}

/** @param {Api.View} game */
function back({ can_undo, table }) {
  if (typing.isTyping()) typing.cancel();
  // A clicker's back key stops at the start of the game, where Undo would bring back the one before.
  else if (may("back") && (table.doubt || table.example || can_undo)) command({ back: true });
}

/** @param {KeyboardEvent} event */
function forward(event) {
  const { key, timeStamp } = event;
  if (answering.typedAnswer() && key === " ") return;
  if (answering.typedAnswer() && key === "Enter") {
    answeredAt = timeStamp;
    return answering.submitAnswer();
  }
  const patience = key === " " && spacesDice ? SPACED_HABIT_MS : HABIT_MS;
  const isHabit = ["Enter", " "].includes(key) && timeStamp - Math.max(typing.playedAt, answeredAt) < patience;
  spacesDice = false;
  if (isHabit || isDoublePress(event)) return;
  if (typing.isTyping()) typing.play();
  else if (table.state.table.doubt) command({ accept: true });
  else if (table.state.question && answering.isAsking() && !may("reveal")) toast(msg("Tap your answer first."));
  else if (may("forward")) command({ forward: true });
}
