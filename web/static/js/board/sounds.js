// Short sounds for a step, an answer, a wipe-out and a win. They are made here, so there are no files to load.

import { newCelebrations } from "./celebration.js";
import { sounds } from "./switches.js";
import { HOP_MS, hopsOf } from "./widgets.js";

const VOLUME = 0.16;
const SCALE = [0, 2, 4, 5, 7, 9, 11, 12]; // semitones above middle C, as in the tunes
const TUNES = {
  right: { notes: [12, 16, 19], beat: 0.08 },
  wrong: { notes: [7, 7], beat: 0.13 }, // a knock, not a buzzer
  wipe: { notes: [7, 6, 5, -2], beat: 0.2 },
  out: { notes: [7, 6, 5, -2], beat: 0.2 },
  win: { notes: [0, 4, 7, 12, 7, 12, 16, 19], beat: 0.13 },
};

let audio = null;

// A browser keeps a page silent until it has been touched.
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => sounds.value && wake(), true);

function wake() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

export function playSounds(state, previous) {
  if (!previous || !sounds.value || navigator.userActivation?.hasBeenActive === false) return;
  const kinds = newCelebrations(state, previous).map(({ kind }) => kind);
  const ending = ["win", "wipe", "out"].find((kind) => kinds.includes(kind));
  const hops = kinds.includes("wipe")
    ? 0
    : Math.max(...state.players.map((_, player) => hopsOf(state, previous, player)));
  const tunes = [
    state.table.change === "answer" && TUNES.wrong,
    kinds.includes("right") && TUNES.right,
    hops > 0 && { notes: SCALE.slice(0, hops), beat: HOP_MS / 1000 },
    TUNES[ending],
  ].filter(Boolean);
  if (!tunes.length) return;
  wake();
  let time = audio.currentTime;
  for (const { notes, beat } of tunes) for (const note of notes) playNote(note, (time += beat));
}

function playNote(semitones, time) {
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: 523.25 * 2 ** (semitones / 12) });
  const loudness = new GainNode(audio, { gain: 0 });
  loudness.gain.setTargetAtTime(VOLUME, time, 0.004).setTargetAtTime(0, time + 0.04, 0.05);
  tone.connect(loudness).connect(audio.destination);
  tone.start(time);
  tone.stop(time + 0.4);
}
