// The controls that are there in every game, for the toolbar, the menu and the keys alike.

import { $ } from "../dom.js";
import { childLock, unlocked } from "../lock.js";
import { showDeviceCamera } from "./camera_status.js";
import { canSaveClip, saveClip } from "./clips.js";
import { correct, tapInThrow, throwsOnShow } from "./edit.js";
import { openRules } from "./example.js";
import { chooseGame, chooseThrow } from "./lesson.js";
import { openPairing } from "./pairing.js";
import { openPlayers } from "./player_dialogs.js";
import { toggleFullScreen } from "./screen.js";
import { isSpeaking, toggleSpeech } from "./speech.js";
import { chances, sounds, toggle } from "./switches.js";
import { act, command, isHeld, isLaptops, isTeacher, layout, mayPlay, role } from "./table.js";
import { memberName, shortName } from "./widgets.js";

/** Those that this device may use now, by id, in the form that `button` takes. */
export function controls(state) {
  const playing = mayPlay && state.id;
  const allowed = {
    ...forAnyone(state),
    ...(playing && forPlayers(state)),
    ...(playing && isTeacher && forTheTeacher(state)),
    ...(role === "host" && forTheLaptop(state)),
  };
  return Object.fromEntries(
    Object.entries(allowed).flatMap(([id, control]) => (control ? [[id, { id, ...control }]] : [])),
  );
}

const tableSwitch = (state, name) => ({
  pressed: Boolean(state.table[name]),
  run: () => command({ [name]: !state.table[name] }, null),
});
const pageSwitch = (setting) => ({ pressed: setting.value, run: () => toggle(setting) });

// A skip or a finish would bring every hidden answer out, and would act on a turn that the class has not seen yet.
const isSettled = (state) => state.over || state.hiding;

// A child's Undo must not send a latecomer away again, or bring back the game that the teacher has replaced.
const TEACHERS_OWN = ["start", "join", "leave", "rename", "last_round", "finish"];

export const mayUndo = (state) =>
  state.table.can_undo && (isTeacher || !(isHeld(state) || TEACHERS_OWN.includes(state.table.undoes)));

const forAnyone = (state) => ({
  rules: state.id && { label: "How to play", key: "I", run: openRules },
  sounds: { label: "Sounds", key: "W", ...pageSwitch(sounds) },
  chances: { label: "Chances", key: "O", ...pageSwitch(chances) },
  caller: { label: "Caller", key: "S", pressed: isSpeaking(), run: toggleSpeech },
  theme: { label: "Light or dark", key: "D", run: () => $("[data-theme-switch]").click() },
  screen: document.fullscreenEnabled && { label: "Full screen", key: "F", run: toggleFullScreen },
});

const forPlayers = (state) => ({
  undo: { label: "Undo", key: "U", disabled: !mayUndo(state), run: () => command({ undo: true }) },
  redo: { label: "Redo", key: "Y", disabled: !state.can_redo, run: () => command({ redo: true }) },
  enter: layout !== "device" && { label: "Enter dice", key: "T", run: tapInThrow },
  correct: {
    label: "Correct the last throw",
    key: "C",
    disabled: !state.table.doubt && !throwsOnShow(state).length,
    run: () => correct(),
  },
  players: { label: isTeacher ? "Players…" : "Choose an animal…", run: openPlayers },
  skip: {
    label: state.over ? "Skip a turn" : `Skip ${shortName(state, state.turn)}’s turn`,
    disabled: isSettled(state),
    run: () => act({ skip: true }, state),
  },
  pass: state.teams[state.turn]?.length > 1 && {
    label: `${memberName(state, state.thrower)} is away: next in the team`,
    disabled: isSettled(state),
    run: () => act({ pass_thrower: true }, state),
  },
});

const forTheTeacher = (state) => ({
  pause: { label: "Pause", key: "P", ...tableSwitch(state, "paused") },
  think: { label: "Think first", key: "Q", ...tableSwitch(state, "think_first") },
  fix: { label: "Fix an earlier throw…", disabled: !state.recent.length, run: chooseThrow },
  last: {
    label: "Call the last round",
    disabled: isSettled(state) || state.last_round,
    run: () => act({ last_round: true }, null),
  },
  finish: { label: "Finish now", disabled: isSettled(state), run: () => act({ finish: true }, null) },
  restart: { label: "Start this game again", run: () => command({ restart: true }, null) },
  another: { label: "Another game…", run: chooseGame },
});

const forTheLaptop = (state) => ({
  picture: Boolean($("#picture")) && {
    label: "Hide the camera picture",
    key: "V",
    ...tableSwitch(state, "camera_hidden"),
  },
  lock: { label: "Child lock", pressed: childLock.value, run: async () => (await unlocked()) && toggle(childLock) },
  clip: canSaveClip(state) && { label: "Save this throw as a clip…", run: saveClip },
  phone: isLaptops && { label: "Use a phone as a remote…", run: openPairing },
  camera: isLaptops && state.id && { label: "Use this browser’s camera", run: showDeviceCamera },
  quit: { label: "Quit", run: async () => (await unlocked()) && (await import("../quit.js")).quit() },
});
