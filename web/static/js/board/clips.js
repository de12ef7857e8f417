// Saves what the camera has just seen, so that a misread throw can be looked into.

import { post } from "../api.js";
import { confirmed } from "../confirm.js";
import { el } from "../dom.js";
import { unlocked } from "../lock.js";
import { msg, msgParts } from "../messages.js";
import { openDialog } from "./dialog.js";
import { isLaptops, role } from "./table.js";

/** @param {Api.View} view */
export const canSaveClip = ({ table }) => role === "host" && isLaptops && ["live", "demo"].includes(table.camera.state);

export async function saveClip() {
  const warning = msg("This saves 20 seconds of the camera’s picture on this computer. Children may be in view.");
  if (!((await unlocked()) && (await confirmed(msg("Save this throw as a clip?"), warning, msg("Save it"))))) return;
  await post("/api/clips", {}).then(showSaved, (error) =>
    openDialog({ title: msg("The clip was not saved"), content: el("p", error.message) }),
  );
}

/** @param {Api.SavedClip} clip */
function showSaved({ path, command }) {
  const replay = msgParts("To see why it was read as it was, run: {command}", { command: el("code", command) });
  openDialog({
    title: msg("The clip is saved"),
    content: [el("p", msg("Saved as {path}", { path })), el("p.hint", replay)],
  });
}
