// The one dialog. Opening another replaces it.

import { $, el, fill } from "../dom.js";
import { msg } from "../messages.js";

/** @typedef {import("../dom.js").Child} Child */

const dialog = $("#dialog", document, HTMLDialogElement);

export const isDialogOpen = () => Boolean($("dialog[open]"));
export const closeDialog = () => dialog.close();

/**
 * @param {object} parts
 * @param {Child} parts.title
 * @param {Child} parts.content
 * @param {Child} [parts.buttons]
 * @param {string} [parts.look]
 * @param {string} [parts.close] the label of the button that closes it
 * @param {((event: KeyboardEvent) => void) | null} [parts.onkeydown]
 */
export function openDialog({ title, look = "", content, buttons = [], close = msg("Close"), onkeydown = null }) {
  dialog.className = look;
  dialog.onkeydown = onkeydown;
  fill(
    dialog,
    el("h2", { id: "dialog-title" }, title),
    content,
    el("p.error", { role: "alert" }),
    el("footer", el("button", { type: "button", onclick: closeDialog }, close), buttons),
  );
  if (!dialog.open) dialog.showModal();
  ($("[autofocus]:not(:disabled)", dialog) ?? $("button:not(:disabled), a", dialog)).focus();
}

/**
 * Closes the dialog if the request works. If not, the dialog stays to say why.
 * @param {Promise<unknown>} request
 */
export async function closeAfter(request) {
  const title = $("h2", dialog);
  if ((await request) && title.isConnected) closeDialog();
}
