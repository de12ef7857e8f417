// Letting other devices in: what it exposes, and what to try when none gets through.

import { post } from "./api.js";
import { submitted } from "./confirm.js";
import { el } from "./dom.js";
import { msg } from "./messages.js";

/** How long to wait for a first device before giving advice. */
export const QUIET_SECONDS = 45;

/** @type {(lan: boolean) => Promise<Api.NetworkStatus>} */
export const letIn = (lan) => post("/api/network", { lan });

/** Show it before the button: a firewall's refusal cannot be undone without an administrator. */
export const exposure = () => [
  el(
    "p",
    msg(
      "Anyone on this network will be able to see the names and scores on this computer’s board, and anyone with a group’s code can play at its table. Most of that is sent unencrypted.",
    ),
  ),
  el("p", msg("Camera pictures, history, classes and reports stay on this computer.")),
  el(
    "p",
    navigator.userAgent.includes("Windows")
      ? msg(
          "The Windows firewall must allow this once, which takes an administrator. If you are not one, ask your technician first.",
        )
      : msg("If a firewall asks, choose Allow."),
  ),
];

export const noDeviceAdvice = () =>
  el(
    "div.notice",
    { role: "status" },
    el("b", msg("No device has got through yet.")),
    " ",
    msg("The network may be keeping devices apart."),
    el(
      "ul",
      el("li", msg("Put them all on the same Wi-Fi, and not a guest one.")),
      el("li", msg("Allow Dice Companion or Python in the firewall, and turn off any VPN.")),
      el("li", msg("Or connect them all to a phone’s or this computer’s hotspot.")),
    ),
  );

/**
 * A button that asks for a host name, for schools whose filter blocks bare addresses.
 * @param {Pick<Api.NetworkStatus, "name">} network
 * @param {(network: Api.NetworkStatus) => void} onChange
 */
export function otherName({ name }, onChange) {
  const label = msg("Use a name in place of the address");
  function onclick() {
    const input = el("input", { value: name, autofocus: true, spellcheck: "false", autocapitalize: "off" });
    const hint = msg(
      "If a web filter blocks the address, ask your technician for this computer’s name on the network. Leave it empty to use the address.",
    );
    const fields = [el("p", hint), el("label.field", msg("This computer’s name"), input)];
    submitted(label, fields, msg("Save"), () => post("/api/network", { name: input.value }).then(onChange));
  }
  return el("button.small.quiet", { type: "button", onclick }, label);
}
