// How to join: the button that lets devices in, then the address and its QR code.

import { get } from "../api.js";
import { $, el, fill, redraw } from "../dom.js";
import { childLock, unlocked } from "../lock.js";
import { msg } from "../messages.js";
import { exposure, letIn, noDeviceAdvice, otherName, QUIET_SECONDS } from "../network.js";

const POLL_MS = 2000;
const panel = $("#joining");
let timer = 0;
let shownSince = 0;
let choice = 0; // which of this computer's networks

/** @param {boolean} shown */
export function showJoining(shown) {
  panel.hidden = !shown;
  if (shown && !timer) {
    [timer, shownSince] = [setInterval(refresh, POLL_MS), performance.now()];
    refresh();
  } else if (!shown) {
    clearInterval(timer);
    timer = 0;
    showAddress(null);
  }
}

// The page's own notice says when the server is away.
const refresh = () => get("/api/network").then(draw, () => {});

/** @param {Api.NetworkStatus} network */
function draw({ lan, name, join, devices, seconds }) {
  if (!timer) return;
  const isQuiet = devices === 0 && Math.min(seconds, (performance.now() - shownSince) / 1000) >= QUIET_SECONDS;
  const chosen = join.at(choice % join.length);
  showAddress(chosen?.url.replace("http://", "") ?? null);
  redraw(panel, [lan, name, chosen, isQuiet, join.length], () => {
    if (!lan) return invitation();
    if (!chosen) return el("p.notice", msg("This computer is not on a network. Join the same Wi-Fi as the groups."));
    return [
      el("h2", msg("Go to the address above, or scan this")),
      el("img", { src: chosen.qr, alt: msg("The QR code of {address}", { address: chosen.url }) }),
      isQuiet ? noDeviceAdvice() : el("h2", msg("Then type your code")),
      join.length > 1 && el("button.small", { type: "button", onclick: tryAnother }, msg("Try another network")),
      !childLock.value && otherName({ name }, draw),
    ];
  });
}

function tryAnother() {
  choice += 1;
  refresh();
}

/**
 * It takes the heading's place.
 * @param {string | null} address
 */
function showAddress(address) {
  [$("#address").hidden, $("#heading").hidden] = [!address, Boolean(address)];
  $("#address").style.setProperty("--letters", String(address?.length ?? 1));
  fill($("#address"), address && el("span", address));
}

function invitation() {
  const problem = el("p.error", { role: "alert" });
  const onclick = async () => (await unlocked()) && letIn(true).then(draw, (error) => fill(problem, error.message));
  const button = el("button.primary", { type: "button", onclick }, msg("Let other devices in"));
  return [el("h2", msg("The groups’ devices need to reach this computer")), exposure(), button, problem];
}
