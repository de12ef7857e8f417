// A button, drawn from a plain description that the keys can use too.

import { el } from "../dom.js";
import { msg } from "../messages.js";
import { icon } from "./widgets.js";

/**
 * @typedef {object} Control
 * @property {import("../dom.js").Child} label
 * @property {() => unknown} run
 * @property {string} [id] lets the keyboard's focus find the button again after a redraw
 * @property {string | false} [note]
 * @property {string} [key]
 * @property {import("./widgets.js").Icon} [picture]
 * @property {boolean} [primary]
 * @property {boolean} [pressed]
 * @property {boolean} [disabled]
 */

/** @type {Record<string, string>} */
const KEY_NAMES = { Space: msg("Space"), Enter: msg("Enter"), Escape: msg("Esc"), Backspace: "⌫" };

/** @param {string} key as `KeyboardEvent.key` has it, but "Space" for the space bar */
export const keyName = (key) => KEY_NAMES[key] ?? key;

/** @param {Control} control */
export function button({ id, label, note, key, picture, run, primary, pressed, disabled }) {
  const state = { disabled, "aria-pressed": pressed === undefined ? null : String(pressed) };
  return el(
    primary ? "button.primary" : "button",
    { type: "button", "data-control": id, "aria-keyshortcuts": key, ...state, onclick: () => run() },
    picture && icon(picture),
    el("span", label, note && el("small", note)),
    key && el("kbd", { "aria-hidden": true }, keyName(key)),
  );
}

/**
 * A button that shows only a picture. Its label is for a screen reader and a tooltip.
 * @param {import("./widgets.js").Icon} picture
 * @param {string} label
 * @param {() => unknown} run
 */
export const pictureButton = (picture, label, run, look = "") =>
  el(
    "button.picture",
    { type: "button", class: look, "data-control": picture, "aria-label": label, title: label, onclick: () => run() },
    icon(picture),
  );

/**
 * Leaves out the controls that are not on offer.
 * @template T
 * @param {(T | false | null | undefined | "" | 0)[]} items
 */
export const present = (items) => /** @type {T[]} */ (items.filter(Boolean));
