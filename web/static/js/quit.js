// Stops Dice Companion from the page, since there may be no terminal.

import { post } from "./api.js";
import { confirmed } from "./confirm.js";
import { el } from "./dom.js";

export async function quit() {
  const detail = "Every game is saved, and carries on when you start it again.";
  if (!(await confirmed("Quit Dice Companion?", detail, "Quit"))) return;
  try {
    await post("/api/quit");
    tell("Dice Companion has stopped", "You can close this tab. To play again, start Dice Companion as you did before.");
  } catch (error) {
    tell("Dice Companion did not answer", error.status ? error.message : "It seems to have stopped already.");
  }
}

function tell(heading, words) {
  const dialog = el("dialog", { role: "alertdialog", "aria-label": heading }, el("h2", heading), el("p", words));
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}
