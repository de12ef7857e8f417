// A game's rules in a dialog, and "Show me", which plays its example on the board.

import { get } from "../api.js";
import { el } from "../dom.js";
import { msg } from "../messages.js";
import { button } from "./buttons.js";
import { closeAfter, openDialog } from "./dialog.js";
import { command, isLaptops, may, role, table, tableId } from "./table.js";
import { complain } from "./toast.js";

const THROW_MS = 2500; // to take a throw in
const LETTER_MS = 50; // and to read about it
let timer = 0;
let timedMoment = -1;

export async function openRules() {
  const { game, title, options, players } = table.state;
  const query = new URLSearchParams({ options: JSON.stringify(options), players: String(players.length) });
  /** @type {{how_to_play: string[], example: string} | void} */
  const rules = await get(`/api/rules/${game}?${query}`).catch(complain);
  if (!rules) return;
  const showMe = () => closeAfter(command({ show_me: { game, options } }, null));
  const href = `/rules/${game}?${query}${isLaptops ? "" : `&table=${tableId}`}`;
  openDialog({
    title: msg("How to play {game}", { game: title }),
    look: "rules",
    content: [
      el(
        "ol",
        rules.how_to_play.map((step) => el("li", step)),
      ),
      el("p.notice", rules.example),
    ],
    buttons: [
      role === "host" && el("a.button", { href }, msg("All the rules")),
      may("show_me") && button({ label: msg("Show me"), picture: "next", primary: true, run: showMe }),
    ],
  });
}

/**
 * Plays each throw of the example after a while, and leaves the last one up.
 * @param {Api.View} game
 */
export function playExample({ table: { example, moment } }) {
  if (moment === timedMoment) return;
  timedMoment = moment;
  clearTimeout(timer);
  const setsThePace = role === (isLaptops ? "host" : "group");
  if (!example || example.step >= example.steps || !setsThePace) return;
  timer = setTimeout(() => command({ forward: true }), THROW_MS + LETTER_MS * example.text.length);
}
