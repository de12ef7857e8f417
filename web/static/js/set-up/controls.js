// A form control for each kind of option that a game can declare.

import { el } from "../dom.js";
import { msg } from "../messages.js";

/** @typedef {import("./choice.js").Value} Value */
/** @typedef {(value: Value) => void} Setter */

const FEW = 8; // a range this short is picked from a list rather than typed

/**
 * The option with its label and meaning. `data-field` is the name that the server gives it in a refusal.
 * @type {(option: Api.OptionEntry, value: Value, set: Setter) => HTMLElement}
 */
export function optionRow(option, value, set) {
  const id = `option-${option.name}`;
  const meaning = el("span.hint", { id: `${id}-meaning` }, option.meaning);
  const field = { "data-field": `options.${option.name}` };
  if (option.choices) {
    const radios = option.choices.map((choice) => {
      const radio = { type: "radio", name: id, checked: choice.value === value, onchange: () => set(choice.value) };
      return el("label.check", el("input", { ...field, ...radio }), choice.meaning);
    });
    return el("fieldset", el("legend", option.label, " ", meaning), radios);
  }
  const attributes = { ...field, id, "aria-describedby": meaning.id };
  const ifEmpty = option.default === null ? msg("none") : null;
  const input =
    option.kind === "switch"
      ? el("input", {
          ...attributes,
          type: "checkbox",
          role: "switch",
          checked: value,
          onchange: ({ target }) => set(target.checked),
        })
      : control(option, value, ifEmpty, { ...attributes, placeholder: ifEmpty ?? option.default }, set);
  return el(`.option.${option.kind}`, el("label", { for: id }, option.label), input, meaning);
}

/**
 * One player's own value. It is empty while they take `shared`, which is everyone's.
 * @param {Api.OptionEntry} option
 * @param {{name: string, seat: number}} player
 * @param {Value | undefined} value
 * @param {Value} shared
 * @param {Setter} set
 */
export function ownControl(option, { name, seat }, value, shared, set) {
  const attributes = {
    "aria-label": msg("{option} for {name}", { option: option.label, name }),
    "data-field": `options.${option.name}[${seat}]`,
    placeholder: shared,
  };
  return control(option, value ?? "", msg("as above"), attributes, set);
}

/** @type {(option: Api.OptionEntry, value: Value | Value[]) => string} */
export function inWords(option, value) {
  if (Array.isArray(value)) return msg("each player’s own");
  if (option.kind === "switch") return value ? msg("yes") : msg("no");
  return option.choices?.find((choice) => choice.value === value)?.label ?? String(value ?? msg("none"));
}

/**
 * @param {Api.OptionEntry} option
 * @param {Value} value
 * @param {string | null} ifEmpty what a list calls having no value, if it may have none
 * @param {Record<string, unknown>} attributes
 * @param {Setter} set
 */
function control(option, value, ifEmpty, attributes, set) {
  const few = fewValues(option);
  if (few) {
    const values = ifEmpty ? ["", ...few] : few;
    return el(
      "select",
      { ...attributes, placeholder: null, onchange: ({ target }) => set(values[target.selectedIndex]) },
      values.map((each) => el("option", { selected: each === value }, each === "" ? ifEmpty : inWords(option, each))),
    );
  }
  // Plain text, because a number field would silently drop "1,250" instead of letting the server read or explain it.
  const inputmode = option.kind === "number" && "numeric";
  return el("input", { ...attributes, value, inputmode, oninput: ({ target }) => set(target.value) });
}

/** @type {(option: Api.OptionEntry) => Value[] | null} */
function fewValues({ kind, choices, only, least = 0, most = Infinity }) {
  if (kind === "switch") return [true, false];
  if (only?.length) return only;
  if (choices) return choices.map((choice) => choice.value);
  return most - least < FEW ? Array.from({ length: most - least + 1 }, (_, more) => least + more) : null;
}
