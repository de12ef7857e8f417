// The row of buttons under the board, and the menu and the list of keys that it opens.

import { $, el } from "../dom.js";
import { button } from "./buttons.js";
import { controls } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { redraw } from "./regions.js";
import { mayPlay, role, table } from "./table.js";

const KEYS = {
  Throws: [
    ["1 – 6", "Type a throw; the last digit plays it"],
    ["Backspace", "Rub out a typed die"],
    ["T", "Tap in a throw"],
    ["C", "Correct a die of the last throw"],
    ["A", "Play dice that already lie there"],
    ["Escape", "Drop a typed or doubtful throw"],
    ["U", "Undo"],
    ["Y", "Redo"],
  ],
  Playing: [
    ["Space", "Reveal, accept, hold or place. So do Enter, → and Page Down."],
    ["Page Up", "Undo. So does ←."],
    ["H", "Hold"],
    ["N", "They held: it was the next player’s throw"],
    ["K", "Keep the other pair"],
    ["Arrows", "Move the rectangle"],
    ["R", "Turn the rectangle, or a rematch"],
    ["G", "After a win, another game"],
  ],
  "The lesson": [
    ["P", "Pause, for practice throws"],
    ["Q", "Think first"],
    ["L", "Skip, rename, finish, fix a throw"],
    ["I", "How to play"],
    ["V", "Hide the camera picture"],
    ["S", "The caller"],
    ["D", "Light or dark"],
    ["F", "Full screen"],
    ["M", "Menu"],
  ],
};

export const openers = () => ({
  rules: { id: "rules", label: "How to play", key: "I", run: () => location.assign("/rules") },
  menu: { id: "menu", label: "Menu", key: "M", run: openMenu },
  ...(mayPlay && { keys: { id: "keys", label: "Keys", key: "?", run: openKeys } }),
});

export function drawToolbar(state) {
  const all = { ...controls(state), ...openers() };
  const groups = [
    ["enter", "undo", "redo"],
    ["pause", "think", "lesson"],
    ["screen", "menu", "keys"],
  ];
  const present = groups.map((ids) => ids.map((id) => all[id]).filter(Boolean));
  redraw($("#toolbar"), present, () => present.map((group) => el("div", group.map(button))));
}

function openMenu() {
  const all = { ...controls(table.state), ...openers() };
  const choice = (control) => {
    const run = () => {
      closeDialog();
      control.run();
    };
    return button({ ...control, run });
  };
  const choices = ["rules", "caller", "theme", "picture", "phone"].map((id) => all[id]).filter(Boolean);
  const pages = role === "host" && $("#pages").content.cloneNode(true);
  openDialog({ title: "Menu", content: [el("div.choices", choices.map(choice)), pages] });
}

function openKeys() {
  const section = ([title, keys]) =>
    el(
      "section",
      el("h3", title),
      el(
        "dl",
        keys.map(([key, does]) => [el("dt", el("kbd", key)), el("dd", does)]),
      ),
    );
  openDialog({ title: "Keys", look: "wide", content: el("div.keys", Object.entries(KEYS).map(section)) });
}
