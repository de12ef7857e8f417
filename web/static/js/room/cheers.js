// Cheers each win as it happens: its winners along the top, and confetti on its card.

import { $, el, fill } from "../dom.js";
import { colour } from "../players.js";
import { namesAt, shortener } from "./names.js";

const SHOWN_MS = 5000;
const CONFETTI = 24;
const together = new Intl.ListFormat("en-GB");
const waiting = []; // wins take turns along the top

export function cheerNewWins(room, before) {
  for (const { id, name, race } of room.tables) {
    const was = before?.tables.find((table) => table.id === id)?.race;
    if (!race?.over || was?.id !== race.id || was.over) continue;
    const short = shortener(room.tables.flatMap(namesAt));
    const winners = race.players.filter(({ won }) => won).map(({ name }) => short(name));
    const who = winners.length > 3 ? `${winners.length} players` : together.format(winners);
    if (waiting.push(`★ ${who} ${winners.length > 1 ? "win" : "wins"} at ${name}!`) === 1) showNext();
    const confetti = el("div.confetti", { "data-overlay": true }, Array.from({ length: CONFETTI }, confetto));
    $(`[data-table="${id}"]`).append(confetti);
    setTimeout(() => confetti.remove(), SHOWN_MS);
  }
}

function showNext() {
  fill($("#cheer"), waiting[0]);
  if (waiting.length) setTimeout(() => (waiting.shift(), showNext()), SHOWN_MS / Math.min(2, waiting.length));
}

const confetto = (_, index) => el("i", { style: { ...colour(index), "--x": Math.random(), "--late": Math.random() } });
