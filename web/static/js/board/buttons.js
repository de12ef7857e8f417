// Buttons that count a double tap once.

import { el } from "../dom.js";

const DOUBLE_TAP_MS = 350;
let pressedAt = -Infinity;

/** The server answers faster than a finger bounces, so a second tap would carry a moment that is up to date. */
export function isSecondTap({ timeStamp }) {
  if (timeStamp - pressedAt < DOUBLE_TAP_MS) return true;
  pressedAt = timeStamp;
  return false;
}

/** For a button that may be tapped twice running, but whose second tap must not land on what takes its place. */
export function noteTap({ timeStamp }) {
  pressedAt = timeStamp;
}

/** `id` lets the keyboard's focus find the button again after a redraw. */
export function button({ id, label, note, key, run, primary, pressed, disabled }) {
  return el(
    primary ? "button.primary" : "button",
    {
      type: "button",
      "data-control": id,
      "aria-pressed": pressed === undefined ? null : String(pressed),
      "aria-keyshortcuts": key,
      disabled,
      onclick: (event) => (event.detail && isSecondTap(event)) || run(),
    },
    el("span", label, note && el("small", note)),
    key && el("kbd", { "aria-hidden": true }, key),
  );
}
