// Undo, Pause and the Menu, which holds every other control, and the list of keys.

import { $, el } from "../dom.js";
import { button } from "./buttons.js";
import { controls } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { redraw } from "./regions.js";
import { isTeacher, layout, mayPlay, table } from "./table.js";

const SECTIONS = {
  "This turn": ["enter", "correct", "redo", "fix", "skip", "pass", "clip"],
  "This game": ["rules", "players", "last", "finish", "restart", "another"],
  "On or off": ["think", "chances", "sounds", "caller", "picture", "lock"],
  "This device": ["screen", "theme", "phone", "camera", "keys", "quit"],
};
const KEYS = [
  ["1 – 6", "Type a throw. The last digit plays it."],
  ["0 – 9", "Type an answer, then Enter."],
  ["Backspace", "Rub out a digit."],
  ["Escape", "Drop what is typed, or a doubtful throw."],
  ["Space", "Show the answer, accept, hold or place. So do Enter, → and Page Down."],
  ["U", "Undo. So do ← and Page Up."],
  ["P", "Pause, for practice throws."],
  ["M", "The menu. Other keys are shown on their buttons."],
];

export const keyedControls = (state) => ({
  ...controls(state),
  menu: { id: "menu", label: "Menu", key: "M", run: openMenu },
  ...(mayPlay && layout !== "device" && { keys: { id: "keys", label: "Keys", key: "?", run: openKeys } }),
});

export function drawToolbar(state) {
  const { undo, pause, menu } = keyedControls(state);
  const buttons = [undo, pause, menu].filter(Boolean);
  redraw($("#toolbar"), buttons, () => buttons.map(button));
}

function openMenu() {
  const all = keyedControls(table.state);
  const choice = (control) => button({ ...control, run: () => (closeDialog(), control.run()) });
  const section = ([title, ids]) => {
    const present = ids.map((id) => all[id]).filter(Boolean);
    return present.length > 0 && el("section", el("h3", title), present.map(choice));
  };
  const hint =
    isTeacher &&
    table.state.id &&
    el(
      "p.hint",
      table.state.hiding
        ? "Show the answer first to skip or finish."
        : "Undo takes back any change to the game, even a new one.",
    );
  const content = [el("div.menu", Object.entries(SECTIONS).map(section)), hint];
  openDialog({ title: "Menu", look: "wide", content, buttons: $("#pages")?.content.cloneNode(true) });
}

function openKeys() {
  const rows = KEYS.map(([key, does]) => [el("dt", el("kbd", key)), el("dd", does)]);
  openDialog({ title: "Keys", content: el("dl.keys", rows) });
}

$("#welcome button").addEventListener("click", openMenu);
