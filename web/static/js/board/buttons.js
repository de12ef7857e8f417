// Buttons that count a double tap once.

import { el } from "../dom.js";

const DOUBLE_TAP_MS = 350;
let latest = { at: -Infinity, name: null };

/**
 * The server answers faster than a finger bounces, so a second tap would carry a moment that is up to date.
 * Buttons that are tapped in quick succession each give their `name`, so that only a repeat of the same one is dropped.
 */
export function isSecondTap({ timeStamp }, name = null) {
  if (timeStamp - latest.at < DOUBLE_TAP_MS && name === latest.name) return true;
  latest = { at: timeStamp, name };
  return false;
}

/** For a button that may be tapped twice running, but whose second tap must not land on what takes its place. */
export function noteTap({ timeStamp }) {
  latest = { at: timeStamp, name: null };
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
