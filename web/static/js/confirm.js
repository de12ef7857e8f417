// Asks before something that cannot be undone.

import { el } from "./dom.js";

/** Resolves to whether the button named `action` was pressed. Enter and Escape both decline. */
export function confirmed(question, detail, action) {
  const buttons = [el("button", { autofocus: true }, "Cancel"), el("button.danger", { value: "yes" }, action)];
  const dialog = el(
    "dialog",
    { role: "alertdialog", "aria-label": question, style: { "overflow-wrap": "anywhere" } },
    el("h2", question),
    el("p", detail),
    el("form", { method: "dialog" }, el("footer", buttons)),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
