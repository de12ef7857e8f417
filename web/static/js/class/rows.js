// A table of children. Each row's controls stay in place while it changes, so that the teacher can type on.

import { ANIMALS } from "../animals.js";
import { answerTo } from "../confirm.js";
import { el, fill, redraw } from "../dom.js";
import { LEVEL_NAMES } from "../levels.js";
import { msg } from "../messages.js";
import { pawn } from "../players.js";

/**
 * @typedef {object} Actions
 * @property {(child: Api.SavedChild, change: Api.ChildChange) => void} change
 * @property {(child: Api.SavedChild) => void} remove
 * @property {Record<string, string>} languages each one's own name, by its code
 */

/**
 * Returns the function that draws a list of children in the element.
 * @param {HTMLElement} element
 * @param {Actions} actions
 */
export function childrenTable(element, actions) {
  /** @type {ReturnType<typeof row>[]} */
  let rows = [];
  const headings = [msg("Animal"), msg("Name"), msg("Level"), msg("Language")];
  const head = el("tr", ...headings.map((text) => el("th", { scope: "col" }, text)), el("td"));
  /** @param {Api.SavedChild[]} children */
  return (children) => {
    const ids = children.map(({ id }) => id);
    redraw(element, ids, () => {
      rows = children.map((child) => row(child, actions));
      return (
        rows.length > 0 && el("table.children", el("thead", head), el("tbody", ...rows.map((each) => each.element)))
      );
    });
    for (const [at, child] of children.entries()) rows[at].show(child, children);
  };
}

/** @param {Api.SavedChild} child @param {Actions} actions */
function row(child, { change, remove, languages }) {
  /** @type {Api.SavedChild[]} */
  let others = [];
  /** @param {Record<string, string>} choices */
  const options = (choices) => Object.entries(choices).map(([value, label]) => new Option(label, value));
  const animal = el("button.quiet.animal", {
    type: "button",
    onclick: async () => {
      const chosen = await chooseAnimal(child, others);
      if (chosen) change(child, { pawn: Number(chosen) });
    },
  });
  const name = el("input", {
    dir: "auto",
    spellcheck: "false",
    onchange: ({ target }) => change(child, { name: target.value }),
  });
  const level = el(
    "select",
    { onchange: ({ target }) => change(child, { level: target.value }) },
    options(LEVEL_NAMES),
  );
  const language = el(
    "select",
    { onchange: ({ target }) => change(child, { language: target.value || null }) },
    options({ "": msg("The device’s"), ...languages }),
  );
  const results = el("a.button.small", { href: `/results/child/${child.id}` }, msg("Results"));
  const deleting = el("button.small.danger", { type: "button", onclick: () => remove(child) }, msg("Delete"));
  const cells = [animal, name, level, language, el(".row", results, deleting)].map((control) => el("td", control));
  /** @type {Api.SavedChild | null} */
  let shown = null;
  return {
    element: el("tr", cells),
    /** @type {(latest: Api.SavedChild, all: Api.SavedChild[]) => void} */
    show(latest, all) {
      // A name that is being typed is left alone, unless it has itself just been saved.
      if (name !== document.activeElement || latest.name !== shown?.name) name.value = latest.name;
      [child, shown, others] = [latest, latest, all];
      level.value = child.level;
      language.value = child.language ?? "";
      fill(animal, child.pawn === null ? "?" : pawn(child.pawn));
      const named = { name: child.name };
      animal.ariaLabel = msg("Animal of {name}", named);
      name.ariaLabel = msg("Name of {name}", named);
      level.ariaLabel = msg("Level of {name}", named);
      language.ariaLabel = msg("Language of {name}", named);
      results.ariaLabel = msg("Results of {name}", named);
      deleting.ariaLabel = msg("Delete {name}", named);
    },
  };
}

/**
 * Resolves to the animal's number as text, or to "".
 * @type {(child: Api.SavedChild, others: Api.SavedChild[]) => Promise<string>}
 */
function chooseAnimal(child, others) {
  const heading = msg("Animal of {name}", { name: child.name });
  const classmates = others.filter(({ enrolment }) => enrolment === "listed");
  const buttons = ANIMALS.map(({ name: label }, value) => {
    const owner = classmates.find((other) => other.pawn === value)?.name;
    const chosen = value === child.pawn;
    const title = owner ? msg("{animal}: {name}", { animal: label, name: owner }) : label;
    const state = { "aria-pressed": String(chosen), autofocus: chosen, class: owner && !chosen && "taken" };
    return el("button.animal", { value, title, "aria-label": title, ...state }, pawn(value));
  });
  const hint =
    classmates.length > 1 && el("p.hint", msg("A faded animal is a classmate’s. Choosing it swaps the two."));
  const form = el("form", { method: "dialog" }, el(".animals", buttons), el("footer", el("button", msg("Cancel"))));
  return answerTo(el("dialog.asking", { "aria-label": heading }, el("h2", heading), hint, form));
}
