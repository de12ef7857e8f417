// What must not be missed: a lost connection, a disk that cannot be written to, and that a game is not the real one.

import { $, el } from "../dom.js";
import { button } from "./buttons.js";
import { chooseGame } from "./lesson.js";
import { redraw } from "./regions.js";
import { act, command, isTeacher, mayPlay, refresh, role, table } from "./table.js";
import { shortName } from "./widgets.js";

const staying = new Set(); // games and players for whom the offer to leave was turned down

export function drawNotices(state) {
  const notices = (
    table.connected && !table.stuck ? [...faults(state), pretend(state), absent(state)] : [lost()]
  ).filter(Boolean);
  redraw($("#notices"), notices, () =>
    notices.map(({ look, tag, words, buttons = [] }) =>
      el(
        `div.strip.${look}`,
        { role: look === "fault" ? "alert" : "status" },
        el("p", tag && el("b", tag), words),
        mayPlay &&
          buttons
            .filter(Boolean)
            .map((each) => (each.href ? el("a.button.primary", { href: each.href }, each.label) : button(each))),
      ),
    ),
  );
}

function lost() {
  const advice = role === "host" ? "If it was closed, start it again." : "Check the Wi-Fi.";
  const kept = table.stuck ? " Your last tap is kept." : "";
  return { look: "fault", words: `The board has lost touch with Dice Companion, and keeps trying. ${advice}${kept}` };
}

function faults({ table: { storage, doubt } }) {
  const playOn = { id: "unsaved", label: "Play on without saving", run: () => command({ play_unsaved: true }) };
  const dismiss = { id: "noted", label: "OK", run: () => command({ dismiss: true }) };
  return [
    storage.fault && { look: "fault", words: storage.fault, buttons: [isTeacher && playOn] },
    storage.notice &&
      role !== "group" && { look: "warning", words: storage.notice, buttons: [storage.saving && !doubt && dismiss] },
  ];
}

function pretend({ demo, table: { camera, example } }) {
  if (example) return { look: "example", tag: "Example", words: example.text };
  const buttons = [
    { id: "demo", label: "Watch another game", run: chooseGame },
    role === "host" && { href: "/set-up", label: "Start a real game" },
    "firstRun" in document.body.dataset && { href: "/welcome", label: "Get started" },
  ];
  return (
    demo && {
      look: "demo",
      tag: "Demo",
      words: camera.state === "demo" ? camera.message : "These dice are simulated.",
      buttons,
    }
  );
}

/** A child who is skipped every round would stall some games, and win others without throwing. */
function absent(state) {
  const key = (player) => `${state.id} ${player}`;
  const player = state.often_skipped?.find((player) => !staying.has(key(player)));
  if (player === undefined || !mayPlay || state.over || state.hiding) return null;
  const name = shortName(state, player);
  const buttons = [
    { id: "leave", label: `Let ${name} leave`, run: () => act({ leave: player }, null) },
    { id: "stay", label: "Keep playing", run: () => (staying.add(key(player)), refresh()) },
  ];
  return { look: "warning", words: `${name} has been skipped twice running.`, buttons };
}
