// Saves what the camera has just seen, so that a misread throw can be looked into.

import { post } from "../api.js";
import { confirmed } from "../confirm.js";
import { el } from "../dom.js";
import { unlocked } from "../lock.js";
import { openDialog } from "./dialog.js";
import { isLaptops, role } from "./table.js";

const WARNING = "This saves the last 20 seconds of the camera’s picture on this computer. Children may be in view.";

export const canSaveClip = ({ table }) => role === "host" && isLaptops && ["live", "demo"].includes(table.camera.state);

export async function saveClip() {
  if (!((await unlocked()) && (await confirmed("Save this throw as a clip?", WARNING, "Save it")))) return;
  try {
    const { path, command } = await post("/api/clips", {});
    const content = [
      el("p", `Saved as ${path}`),
      el("p.hint", "To see why it was read as it was, run: ", el("code", command)),
    ];
    openDialog({ title: "The clip is saved", content });
  } catch (error) {
    openDialog({ title: "The clip was not saved", content: el("p", error.message) });
  }
}
