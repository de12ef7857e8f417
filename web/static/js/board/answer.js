// The answer to a question: typed digits, or one tap on a choice.

import { msg } from "../messages.js";
import { command, refresh, table } from "./table.js";
import { allowRepeat } from "./taps.js";
import { toast } from "./toast.js";
import { piece } from "./widgets.js";

const MOST_DIGITS = 7;

let entry = { digits: "", situation: "" };

/** Whether a question waits for an answer from this page. A thrower who has a device answers on that. */
export function isAsking({ may, question, seat, seats } = table.state) {
  const hasOwnDevice = !seat && question?.throws.every(({ player }) => seats?.seated.includes(player));
  return may.includes("answer") && !hasOwnDevice;
}

export const typedAnswer = () => (entry.situation === table.state.table.situation ? entry.digits : "");

/** @param {string} digits */
function setDigits(digits) {
  entry = { digits, situation: table.state.table.situation };
  allowRepeat();
  refresh();
}

/** @param {number} digit */
export const typeAnswer = (digit) => setDigits(String(Number((typedAnswer() + digit).slice(0, MOST_DIGITS))));
export const eraseAnswer = () => setDigits(typedAnswer().slice(0, -1));
export const cancelAnswer = () => setDigits("");

/** @param {number | {space: number}} value */
export const answer = (value) => command({ answer: value });

/**
 * Whether the choices are not whole numbers, so that each is typed by its place in the list.
 * @param {NonNullable<Api.View["question"]>} question
 */
export const isPickedByPlace = ({ kind }) => kind === "player" || kind === "choice";

/**
 * The choice, or the nearest space ahead, that the typed digits stand for.
 * @param {Api.View} game
 * @returns {{value: number} | undefined}
 */
export function typedChoice(game) {
  const [{ question }, track, typed] = [game, piece(game, "track"), Number(typedAnswer() || Number.NaN)];
  if (!question) return undefined;
  if (isPickedByPlace(question)) return question.choices[typed - 1];
  if (question.kind !== "space" || !track) return question.choices.find(({ value }) => value === typed);
  const start = track.positions[question.throws[0].player];
  const value = typed === 0 ? start : [0, ...track.numbers].indexOf(typed, start); // 0 says "no move"
  return value < 0 ? undefined : { value };
}

export function submitAnswer() {
  const { question } = table.state;
  const [digits, choice] = [typedAnswer(), typedChoice(table.state)];
  if (!question || !digits) return toast(msg("Tap your answer first."));
  if (question.kind === "space" && digits === "0" && choice) return answer({ space: choice.value });
  if (!isPickedByPlace(question)) return answer(Number(digits));
  if (choice) return answer(choice.value);
  cancelAnswer();
  return toast(msg("Tap an answer, or type the number beside it."));
}
