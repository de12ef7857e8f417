// Says each result and who is next: to a screen reader always, and aloud if the caller is on.

import { $ } from "../dom.js";
import { newCelebrations } from "./celebration.js";
import { refresh } from "./table.js";
import { toast } from "./toast.js";

const speech = window.speechSynthesis;
let on = recall();

export const isSpeaking = () => on;

export function toggleSpeech() {
  if (!on && !localVoice()) return toast("This browser has no voice that works offline, so there is no caller.");
  on = !on;
  remember();
  speech.cancel();
  if (on) speak("The caller is on.");
  refresh();
}

export function call(state, previous) {
  const words = previous && wordsFor(state, previous);
  if (!words) return;
  $("#called").textContent = words;
  if (!on) return;
  speech.cancel(); // or it would lag, and read out a score that has since been corrected
  speak(words);
}

function wordsFor(game, previous) {
  const { change, doubt, paused, practice } = game.table;
  if (change === "landed") return "";
  if (doubt) return `${doubt.text} Is it ${doubt.dice.join(", ")}?`;
  if (practice) return sentences(`Practice: ${practice.dice.join(", ")}`, practice.result);
  if (paused) return "Paused.";
  if (game.question?.tries) return sentences("Not quite", game.question.hint?.text, "Try again");
  if (game.question) return sentences(...game.question.throws.map(threw), game.question.text);
  const next = game.over ? game.prompt : `${game.thrower ?? game.players[game.turn]}: ${game.prompt}`;
  if (change === "undo") return sentences("Taken back", next);
  if (!game.last || ["start", "resume", "paused", "dismiss"].includes(change)) return sentences(next);
  const cheers = newCelebrations(game, previous).filter(({ kind }) => kind !== "win");
  return sentences(
    game.last.dice.length && threw(game.last),
    game.last.result,
    ...cheers.map(({ text }) => text),
    next,
  );
}

const threw = ({ name, dice }) => `${name} threw ${dice.join(", ")}`;
const sentences = (...parts) =>
  parts
    .filter(Boolean)
    .map((part) => (/[.!?]$/.test(part) ? part : `${part}.`))
    .join(" ");

/** A voice that is not local would send the children's names to its maker. */
function localVoice() {
  const local = speech?.getVoices().filter(({ localService }) => localService) ?? [];
  const english = local.filter(({ lang }) => lang.startsWith("en"));
  return (
    english.find((voice) => voice.default) ??
    english.find(({ lang }) => lang === navigator.language) ??
    english[0] ??
    local[0]
  );
}

function speak(words) {
  const voice = localVoice();
  if (!voice) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang });
  utterance.onerror = ({ error }) =>
    error === "not-allowed" && toast("Click the board once, and the caller can speak.");
  speech.speak(utterance);
}

function recall() {
  speech?.getVoices(); // some browsers load their voices only once asked
  try {
    return Boolean(speech) && localStorage.getItem("caller") === "on";
  } catch {
    return false;
  }
}

function remember() {
  try {
    localStorage.setItem("caller", on ? "on" : "off");
  } catch {
    // With storage blocked, the choice lasts as long as the page.
  }
}
