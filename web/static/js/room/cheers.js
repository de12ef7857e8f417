// The class's goal, and the cheers for reaching it and for each win: words along the top, and confetti.

import { $, el, fill, redraw } from "../dom.js";
import { listed, msg, plural } from "../messages.js";
import { colour } from "../players.js";
import { cardOf } from "./cards.js";
import { crown, star } from "./marks.js";

const SHOWN_MS = 5000;
const CONFETTI = 24;
const MOST_NAMED = 3;
/** @type {import("../dom.js").Children[]} cheers take turns along the top */
const waiting = [];

/** @param {Api.Goal | null} goal */
export function drawGoal(goal) {
  $("#goal").hidden = !goal;
  if (!goal) return;
  const { stars, of } = goal;
  const label = msg("The class has {stars} of {goal} stars", { stars, goal: of });
  redraw($("#goal"), goal, () => [
    star(),
    el("b", stars),
    el("i.bar", { role: "img", "aria-label": label, style: { "--share": stars / of, "--from": (stars - 1) / of } }),
    el("b", of),
  ]);
}

/**
 * @param {Api.RoomView} room
 * @param {Api.RoomView} before
 */
export function celebrate(room, before) {
  const goal = before.class === room.class && before.goal;
  if (goal && goal.stars < goal.of && room.goal && room.goal.stars >= goal.of) {
    const words = plural("{count} star for the class!", "{count} stars for the class!", goal.of);
    cheer([star(), words], $("#floor"), star);
  }
  for (const { id, name, race } of room.tables) {
    const was = before.tables.find((table) => table.id === id)?.race;
    if (!race?.over || was?.id !== race.id || was.over) continue;
    const winners = race.players.filter(({ won }) => won).map(({ name }) => room.short_names[name]);
    if (race.players.length > 1) cheer([crown(), whoWon(winners, name)], cardOf(id));
    else cheer([msg("Well played, {name}!", { name: room.short_names[race.players[0].name] })], cardOf(id));
  }
}

/** @type {(winners: string[], table: string) => string} */
function whoWon(winners, table) {
  if (winners.length === 1) return msg("{name} wins at {table}!", { name: winners[0], table });
  if (winners.length <= MOST_NAMED) return msg("{names} win at {table}!", { names: listed(winners), table });
  return plural("{count} player wins at {table}!", "{count} players win at {table}!", winners.length, { table });
}

/**
 * @param {import("../dom.js").Children} words
 * @param {HTMLElement | undefined} over
 * @param {() => SVGElement} [shape] what falls, if not paper
 */
function cheer(words, over, shape) {
  if (waiting.push(words) === 1) showNext();
  const pieces = Array.from({ length: CONFETTI }, (_, index) =>
    el("i", { style: { ...colour(index), "--x": Math.random(), "--late": Math.random() } }, shape?.()),
  );
  const confetti = el(".confetti", { "data-overlay": true, "aria-hidden": true }, pieces);
  over?.append(confetti);
  setTimeout(() => confetti.remove(), SHOWN_MS);
}

function showNext() {
  fill($("#cheer"), waiting[0]);
  $("#open").classList.toggle("cheering", waiting.length > 0);
  if (!waiting.length) return;
  setTimeout(() => {
    waiting.shift();
    showNext();
  }, SHOWN_MS / Math.min(2, waiting.length));
}
