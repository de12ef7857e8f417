// The answer to a think-first question: typed digits, or one tap on a space or a name.

import { command, isTeacher, refresh, table } from "./table.js";
import { toast } from "./toast.js";
import { situation } from "./visible.js";
import { piece, shortened } from "./widgets.js";

const MOST_DIGITS = 7;
const SPACES_OFFERED = 12;

let entry = { digits: "", situation: null };

export const isAsking = (state = table.state) => Boolean(state.question?.kind) && !state.table.paused;
/** A group's child who saw the answer without a try would be missing from the teacher's report. */
export const mayGiveUp = (state) => isTeacher || state.question.tries > 0;
export const typedAnswer = () => (entry.situation === situation(table.state) ? entry.digits : "");

function setDigits(digits) {
  entry = { digits, situation: situation(table.state) };
  refresh();
}

export const typeAnswer = (digit) => setDigits(String(Number((typedAnswer() + digit).slice(0, MOST_DIGITS))));
export const eraseAnswer = () => setDigits(typedAnswer().slice(0, -1));
export const cancelAnswer = () => setDigits("");
export const answer = (value) => command({ answer: value });

/** What can be tapped, or null for a number: each has the `value` to send, a `label`, and the `digits` that type it. */
export function answerChoices(state) {
  const { kind, choices, throws } = state.question;
  if (kind === "player") {
    return choices.map(({ value, label }, index) => ({
      value,
      label: shortened(state, label),
      digits: String(index + 1),
    }));
  }
  if (kind !== "space") return null;
  const { numbers, positions } = piece(state, "track");
  const start = positions[throws[0].player];
  return [0, ...numbers]
    .map((number, value) => ({ value, label: value === start ? "Stay" : String(number), digits: String(number) }))
    .slice(start, start + SPACES_OFFERED);
}

/** A track that turns back has some numbers twice, so typed digits may mean two spaces. */
export const typedChoices = (state) => answerChoices(state)?.filter(({ digits }) => digits === typedAnswer());

/** The nearer of two is meant, until the other is asked for. */
export const typedChoice = (state) => typedChoices(state)?.at(entry.further ? -1 : 0);

export function switchChoice() {
  entry.further = !entry.further;
  refresh();
}

export function submitAnswer() {
  const { state } = table;
  const [digits, choice] = [typedAnswer(), typedChoice(state)];
  if (!digits) return toast("Tap your answer first.");
  if (choice || !answerChoices(state)) return answer(choice ? choice.value : Number(digits));
  cancelAnswer();
  if (state.question.kind === "player") return toast("Tap a name, or type the number beside it.");
  // With no move, 0 is as natural as the number of the space.
  return digits === "0"
    ? answer(answerChoices(state)[0].value)
    : toast(`There is no ${digits} just ahead. Tap a space.`);
}
