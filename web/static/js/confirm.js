// Dialogs that ask one thing.

import { el, fill } from "./dom.js";
import { msg } from "./messages.js";

/**
 * Shows the dialog, and removes it when it closes. Resolves to its `returnValue`.
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>}
 */
export function answerTo(dialog) {
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

/**
 * Asks before something that cannot be undone. Resolves to whether `action` was pressed. Enter and Escape decline.
 * @param {string} question
 * @param {string} detail
 * @param {string} action
 */
export async function confirmed(question, detail, action) {
  const buttons = [el("button", { autofocus: true }, msg("Cancel")), el("button.danger", { value: "yes" }, action)];
  const dialog = el(
    "dialog.asking",
    { role: "alertdialog", "aria-label": question },
    el("h2", question),
    el("p", detail),
    el("form", { method: "dialog" }, el("footer", buttons)),
  );
  return (await answerTo(dialog)) === "yes";
}

/**
 * A dialog with a form. It stays open and shows why if `submit` is refused, or if `submit` resolves to false.
 * Resolves to whether it was submitted.
 * @param {string} heading
 * @param {import("./dom.js").Child} fields
 * @param {string} action
 * @param {() => unknown} submit
 */
export async function submitted(heading, fields, action, submit) {
  const problem = el("p.error", { role: "alert" });
  const button = el("button.primary", action);
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    button.disabled = true;
    try {
      fill(problem);
      if ((await submit()) !== false) dialog.close("yes");
    } catch (error) {
      fill(problem, /** @type {Error} */ (error).message);
    }
    button.disabled = false;
  }
  const cancel = el("button", { type: "button", onclick: () => dialog.close() }, msg("Cancel"));
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog.asking",
    { "aria-label": heading },
    el("h2", heading),
    el("form.stack", { onsubmit, autocomplete: "off" }, fields, problem, el("footer", cancel, button)),
  );
  return (await answerTo(dialog)) === "yes";
}
