// Six faces to tap, and the dialog in which a throw's dice are set with them or with the digit keys.

import { die } from "../dice.js";
import { $, el } from "../dom.js";
import { msg } from "../messages.js";
import { openDialog } from "./dialog.js";
import { redraw } from "./regions.js";
import { toast } from "./toast.js";
import { whyNoFace } from "./typing.js";

/** @typedef {import("../dom.js").Child} Child */

/** @param {(value: number) => unknown} onTap */
export const faces = (onTap) =>
  el(
    "div.faces",
    { role: "group", "aria-label": msg("Faces") },
    [1, 2, 3, 4, 5, 6].map((value) => el("button.bare", { type: "button", onclick: () => onTap(value) }, die(value))),
  );

/**
 * The top row's digits need Shift on some keyboards, so their place counts as well as their character.
 * @param {KeyboardEvent} event
 */
export function digitOf({ key, code, ctrlKey, metaKey, altKey }) {
  const digit = /^\d$/.test(key) ? key : /^Digit(\d)$/.exec(code)?.[1];
  return digit && !(ctrlKey || metaKey || altKey) ? Number(digit) : null;
}

/**
 * @param {object} parts
 * @param {Child} parts.title
 * @param {Child} parts.hint
 * @param {(number | null)[]} parts.values null for a die that is not set yet
 * @param {(dice: number[] | null, tapped: boolean) => void} parts.onChange follows each face, with the throw if it is whole
 * @param {number} [parts.cursor]
 * @param {Child} [parts.below]
 * @param {Child} [parts.buttons]
 */
export function openDiceDialog({ title, hint, values: first, cursor = 0, onChange, below, buttons }) {
  const values = [...first];
  const slots = el("div.slots", { role: "group", "aria-label": msg("The throw") });

  /** @param {number} place */
  function point(place) {
    cursor = (place + values.length) % values.length;
    redraw(slots, { values, cursor }, ({ values, cursor }) =>
      values.map((value, index) => {
        const place = index + 1;
        const label = value ? msg("Die {place}: {value}", { place, value }) : msg("Die {place}: not set", { place });
        const attributes = { "aria-label": label, "aria-current": index === cursor, "data-control": `slot-${index}` };
        return el("button.bare", { type: "button", ...attributes, onclick: () => point(index) }, die(value));
      }),
    );
  }

  /** @type {(value: number, tapped: boolean) => void} */
  function set(value, tapped) {
    values[cursor] = value;
    const isWhole = !values.includes(null);
    point(isWhole ? cursor + (tapped ? 0 : 1) : values.indexOf(null));
    onChange(isWhole ? values.map(Number) : null, tapped);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1, Backspace: -1 }[event.key];
    const digit = digitOf(event);
    if (step) point(cursor + step);
    if (digit === null || event.repeat) return;
    const refusal = whyNoFace(digit);
    if (refusal) return toast(refusal);
    set(digit, false);
    $("#dialog[open] [autofocus]")?.focus(); // so that Enter confirms, even after a click on a die
  }

  point(cursor);
  const content = [slots, el("p.hint", hint), faces((value) => set(value, true)), below];
  openDialog({ title, look: "pad", content, buttons, close: msg("Cancel"), onkeydown });
}
