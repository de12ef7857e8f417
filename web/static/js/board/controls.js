// The controls that are there in every game, for the toolbar, the menu, the remote and the keys alike.

import { $ } from "../dom.js";
import { isSpeaking, toggleSpeech } from "./speech.js";
import { openLesson } from "./lesson_menu.js";
import { correct, tapInThrow, throwsOnShow } from "./edit.js";
import { openPairing } from "./pairing.js";
import { toggleFullScreen } from "./screen.js";
import { act, gameJustLeft, mayPlay, resume, role, setSwitch } from "./table.js";

const undo = () => (gameJustLeft() ? resume(gameJustLeft()) : act({ undo: true }));

/** Those that this device may use, by id, in the form that `button` takes. */
export function controls(state) {
  const toggle = (name) => ({ pressed: Boolean(state.table[name]), run: () => setSwitch(name, !state.table[name]) });
  const anyone = {
    caller: { label: "Caller", key: "S", pressed: isSpeaking(), run: toggleSpeech },
    theme: { label: "Light or dark", key: "D", run: () => $("[data-theme-switch]").click() },
    screen: { label: "Full screen", key: "F", run: toggleFullScreen },
  };
  const players = {
    enter: { label: "Enter dice", key: "T", run: tapInThrow },
    correct: {
      label: "Correct",
      key: "C",
      disabled: !state.table.doubt && !throwsOnShow(state).length,
      run: () => correct(),
    },
    undo: { label: "Undo", key: "U", disabled: !state.can_undo && !gameJustLeft(), run: undo },
    redo: { label: "Redo", key: "Y", disabled: !state.can_redo, run: () => act({ redo: true }) },
    pause: { label: "Pause", key: "P", ...toggle("paused") },
    think: { label: "Think first", key: "Q", ...toggle("think_first") },
    lesson: { label: "Lesson", key: "L", run: openLesson },
  };
  const host = {
    picture: { label: "Hide the camera picture", key: "V", ...toggle("camera_hidden") },
    phone: { label: "Use a phone as a remote…", run: openPairing },
  };
  const allowed = { ...anyone, ...(mayPlay && state.id && players), ...(role === "host" && host) };
  return Object.fromEntries(Object.entries(allowed).map(([id, control]) => [id, { id, ...control }]));
}
