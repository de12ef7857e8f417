// What to do when this page may not use a camera: browsers allow one only on a secure page.

import { el } from "../dom.js";

const WARNING =
  "Your browser will warn that the next page is not private, because it comes from your teacher’s computer " +
  "and not from the internet: choose Advanced (or Show Details), then Proceed (or Visit this website).";
const PICTURE = "The warning page. First press Advanced, then the link that begins with Proceed.";
const IMPOSSIBLE = "This browser cannot use a camera on this page. You can still tap in the dice.";

/** Returns a sentence when there is no secure page to go to. */
export function offerSecurePage() {
  const address = document.body.dataset.secureUrl;
  if (isSecureContext || !address) return IMPOSSIBLE;
  const dialog = el(
    "dialog.certificate-help",
    { "aria-label": "One step before the camera", onclose: () => dialog.remove(), onkeydown: (e) => e.stopPropagation() },
    el("h2", "One step before the camera"),
    el("p", WARNING),
    el("img", { src: "/static/img/certificate-warning.svg", alt: PICTURE, width: 520, height: 230 }),
    el("p.hint", "Then press the camera button again. No way past the warning? Go back, and tap in the dice."),
    el(
      "footer",
      el("button", { type: "button", onclick: () => dialog.close() }, "Not now"),
      el("a.button.primary", { href: address, autofocus: true }, "Continue"),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return "";
}
