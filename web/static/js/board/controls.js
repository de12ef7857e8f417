// The controls that are there in every game, for the toolbar, the menu and the keys alike.

import { $ } from "../dom.js";
import { childLock, locked } from "../lock.js";
import { msg } from "../messages.js";
import { chooseGame } from "./another_game.js";
import { showDeviceCamera } from "./camera_status.js";
import { correct, mayCorrect, tapInThrow } from "./edit.js";
import { openRules } from "./example.js";
import { openEnding, openKeys, openMenu, openSettings } from "./menu.js";
import { openPairing } from "./pairing.js";
import { openPlayers } from "./player_dialogs.js";
import { toggleFullScreen } from "./screen.js";
import { giveSeatBack, openSeats } from "./seats.js";
import { toggleCaller } from "./speech.js";
import { caller, chances, sounds, toggle } from "./switches.js";
import { act, command, isLaptops, isTeacher, layout, may, mayPlay, role } from "./table.js";

/** @typedef {import("./buttons.js").Control} Control */

/**
 * Those that this page has now, by id.
 * @param {Api.View} game
 * @returns {Record<string, Control | undefined>}
 */
export function controls(game) {
  const { paused, think_first, camera_hidden, mode } = game.table;
  const hasGame = Boolean(game.id) && mode !== "lab";
  const runsTable = mayPlay && role !== "seat";
  const [teaches, isLaptop] = [isTeacher && hasGame, role === "host" && isLaptops];
  /** @param {object} body */
  const sending = (body) => () => command(body, null);
  /** @param {{value: boolean}} setting */
  const switching = (setting) => ({ pressed: setting.value, run: () => toggle(setting) });

  /** @type {Record<string, Control | false>} */
  const all = {
    undo: runsTable &&
      hasGame && { label: msg("Undo"), key: "U", disabled: !may("undo"), run: () => command({ undo: true }) },
    pause: teaches && { label: msg("Pause"), key: "P", pressed: paused, run: sending({ paused: !paused }) },
    menu: { label: msg("Menu"), key: "M", run: openMenu },

    redo: may("redo") && { label: msg("Redo"), key: "Y", run: () => command({ redo: true }) },
    enter: runsTable && { label: msg("Enter dice"), key: "T", run: tapInThrow },
    correct: hasGame && mayCorrect(game) && { label: msg("Correct the throw"), key: "C", run: correct },

    rules: hasGame && { label: msg("How to play"), key: "I", run: openRules },
    players: hasGame && runsTable && { label: msg("Players…"), run: openPlayers },
    ending: teaches && { label: msg("End or start again…"), run: locked(openEnding) },
    another: teaches && { label: msg("Another game…"), run: chooseGame },
    think: teaches && {
      label: msg("Think first"),
      key: "Q",
      pressed: Boolean(think_first),
      run: locked(sending({ think_first: !think_first })),
    },
    everyone: isLaptop &&
      hasGame &&
      !game.demo && { label: msg("Everyone answers…"), key: "E", run: locked(openSeats) },
    screen: document.fullscreenEnabled && { label: msg("Full screen"), key: "F", run: toggleFullScreen },
    settings: { label: msg("Settings…"), run: openSettings },
    seat: role === "seat" && { label: msg("This is not me: give the seat back"), run: giveSeatBack },
    quit: role === "host" && { label: msg("Quit"), run: locked(async () => (await import("../quit.js")).quit()) },

    last: {
      label: msg("Call the last round"),
      disabled: !may("last_round"),
      run: () => act({ last_round: true }, null),
    },
    finish: { label: msg("Finish now"), disabled: !may("finish"), run: () => act({ finish: true }, null) },
    restart: { label: msg("Start this game again"), disabled: !may("restart"), run: sending({ restart: true }) },

    sounds: { label: msg("Sounds"), key: "W", ...switching(sounds) },
    caller: { label: msg("Caller"), key: "S", pressed: caller.value, run: toggleCaller },
    chances: { label: msg("Chances"), key: "O", ...switching(chances) },
    picture: Boolean($("#picture")) && {
      label: msg("Hide the camera picture"),
      key: "V",
      pressed: camera_hidden,
      run: sending({ camera_hidden: !camera_hidden }),
    },
    lock: role === "host" && {
      label: msg("Child lock"),
      pressed: childLock.value,
      run: locked(() => toggle(childLock)),
    },
    theme: { label: msg("Light or dark"), key: "D", run: () => $("[data-theme-switch]").click() },
    phone: isLaptop && { label: msg("Use a phone as a remote…"), run: locked(openPairing) },
    camera: isLaptop && { label: msg("Use this browser’s camera"), run: locked(showDeviceCamera) },
    keys: runsTable && layout !== "device" && { label: msg("Keys"), key: "?", run: openKeys },
  };
  return Object.fromEntries(
    Object.entries(all).flatMap(([id, control]) => (control ? [[id, { id, ...control }]] : [])),
  );
}
