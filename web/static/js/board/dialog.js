// The one dialog. Opening another replaces it.

import { $, el, fill } from "../dom.js";

const dialog = $("#dialog");

export const isDialogOpen = () => Boolean($("dialog[open]"));
export const closeDialog = () => dialog.close();

export function openDialog({ title, look = "", content, buttons = [], close = "Close", onkeydown = null }) {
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

/** Closes the dialog if the request works. If not, the dialog stays to say why. */
export async function closeAfter(request) {
  const title = $("h2", dialog);
  if ((await request) && title.isConnected) closeDialog();
}
