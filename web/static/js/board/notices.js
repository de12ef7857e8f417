// What must not be missed: a lost connection, a disk that cannot be written to, and that a game is not the real one.

import { $, el } from "../dom.js";
import { locked } from "../lock.js";
import { msg } from "../messages.js";
import { chooseGame } from "./another_game.js";
import { button, present } from "./buttons.js";
import { redraw } from "./regions.js";
import { act, command, isTeacher, may, refresh, role, table } from "./table.js";
import { shortName } from "./widgets.js";

/**
 * @typedef {import("./buttons.js").Control | {href: string, label: string}} Choice
 * @typedef {{look: string, words: string[], tag?: string, choices?: (Choice | false)[]}} Notice
 */

/** Games and players for whom the offer to leave was turned down. */
const staying = new Set();

/** @param {Api.View} game */
export function drawNotices(game) {
  const isInTouch = table.connected && !table.stuck;
  const notices = present(isInTouch ? [...faults(game), pretend(game), absent(game), waiting(game)] : [lost()]);
  redraw($("#notices"), notices, (notices) =>
    notices.map(({ look, tag, words, choices = [] }) =>
      el(
        `div.strip.${look}`,
        { role: look === "fault" ? "alert" : "status" },
        el("p", tag && el("b", tag), words.join(" ")),
        present(choices).map((choice) =>
          "href" in choice ? el("a.button.primary", { href: choice.href }, choice.label) : button(choice),
        ),
      ),
    ),
  );
}

/** @returns {Notice} */
function lost() {
  const words = present([
    msg("The board has lost touch with Dice Companion, and keeps trying."),
    role === "host" ? msg("If it was closed, start it again.") : msg("Check the Wi-Fi."),
    table.stuck && msg("Your last tap is kept."),
  ]);
  return { look: "fault", words };
}

/** @type {(game: Api.View) => (Notice | "" | false)[]} */
function faults({ table: { storage, doubt } }) {
  const playOn = { id: "unsaved", label: msg("Play on without saving"), run: () => command({ play_unsaved: true }) };
  const dismiss = { id: "noted", label: msg("OK"), run: () => command({ dismiss: true }) };
  return [
    storage.fault && { look: "fault", words: [storage.fault], choices: [may("play_unsaved") && playOn] },
    isTeacher &&
      storage.notice && { look: "warning", words: [storage.notice], choices: [storage.saving && !doubt && dismiss] },
  ];
}

/** @type {(game: Api.View) => Notice | false} */
function pretend({ demo, table: { camera, example, game_waiting } }) {
  if (example) return { look: "example", tag: msg("Example"), words: [example.text] };
  const choices = [
    isTeacher && { id: "demo", label: msg("Watch another game"), run: chooseGame },
    isTeacher &&
      game_waiting && { id: "back", label: msg("Back to the game"), run: () => command({ demo: false }, null) },
    role === "host" && { href: "/set-up", label: msg("Start a real game") },
    "firstRun" in document.body.dataset && { href: "/welcome", label: msg("Get started") },
  ];
  const words = [camera.state === "demo" ? camera.message : msg("These dice are simulated.")];
  return demo && { look: "demo", tag: msg("Demo"), words, choices };
}

/**
 * A child who is skipped every round would stall some games, and win others without throwing.
 * @type {(game: Api.View) => Notice | false}
 */
function absent(game) {
  const player = game.often_skipped.find((player) => !staying.has(`${game.id} ${player}`));
  if (player === undefined || !may("leave")) return false;
  const name = shortName(game, player);
  const stay = () => {
    staying.add(`${game.id} ${player}`);
    refresh();
  };
  const choices = [
    { id: "leave", label: msg("Let {name} leave", { name }), run: locked(() => act({ leave: player }, null)) },
    { id: "stay", label: msg("Keep playing"), run: stay },
  ];
  return { look: "warning", words: [msg("{name} has been skipped twice running.", { name })], choices };
}

/** @type {(game: Api.View) => Notice | false} */
function waiting({ over, seat, table }) {
  if (seat?.player === null) return { look: "warning", words: [msg("You are not in this game, so just watch.")] };
  const isDone = role === "group" && over && table.winding_up;
  return isDone && { look: "warning", words: [msg("That was your last game. Look at your teacher.")] };
}
