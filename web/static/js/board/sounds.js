// Short sounds for a step, an answer, a star, a wipe-out and a win. They are made here, so there are no files to load.

import { sounds } from "./switches.js";
import { HOP_MS, hopsOf } from "./widgets.js";

/** @typedef {{notes: number[], beat: number}} Tune its notes are semitones above the C over middle C */

const VOLUME = 0.16;
const SCALE = [0, 2, 4, 5, 7, 9, 11, 12];
const SAD = { notes: [7, 6, 5, -2], beat: 0.2 };
/** @type {Record<string, Tune>} */
const TUNES = {
  step: { notes: [7, 12], beat: 0.06 },
  right: { notes: [12, 16, 19], beat: 0.08 },
  star: { notes: [12, 16, 19, 24, 28], beat: 0.07 },
  wrong: { notes: [7, 7], beat: 0.13 }, // a knock, not a buzzer
  wipe: SAD,
  out: SAD,
  goal: { notes: [0, 0, 0, 7, 4, 7, 12, 12], beat: 0.12 },
  win: { notes: [0, 4, 7, 12, 7, 12, 16, 19], beat: 0.13 },
};

/** @type {AudioContext | undefined} */
let context;

// A browser keeps a page silent until it has been touched.
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => sounds.value && awake(), true);

function awake() {
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
  return context;
}

/**
 * @param {Api.View} game
 * @param {Api.View} previous
 * @param {import("./cheers.js").Cheer[]} cheers
 */
export function playSounds(game, previous, cheers) {
  /** @param {string[]} kinds */
  const firstOf = (kinds) => kinds.filter((kind) => cheers.some((cheer) => cheer.kind === kind)).slice(0, 1);
  const ending = firstOf(["win", "goal", "wipe", "out"]);
  const hops =
    ending[0] === "wipe" ? 0 : Math.max(0, ...game.players.map((_, player) => hopsOf(game, previous, player)));
  const opening = game.table.change === "answer" ? ["wrong"] : firstOf(["star", "right"]);
  const hopping = { notes: SCALE.slice(0, hops), beat: HOP_MS / 1000 };
  play([...opening.map((name) => TUNES[name]), hopping, ...ending.map((name) => TUNES[name])]);
}

/** @param {"step" | "wrong"} name */
export const playTune = (name) => play([TUNES[name]]);

/** @param {Tune[]} tunes */
function play(tunes) {
  if (!sounds.value || navigator.userActivation?.hasBeenActive === false) return;
  const audio = awake();
  let time = audio.currentTime;
  for (const { notes, beat } of tunes) {
    for (const semitones of notes) {
      time += beat;
      const tone = new OscillatorNode(audio, { type: "triangle", frequency: 523.25 * 2 ** (semitones / 12) });
      const loudness = new GainNode(audio, { gain: 0 });
      loudness.gain.setTargetAtTime(VOLUME, time, 0.004).setTargetAtTime(0, time + 0.04, 0.05);
      tone.connect(loudness).connect(audio.destination);
      tone.start(time);
      tone.stop(time + 0.4);
    }
  }
}
