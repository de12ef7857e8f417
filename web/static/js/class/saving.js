// Saves a list of names as a class, asking about any name that may be a child who is already known.

import { post } from "../api.js";
import { confirmed, submitted } from "../confirm.js";
import { el } from "../dom.js";
import { msg, msgParts, plural } from "../messages.js";

/** @type {(name: string, names: string[]) => Promise<Api.ListChanges>} */
export const changesTo = (name, names) => post("/api/classes/compare", { name, names });

/**
 * Resolves to each name's child, or null for a new child. It resolves to null itself if it is cancelled.
 * @param {Api.UnclearName[]} unclear
 */
export async function whoIsWho(unclear) {
  /** @type {Record<string, string | null>} */
  const same = {};
  if (!unclear.length) return same;
  const rows = unclear.map(({ name, id, was, enrolment }) => {
    /** @param {string | null} answer */
    const radio = (answer) =>
      el("input", { type: "radio", name: id, required: true, onchange: () => (same[name] = answer) });
    const names = { name: el("b", el("bdi", name)), was: el("b", el("bdi", was)) };
    const question =
      enrolment === "guest"
        ? msgParts("Is {name} the {was} who has played as a guest?", names)
        : msgParts("Is {name} the {was} from before?", names);
    const yes = radio(id);
    const answers = el(
      ".row",
      el("label.check", yes, msg("Yes")),
      el("label.check", radio(null), msg("No, another child")),
    );
    return { yes, element: el("fieldset", el("legend", question), answers) };
  });
  const onclick = () => {
    for (const { yes } of rows) yes.click();
  };
  const fields = [
    el("p.hint", msg("The same child keeps their animal, level and results.")),
    rows.length > 1 && el("button.small", { type: "button", onclick }, msg("Yes to all")),
    rows.map(({ element }) => element),
  ];
  return (await submitted(msg("Who is who?"), fields, msg("Save"), () => true)) ? same : null;
}

/**
 * Resolves to all the classes, or to null if it is cancelled.
 * @param {string} name
 * @param {string[]} names
 * @param {object} [more] other fields of the class
 * @returns {Promise<Api.SavedClasses | null>}
 */
export async function saveList(name, names, more) {
  const same = await whoIsWho((await changesTo(name, names)).unclear);
  return same && post("/api/classes", { name, names, same, ...more });
}

/** As the server tidies a class's name. @param {string} name */
const tidied = (name) => name.replace(/\s+/g, " ").trim().normalize();

/**
 * Asks what to call the class. Resolves to that name with all the classes, or to null.
 * @param {Api.SavedClass[]} classes those that there are
 * @param {string} heading
 * @param {import("../dom.js").Child} fields more of the form
 * @param {() => Promise<{names: string[]}>} contents the names, with any teams and groups
 */
export async function saveAsClass(classes, heading, fields, contents) {
  const input = el("input", { dir: "auto", required: true, placeholder: "4B" });
  let saved = /** @type {{name: string, school: Api.SavedClasses} | null} */ (null);
  await submitted(heading, [el("label.field", msg("Name of the class"), input), fields], msg("Save"), async () => {
    const [name, { names, ...more }] = [tidied(input.value), await contents()];
    const replace = classes.some((each) => each.name === name);
    const detail = plural("Its list becomes this {count} name.", "Its list becomes these {count} names.", names.length);
    if (replace && !(await confirmed(msg("Replace {name}?", { name }), detail, msg("Replace")))) return false;
    const school = await saveList(name, names, { ...more, replace });
    const isNew = school?.classes.find((each) => !classes.some((old) => old.name === each.name));
    saved = school && { name: replace ? name : (isNew?.name ?? name), school };
    return saved !== null;
  });
  return saved;
}
