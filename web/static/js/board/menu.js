// Undo, Pause and the Menu, and the dialogs that the Menu leads to.

import { $, el } from "../dom.js";
import { msg } from "../messages.js";
import { button, keyName, present } from "./buttons.js";
import { controls } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { redraw } from "./regions.js";
import { table } from "./table.js";

/** @param {Api.View} game */
export function drawToolbar(game) {
  const { undo, pause, menu } = controls(game);
  redraw($("#toolbar"), present([undo, pause, menu]), (controls) => controls.map(button));
}

/** @param {string[]} ids */
function list(...ids) {
  const all = controls(table.state);
  const choices = present(ids.map((id) => all[id])).map((control) => {
    const run = () => {
      closeDialog();
      control.run();
    };
    return button({ ...control, run });
  });
  return el("div.menu", choices);
}

export function openMenu() {
  const content = list(
    "think",
    "everyone",
    "rules",
    "players",
    "another",
    "ending",
    "screen",
    "settings",
    "seat",
    "quit",
  );
  openDialog({
    title: msg("Menu"),
    content,
    buttons: $("#pages", document, HTMLTemplateElement)?.content.cloneNode(true),
  });
}

export function openSettings() {
  const content = list("sounds", "caller", "chances", "picture", "lock", "theme", "phone", "camera", "keys");
  openDialog({ title: msg("Settings"), content });
}

export function openEnding() {
  const hint = table.state.hiding
    ? msg("Show the answer first to finish.")
    : msg("Undo takes back any change to the game, even a new one.");
  openDialog({ title: msg("End or start again"), content: [list("last", "finish", "restart"), el("p.hint", hint)] });
}

export function openKeys() {
  const rows = [
    ["1 – 6", msg("Type a throw. The last digit plays it.")],
    ["0 – 9", msg("Type an answer, then Enter.")],
    ["Backspace", msg("Rub out a digit.")],
    ["Escape", msg("Drop what is typed, or a doubtful throw.")],
    ["Space", msg("Show the answer, accept, hold or place. So do Enter, → and Page Down.")],
    ["U", msg("Undo. So do ← and Page Up.")],
    ["T", msg("Enter a throw by tapping its faces.")],
    ["C", msg("Correct the last throw.")],
    ["P", msg("Pause, for practice throws.")],
    ["M", msg("The menu. Other keys are shown on their buttons.")],
  ].map(([key, does]) => [el("dt", el("kbd", keyName(key))), el("dd", does)]);
  openDialog({ title: msg("Keys"), content: el("dl.keys", rows) });
}
