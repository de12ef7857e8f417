// Letting other devices in: what it exposes, and what to try when none gets through.

import { post } from "./api.js";
import { el } from "./dom.js";

/** How long to wait for a first device before giving advice. */
export const QUIET_SECONDS = 45;

export const letIn = (lan) => post("/api/network", { lan });

export const exposure = () => [
  el(
    "p",
    "Anyone on this network will be able to see the names and scores on this computer’s board, and anyone with a group’s code can play at its table. Most of that is sent unencrypted.",
  ),
  el("p", "Camera pictures, history, classes and reports stay on this computer. If a firewall asks, choose Allow."),
];

export const noDeviceAdvice = () =>
  el(
    "div.notice",
    { role: "status" },
    el("b", "No device has got through yet."),
    " The network may be keeping devices apart.",
    el(
      "ul",
      el("li", "Put them all on the same Wi-Fi, and not a guest one."),
      el("li", "Allow Dice Companion or Python in the firewall, and turn off any VPN."),
      el("li", "Or connect them all to a phone’s or this computer’s hotspot."),
    ),
  );
