// Says each result and who is next: to a screen reader always, and aloud if the caller is on. Reads a question out.

import { $ } from "../dom.js";
import { language, listed, msg } from "../messages.js";
import { present } from "./buttons.js";
import { BOX, hintOf } from "./question.js";
import { stepping } from "./steps.js";
import { caller, toggle } from "./switches.js";
import { table } from "./table.js";
import { toast } from "./toast.js";
import { chooseVoice } from "./voices.js";

const speech = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);
const voice = () => chooseVoice(speech?.getVoices() ?? [], language, navigator.languages);
voice(); // some browsers load their voices only once asked

export function toggleCaller() {
  if (caller.value) speech?.cancel();
  if (caller.value || speak([msg("The caller is on.")])) toggle(caller);
}

export const readQuestion = () => speak(questionIn(table.state));

/**
 * @param {Api.View} game
 * @param {import("./cheers.js").Cheer[]} cheers
 */
export function call(game, cheers) {
  const sentences = present(sentencesFor(game, cheers));
  if (!sentences.length) return;
  $("#called").textContent = sentences.join("\n");
  if (caller.value && voice()) speak(sentences);
}

/**
 * @param {Api.View} game
 * @param {import("./cheers.js").Cheer[]} cheers
 */
function sentencesFor(game, cheers) {
  const { last, question, turn, prompt } = game;
  const { change, doubt, paused, practice } = game.table;
  if (change === "landed" || change === "lesson") return [];
  if (doubt) return [doubt.text, msg("Is it {dice}?", { dice: listed(doubt.dice) })];
  if (practice) return [msg("Practice: {dice}.", { dice: listed(practice.dice) }), practice.result];
  if (paused) return [msg("Paused.")];
  if (question?.tries) return [msg("Not quite."), question.hint?.text, msg("Try again!")];
  if (question) return [...question.throws.map(threw), ...questionIn(game)];
  const next =
    turn === null ? prompt : msg("{name}: {prompt}", { name: game.thrower ?? game.short_names[turn], prompt });
  if (change === "undo") return [msg("Taken back."), next];
  if (!last || ["start", "resume", "paused", "dismiss"].includes(change)) return [next];
  const cheered = cheers.filter(({ kind }) => kind !== "win").map(({ text }) => text);
  return [last.dice.length > 0 && threw(last), last.result, ...cheered, next];
}

/** @param {Api.View} game */
function questionIn(game) {
  const [{ question }, steps] = [game, stepping(game)];
  if (!question) return [];
  const needed = steps?.course.ahead[steps.walk.steps.length];
  return present([
    question.text,
    !steps && question.sum.replace(BOX, question.claim?.label ?? msg("what number")),
    question.claim && msg("The robot says {answer}. Is it right?", { answer: question.claim.label }),
    hintOf(game)?.text,
    needed && msg("Tap the dice that make {number}, or tap the hand if you can’t.", { number: needed }),
  ]);
}

/** @param {{name: string, dice: number[]}} thrown */
const threw = ({ name, dice }) => msg("{name} threw {dice}.", { name, dice: listed(dice) });

/**
 * Drops whatever was still being said, or it would lag, and read out a score that has since been corrected.
 * @param {string[]} sentences
 * @returns {boolean} whether there is a voice
 */
function speak(sentences) {
  const chosen = voice();
  if (!chosen || !speech) {
    toast(msg("This device has no installed voice for this language, so it cannot speak."));
    return false;
  }
  speech.cancel();
  for (const sentence of sentences) {
    const utterance = Object.assign(new SpeechSynthesisUtterance(sentence), { voice: chosen, lang: chosen.lang });
    utterance.onerror = ({ error }) => error === "not-allowed" && toast(msg("Click the board once, and it can speak."));
    speech.speak(utterance);
  }
  return true;
}
