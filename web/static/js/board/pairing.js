// Lets other devices in, and pairs a phone by QR code.

import { del, get, post } from "../api.js";
import { count, el } from "../dom.js";
import { exposure, letIn, noDeviceAdvice, QUIET_SECONDS } from "../network.js";
import { button } from "./buttons.js";
import { openDialog } from "./dialog.js";
import { toast } from "./toast.js";

const TITLE = "Use a phone as a remote";
const POLL_MS = 1000;

export async function openPairing() {
  try {
    const status = await get("/api/pairing");
    if (!status.lan) return askToLetIn();
    const offer = await post("/api/pairing");
    showCode([offer, ...offer.others], 0, status);
  } catch (error) {
    openDialog({ title: TITLE, content: el("p", error.message) });
  }
}

function askToLetIn() {
  const run = () => letIn(true).then(openPairing, (error) => toast(error.message));
  openDialog({
    title: TITLE,
    content: exposure(),
    buttons: [button({ label: "Let other devices in", primary: true, run })],
  });
}

function showCode(codes, index, status) {
  const address = new URL(codes[index].url).origin;
  const code = el("img", { src: codes[index].qr, alt: "The QR code that pairs a phone" });
  const words = el(
    "div",
    el("p", "Join the same Wi-Fi as this computer, and scan the code with the phone’s camera."),
    el("p", "It works once, for the first phone to scan it."),
    el("p.hint", "Any other device can watch the scores at ", el("b", address)),
  );
  const another = { label: "Try another network", run: () => showCode(codes, (index + 1) % codes.length, status) };
  openDialog({
    title: TITLE,
    content: el("div.pairing", code, words),
    buttons: [codes.length > 1 && button(another), unpairing(status), shuttingOut()],
  });
  awaitPhone(code, status);
  setTimeout(async () => {
    const network = code.closest("dialog[open]") && (await get("/api/network").catch(() => null));
    if (network?.devices === 0) words.replaceChildren(noDeviceAdvice());
  }, QUIET_SECONDS * 1000);
}

async function awaitPhone(code, before) {
  await new Promise((done) => setTimeout(done, POLL_MS));
  if (!code.closest("dialog[open]")) return;
  const status = await get("/api/pairing").catch(() => ({ offering: true }));
  if (status.offering || !code.closest("dialog[open]")) return awaitPhone(code, before);
  const paired = status.remotes > before.remotes;
  const words = paired ? "A phone is paired. If it is not yours, unpair it." : "That code has run out.";
  const buttons = [unpairing(status), button({ label: "New code", run: openPairing })];
  openDialog({ title: TITLE, content: el("p", words), buttons });
}

function shuttingOut() {
  const done = () => openDialog({ title: TITLE, content: el("p", "Dice Companion is open only to this computer.") });
  return button({ label: "Shut devices out", run: () => letIn(false).then(done, (error) => toast(error.message)) });
}

function unpairing({ remotes }) {
  const done = () => openDialog({ title: TITLE, content: el("p", "No phone is paired now.") });
  const run = () => del("/api/pairing").then(done, (error) => toast(error.message));
  return remotes > 0 && button({ label: `Unpair ${count(remotes, "phone")}`, run });
}
