// How to join: the button that lets devices in, then the address and its QR code.

import { get } from "../api.js";
import { $, el, fill } from "../dom.js";
import { exposure, letIn, noDeviceAdvice, QUIET_SECONDS } from "../network.js";

const POLL_MS = 2000;
const panel = $("#joining");
let timer = null;
let shownSince = 0;
let choice = 0; // which of this computer's networks
let drawn = "";

export function showJoining(shown) {
  panel.hidden = !shown;
  if (shown && !timer) {
    [timer, shownSince] = [setInterval(refresh, POLL_MS), performance.now()];
    refresh();
  } else if (!shown) {
    [timer, drawn] = [clearInterval(timer), ""];
    fill($("#address"));
  }
}

// The page's own notice says when the server is away.
const refresh = () => get("/api/network").then(draw, () => {});

function draw(network) {
  const waited = Math.min(network.seconds, (performance.now() - shownSince) / 1000);
  const isQuiet = network.devices === 0 && waited >= QUIET_SECONDS;
  const picture = JSON.stringify([network.lan, network.join, isQuiet, choice]);
  if (picture === drawn || panel.hidden) return;
  drawn = picture;
  fill($("#address"));
  fill(panel, network.lan ? address(network.join, isQuiet) : invitation());
}

function invitation() {
  const problem = el("p.error", { role: "alert" });
  const onclick = () => letIn(true).then(draw, (error) => fill(problem, error.message));
  const button = el("button.primary", { type: "button", onclick }, "Let other devices in");
  return [el("h2", "The groups’ devices need to reach this computer"), button, problem, exposure()];
}

function address(networks, isQuiet) {
  if (!networks.length) return el("p.notice", "This computer is not on a network. Join the same Wi-Fi as the groups.");
  const { url, qr } = networks[choice % networks.length];
  const short = url.replace("http://", "");
  fill($("#address"), `Go to ${short}`);
  const onclick = () => (choice++, refresh());
  return [
    el("h2", "Go to the address above, or scan this"),
    el("img", { src: qr, alt: `The QR code of ${short}` }),
    isQuiet ? noDeviceAdvice() : el("h2", "Then type your code"),
    networks.length > 1 && el("button.small", { type: "button", onclick }, "Try another network"),
  ];
}
