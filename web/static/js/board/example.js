// A game's rules in a dialog, and "show me", which plays its example on the board.

import { get } from "../api.js";
import { el } from "../dom.js";
import { button } from "./buttons.js";
import { closeAfter, openDialog } from "./dialog.js";
import { command, mayPlay, role, table } from "./table.js";
import { toast } from "./toast.js";

const THROW_MS = 4000;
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
      role === "host" && el("a.button", { href: `/rules/${game}?${query}` }, "All the rules"),
      mayPlay && button(showMe),
    ],
  });
}

/** Plays each throw of the example after a while, and leaves the last one up. A phone beside the board does not. */
export function playExample({ table: { example, moment, paused } }) {
  if (moment === timed) return;
  timed = moment;
  clearTimeout(timer);
  if (!example || example.step >= example.steps || paused || !["host", "group"].includes(role)) return;
  timer = setTimeout(() => command({ forward: true }), example.step ? THROW_MS : THROW_MS / 2);
}
