// The dialogs that take a whole list: a new class, a changed list and a new year. Each resolves to the class to show.

import { post } from "../api.js";
import { submitted } from "../confirm.js";
import { el, fill } from "../dom.js";
import { listed, msg } from "../messages.js";
import { boxOf, namesBox } from "../set-up/names.js";
import { mayDelete } from "./deleting.js";
import { changesTo, saveAsClass, saveList } from "./saving.js";

/**
 * @param {string[]} known names that are children, whatever they look like
 * @param {(names: string[]) => void} [named]
 */
function listField(known, named) {
  /** @type {string[]} */
  let names = [];
  const read = () => box.read().catch(() => {}); // saving reads it again, and shows why that failed
  const box = namesBox({ ...boxOf([]), known }, read, (found) => {
    names = found;
    named?.(names);
  });
  box.input.rows = 6;
  return {
    element: box.element,
    async names() {
      await box.read();
      if (!names.length) throw new Error(msg("No name was found. Type one on each line."));
      return names;
    },
  };
}

/** @param {Api.SavedClasses} school */
export async function newClass({ classes }) {
  const list = listField([]);
  return (await saveAsClass(classes, msg("New class"), list.element, async () => ({ names: await list.names() })))
    ?.name;
}

/** @param {Api.SavedClass} shown */
export async function changeList({ name, names }) {
  const preview = el(".notice", { role: "status" });
  let latest = 0;
  const list = listField(names, async (found) => {
    const mine = ++latest;
    const changes = found.length ? await changesTo(name, found).catch(() => null) : null;
    if (mine !== latest) return;
    const { added = [], leaving = [] } = changes ?? {};
    fill(
      preview,
      added.length > 0 && el("p", msg("Joining: {names}", { names: listed(added) })),
      leaving.length > 0 && el("p", msg("Leaving: {names}", { names: listed(leaving.map((child) => child.name)) })),
    );
  });
  const hint = el("p.hint", msg("Give the whole list as it is now. A child who leaves keeps their results."));
  const save = async () => (await saveList(name, await list.names())) !== null;
  await submitted(msg("A changed list for {name}", { name }), [hint, list.element, preview], msg("Save"), save);
  return name;
}

/** @type {(shown: Api.SavedClass, school: Api.SavedClasses) => Promise<string | undefined>} */
export async function newYear({ name }, { classes, damaged_files }) {
  let [movingUp, deleting] = [true, false];
  /** @type {string | undefined} */
  let show = name;
  const [newName, list] = [el("input", { dir: "auto", required: true }), listField([])];
  const sameChildren = el("label.field", msg("The class’s new name"), newName);
  const newChildren = el(
    ".stack",
    { hidden: true },
    list.element,
    el(
      "label.check",
      el("input", { type: "checkbox", onchange: ({ target }) => (deleting = target.checked) }),
      msg("Delete last year’s children and their answers"),
    ),
  );
  /** @type {(up: boolean, label: string) => HTMLElement} */
  function way(up, label) {
    const onchange = () => {
      movingUp = up;
      [sameChildren.hidden, newName.disabled, newChildren.hidden] = [!up, !up, up];
    };
    return el("label.check", el("input", { type: "radio", name: "way", checked: up, onchange }), label);
  }
  async function begin() {
    const body = movingUp ? { keep_as: newName.value } : { names: await list.names(), delete: deleting };
    const question = msg("Delete last year’s {name}?", { name });
    const detail = msg("The children’s names and all their answers are deleted.");
    if (body.delete && !(await mayDelete(question, detail, damaged_files))) return false;
    /** @type {Api.SavedClasses} */
    const after = await post("/api/classes/new-year", { name, ...body });
    if (movingUp) show = after.classes.find((each) => !classes.some((old) => old.name === each.name))?.name;
  }
  const fields = [
    way(true, msg("The same children move up, and keep their results")),
    way(false, msg("New children come to {name}, and start afresh", { name })),
    sameChildren,
    newChildren,
  ];
  await submitted(msg("Begin a new year"), fields, msg("Begin"), begin);
  return show;
}
