// Stops Dice Companion from the page, since there may be no terminal.

import { follow, post } from "./api.js";
import { answerTo, confirmed } from "./confirm.js";
import { el } from "./dom.js";
import { msg } from "./messages.js";

export async function quit() {
  const detail = msg("Every game is saved, and carries on when you start it again.");
  if (!(await confirmed(msg("Quit Dice Companion?"), detail, msg("Quit")))) return;
  await post("/api/quit").then(
    () =>
      tell(
        msg("Dice Companion has stopped"),
        msg("You can close this tab. To play again, start Dice Companion as you did before."),
      ),
    (error) =>
      tell(
        msg("Dice Companion did not answer"),
        error.status ? error.message : msg("It seems to have stopped already."),
      ),
  );
}

/**
 * Until Dice Companion has gone and been started again.
 * @param {string} heading
 * @param {string} words
 */
async function tell(heading, words) {
  const dialog = el("dialog", { role: "alertdialog", "aria-label": heading }, el("h2", heading), el("p", words));
  let hasGone = false;
  const stopFollowing = follow(
    () => hasGone && dialog.close(),
    (inTouch) => (hasGone ||= !inTouch),
  );
  // A hidden tab follows nothing, so it would not see the server go.
  document.addEventListener("visibilitychange", () => (hasGone = true), { once: true });
  await answerTo(dialog);
  stopFollowing();
}
