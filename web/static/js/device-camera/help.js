// What to do when this page may not use a camera: browsers allow one only on a secure page.

import { answerTo } from "../confirm.js";
import { el } from "../dom.js";
import { msg } from "../messages.js";

/** Returns a sentence when there is no secure page to go to. */
export function offerSecurePage() {
  const address = document.body.dataset.secureUrl;
  if (isSecureContext || !address)
    return msg("This browser cannot use a camera on this page. You can still tap in the dice.");
  const heading = msg("One step before the camera");
  const alt = msg("The warning page. First press Advanced, then the link that begins with Proceed.");
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog.certificate-help",
    { "aria-label": heading, onkeydown: (event) => event.stopPropagation() },
    el("h2", heading),
    el(
      "p",
      msg(
        "Your browser will warn that the next page is not private, because it comes from your teacher’s computer and not from the internet: choose Advanced (or Show Details), then Proceed (or Visit this website).",
      ),
    ),
    el("img", { src: "/static/img/certificate-warning.svg", alt, width: 520, height: 230 }),
    el("p.hint", msg("Then press the camera button again. No way past the warning? Go back, and tap in the dice.")),
    el(
      "footer",
      el("button", { type: "button", onclick: () => dialog.close() }, msg("Not now")),
      el("a.button.primary", { href: address, autofocus: true }, msg("Continue")),
    ),
  );
  answerTo(dialog);
  return "";
}
