// Six faces to tap, and the dialog in which a throw's dice are set with them or with the digit keys.

import { $, el, fill } from "../dom.js";
import { die } from "../dice.js";
import { openDialog } from "./dialog.js";
import { toast } from "./toast.js";

export const faces = (onTap) =>
  el(
    "div.faces",
    { role: "group", "aria-label": "Faces" },
    [1, 2, 3, 4, 5, 6].map((value) =>
      el("button.bare", { type: "button", onclick: (event) => onTap(value, event) }, die(value)),
    ),
  );

/** The top row's digits need Shift on some keyboards, so their place counts as well as their character. */
export function digitOf({ key, code, ctrlKey, metaKey, altKey }) {
  const digit = /^\d$/.test(key) ? key : /^Digit(\d)$/.exec(code)?.[1];
  return digit && !(ctrlKey || metaKey || altKey) ? Number(digit) : null;
}

/** `onChange(values, tapped)` follows each face that is set. A die that is not set yet is null. */
export function openDiceDialog({ title, hint, values: first, cursor = 0, onChange, below, buttons }) {
  const values = [...first];
  const slots = el("div.slots", { role: "group", "aria-label": "The throw" });

  function point(index) {
    const hadFocus = slots.contains(document.activeElement);
    cursor = (index + values.length) % values.length;
    const slot = (value, index) => {
      const label = `Die ${index + 1}: ${value ?? "not set"}`;
      const attributes = { type: "button", "aria-label": label, "aria-current": index === cursor };
      return el("button.bare", { ...attributes, onclick: () => point(index) }, die(value));
    };
    fill(slots, values.map(slot));
    if (hadFocus) $("[aria-current]", slots).focus();
  }

  function set(value, tapped) {
    values[cursor] = value;
    point(values.includes(null) ? values.indexOf(null) : cursor + (tapped ? 0 : 1));
    onChange([...values], tapped);
  }

  function onkeydown(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1, Backspace: -1 }[event.key];
    const digit = digitOf(event);
    if (step) point(cursor + step);
    if (digit === null || event.repeat) return;
    if (digit < 1 || digit > 6) return toast(`A die shows 1 to 6, not ${digit}.`);
    set(digit, false);
    $("#dialog[open] [autofocus]")?.focus(); // so that Enter confirms, even after a click on a die
  }

  point(cursor);
  const content = [slots, el("p.hint", hint), faces((value) => set(value, true)), below];
  openDialog({ title, look: "pad", content, buttons, close: "Cancel", onkeydown });
}
