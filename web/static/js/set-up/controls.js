// A form control for each kind of option that a game can declare.

import { el } from "../dom.js";

const FEW = 8; // a range this short is picked from a list rather than typed

/** The option with its label and meaning. `set` is called with each new value. */
export function optionRow(option, value, set) {
  const id = `option-${option.name}`;
  const meaning = el("span.hint", { id: `${id}-meaning` }, option.meaning);
  if (option.kind === "choice") {
    const radios = option.choices.map((choice) => {
      const radio = { type: "radio", name: id, checked: choice.value === value, "data-option": option.name };
      return el("label.check", el("input", { ...radio, onchange: () => set(choice.value) }), choice.meaning);
    });
    return el("fieldset", el("legend", option.label, " ", meaning), radios);
  }
  const attributes = { id, "aria-describedby": meaning.id };
  const input = control(option, value, option.default ?? "none", attributes, set);
  return el(`.option.${option.kind}`, el("label", { for: id }, option.label), input, meaning);
}

/** One player's own value. It is empty while they take `shared`, which is everyone's. */
export function ownControl(option, player, value, shared, set) {
  const attributes = { "aria-label": `${option.label} for ${player}`, "data-player": player };
  return control(option, value ?? "", shared, attributes, set);
}

export function inWords(option, value) {
  if (option.kind === "switch") return value ? "yes" : "no";
  return option.choices?.find((choice) => choice.value === value).meaning ?? String(value ?? "none");
}

function control(option, value, ifEmpty, attributes, set) {
  const own = "data-player" in attributes;
  attributes = { ...attributes, "data-option": option.name };
  if (option.kind === "switch" && !own) {
    const onchange = ({ target }) => set(target.checked);
    return el("input", { ...attributes, type: "checkbox", role: "switch", checked: value, onchange });
  }
  const few = fewValues(option);
  if (few) {
    const values = own || option.default === null ? ["", ...few] : few;
    const empty = own ? "as above" : "none";
    const choices = values.map((each) => el("option", { selected: each === value }, each === "" ? empty : inWords(option, each)));
    return el("select", { ...attributes, onchange: ({ target }) => set(values[target.selectedIndex]) }, choices);
  }
  // Plain text, because a number field would silently drop "1,250" instead of letting the server read or explain it.
  const inputmode = option.kind === "number" && "numeric";
  return el("input", { ...attributes, value, inputmode, placeholder: ifEmpty, oninput: ({ target }) => set(target.value) });
}

function fewValues({ kind, choices, least, most }) {
  if (kind === "switch") return [true, false];
  if (kind === "choice") return choices.map((choice) => choice.value);
  return most - least < FEW ? Array.from({ length: most - least + 1 }, (_, more) => least + more) : null;
}
