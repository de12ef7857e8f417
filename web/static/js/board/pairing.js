// Lets other devices in, and pairs a phone by QR code.

import { del, get, post } from "../api.js";
import { el } from "../dom.js";
import { msg, msgParts, plural } from "../messages.js";
import { exposure, letIn, noDeviceAdvice, otherName, QUIET_SECONDS } from "../network.js";
import { button } from "./buttons.js";
import { openDialog } from "./dialog.js";
import { complain } from "./toast.js";

/** @typedef {Required<Api.PairingStatus>} Status as the host is told it */

const TITLE = msg("Use a phone as a remote");
const POLL_MS = 1000;

/** @type {(sentence: string, buttons?: import("../dom.js").Child) => void} */
const tell = (sentence, buttons) => openDialog({ title: TITLE, content: el("p", sentence), buttons });

export function openPairing() {
  offerCode().catch((error) => tell(error.message));
}

async function offerCode() {
  /** @type {Status} */
  const status = await get("/api/pairing");
  if (status.lan) {
    /** @type {[Api.PairingOffer, Api.NetworkStatus]} */
    const [offer, network] = await Promise.all([post("/api/pairing"), get("/api/network")]);
    return showCode([offer, ...offer.others], 0, status, network);
  }
  const allow = {
    label: msg("Let other devices in"),
    primary: true,
    run: () => letIn(true).then(openPairing, complain),
  };
  openDialog({ title: TITLE, content: exposure(), buttons: button(allow) });
}

/** @type {(codes: Api.QrLink[], index: number, status: Status, network: Api.NetworkStatus) => void} */
function showCode(codes, index, status, network) {
  const address = el("b", new URL(codes[index].url).origin);
  const code = el("img", { src: codes[index].qr, alt: msg("The QR code that pairs a phone") });
  const words = el(
    "div",
    el("p", msg("Join the same Wi-Fi as this computer, and scan the code with the phone’s camera.")),
    el("p", msg("It works once, for the first phone to scan it.")),
    el("p.hint", msgParts("Any other device can watch the scores at {address}", { address })),
    otherName(network, openPairing),
  );
  const another = {
    label: msg("Try another network"),
    run: () => showCode(codes, (index + 1) % codes.length, status, network),
  };
  const shutOut = () => letIn(false).then(() => tell(msg("Dice Companion is open only to this computer.")), complain);
  openDialog({
    title: TITLE,
    content: el("div.pairing", code, words),
    buttons: [
      codes.length > 1 && button(another),
      unpairing(status),
      button({ label: msg("Shut devices out"), run: shutOut }),
    ],
  });
  awaitPhone(code, status);
  setTimeout(async () => {
    const later = code.closest("dialog[open]") && (await get("/api/network").catch(() => null));
    if (later?.devices === 0) words.replaceChildren(noDeviceAdvice());
  }, QUIET_SECONDS * 1000);
}

/** @type {(code: Element, before: Status) => Promise<void>} */
async function awaitPhone(code, before) {
  await new Promise((done) => setTimeout(done, POLL_MS));
  if (!code.closest("dialog[open]")) return;
  /** @type {Status} */
  const status = await get("/api/pairing").catch(() => ({ offering: true }));
  if (status.offering || !code.closest("dialog[open]")) return awaitPhone(code, before);
  const isPaired = status.remotes > before.remotes;
  const words = isPaired ? msg("A phone is paired. If it is not yours, unpair it.") : msg("That code has run out.");
  tell(words, [unpairing(status), button({ label: msg("New code"), run: openPairing })]);
}

/** @param {Status} status */
function unpairing({ remotes }) {
  const run = () => del("/api/pairing").then(() => tell(msg("No phone is paired now.")), complain);
  return remotes > 0 && button({ label: plural("Unpair {count} phone", "Unpair {count} phones", remotes), run });
}
