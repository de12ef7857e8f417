// A game's rules in a dialog, and "show me", which plays its example on the board.

import { get } from "../api.js";
import { el } from "../dom.js";
import { button } from "./buttons.js";
import { closeAfter, openDialog } from "./dialog.js";
import { command, isLaptops, mayPlay, role, table, tableId } from "./table.js";
import { toast } from "./toast.js";

const THROW_MS = 2500; // to take a throw in
const LETTER_MS = 50; // and to read about it
let timer = null;
let timed = null; // the moment that the timer is for

export async function openRules() {
  const { game, title, options, players } = table.state;
  const query = new URLSearchParams({ options: JSON.stringify(options), players: players.length });
  const rules = await get(`/api/rules/${game}?${query}`).catch((error) => toast(error.message));
  if (!rules) return;
  const showMe = {
    label: "Show me",
    primary: true,
    run: () => closeAfter(command({ show_me: { game, options } }, null)),
  };
  openDialog({
    title: `How to play ${title}`,
    look: "rules",
    content: [
      el(
        "ol",
        rules.how_to_play.map((step) => el("li", step)),
      ),
      el("p.notice", rules.example),
    ],
    buttons: [
      role === "host" &&
        el("a.button", { href: `/rules/${game}?${query}${isLaptops ? "" : `&table=${tableId}`}` }, "All the rules"),
      mayPlay && button(showMe),
    ],
  });
}

/** Plays each throw of the example after a while, and leaves the last one up. */
export function playExample({ table: { example, moment } }) {
  if (moment === timed) return;
  timed = moment;
  clearTimeout(timer);
  const setsThePace = role === (isLaptops ? "host" : "group");
  if (!example || example.step >= example.steps || !setsThePace) return;
  timer = setTimeout(() => command({ forward: true }), THROW_MS + LETTER_MS * example.text.length);
}
