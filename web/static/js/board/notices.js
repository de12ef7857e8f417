// What must not be missed: a lost connection, a disk that cannot be written to, and that the demo is not real.

import { $, el } from "../dom.js";
import { button } from "./buttons.js";
import { chooseGame } from "./lesson_menu.js";
import { redraw } from "./regions.js";
import { command, mayPlay, role, table } from "./table.js";

const LOST = "The board has lost touch with Dice Companion, and keeps trying. If it was closed, start it again.";

export function drawNotices(state) {
  const { storage, camera, doubt } = state.table;
  const demo = state.demo && (camera.state === "demo" ? camera.message : "These dice are simulated.");
  redraw($("#notices"), [table.connected, storage, demo, Boolean(doubt)], () => {
    if (!table.connected) return notice("fault", LOST);
    const playOn = { id: "unsaved", label: "Play on without saving", run: () => command({ play_unsaved: true }) };
    const dismiss = { id: "noted", label: "OK", run: () => command({ dismiss: true }) };
    return [
      storage.fault && notice("fault", storage.fault, mayPlay && button(playOn)),
      storage.notice && notice("warning", storage.notice, mayPlay && storage.saving && !doubt && button(dismiss)),
      demo &&
        notice(
          "demo",
          [el("b", "Demo"), demo],
          mayPlay && button({ id: "demo", label: "Watch another game", run: chooseGame }),
          role === "host" && el("a.button.primary", { href: "/set-up" }, "Start a real game"),
        ),
    ].filter(Boolean);
  });
}

const notice = (look, words, ...buttons) =>
  el(`div.strip.${look}`, { role: look === "demo" ? null : "alert" }, el("p", words), buttons);
