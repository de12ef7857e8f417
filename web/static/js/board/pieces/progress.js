// How a lane shows a player's progress: a bar, a road or counters, and a note such as the chance of winning.

import { $, $$, el } from "../../dom.js";
import { msg, msgParts } from "../../messages.js";
import { chances } from "../switches.js";
import { icon, isStill, name, pawnOf, percent, piece } from "../widgets.js";
import { repeated } from "./pictures.js";

/** @import { Child } from "../../dom.js" */
/** @import { Scene } from "../game_view.js" */

const MOST_COUNTERS_DRAWN = 40;
const FEW = 3; // a contest among more is too large to draw whole, so the lanes give each throw

/**
 * `share` of the lane is filled, growing `from` what it was. A roomy lane has a `middle` and a `note`; others, `brief`.
 * @param {number} player
 * @param {Scene} scene
 */
export function progressOf(player, { game, before }) {
  const share = game.shares[player];
  const details = detailsOf(player, game);
  const crown = game.winners.includes(player) && !game.alone && { note: icon("crown"), brief: icon("crown") };
  return { share, from: before?.shares[player] ?? share, ...details, ...crown };
}

/** @type {(player: number, game: Api.View) => {middle: Child, note?: Child, brief?: Child}} */
function detailsOf(player, game) {
  const road = piece(game, "roads")?.roads[player];
  if (road) {
    const middle = el("span.road", el("span.traveller", pawnOf(game, player)), icon("flag"));
    const place = name(road.place);
    if (road.arrived) return { middle, note: msgParts("reached {place}", { place }), brief: icon("flag") };
    return { middle, note: msgParts("to {place}", { place }) };
  }
  const middle = piece(game, "counters") ? counters(game.scores[player]) : bar(game);
  if (game.over || game.out.includes(player)) return { middle };
  if (game.chances && chances.value) {
    const chance = game.chances[player];
    return { middle, note: msg("{percent} to win", { percent: percent(chance, 1) }), brief: percent(chance) };
  }
  const own = game.view.find((each) => each.kind === "fact" && each.player === player);
  if (own?.kind === "fact") {
    return {
      middle,
      note: msg("avoid {number}", { number: own.value }),
      brief: msg("not {number}", { number: own.value }),
    };
  }
  const thrown = game.players.length > FEW && piece(game, "contest")?.throws.find((entry) => entry.player === player);
  if (!thrown) return { middle };
  const value = el(thrown.best ? "mark" : "span", thrown.value);
  return { middle, note: msgParts("threw {value}", { value }), brief: thrown.best && icon("crown") };
}

/** @param {Api.View} game */
const bar = (game) =>
  el("span.bar", el("span.rail", el("span.filled")), Boolean(piece(game, "bars")?.goal) && icon("flag"));

/** @param {number} held */
const counters = (held) =>
  el(
    "span.counters",
    repeated(Math.min(held, MOST_COUNTERS_DRAWN), () => el("span", icon("coin"))),
  );

/**
 * The winner's new counters fly over from the lanes that lost them.
 * @type {(scene: Scene, lanes: HTMLElement) => void}
 */
export function flyCounters({ game, before }, lanes) {
  const moved = piece(game, "counters")?.moved ?? [];
  const winner = moved[0]?.to ?? null;
  if (!before || isStill() || winner === null || game.scores[winner] <= before.scores[winner]) return;
  /** @param {number} player */
  const lane = (player) => $(`[data-player="${player}"]`, lanes);
  const won = $$(".counters > span", lane(winner));
  for (const [index, loser] of moved.flatMap(({ from, count }) => repeated(count, () => from)).entries()) {
    const counter = won.pop();
    if (!counter) return;
    const start = ($(".counters > :last-child", lane(loser)) ?? lane(loser)).getBoundingClientRect();
    const end = counter.getBoundingClientRect();
    counter.animate(
      { translate: [`${start.left - end.left}px ${start.top - end.top}px`, "0 0"], scale: [1, 1.9, 1] },
      { duration: 900, delay: 250 + index * 90, easing: "ease-in-out", fill: "backwards" },
    );
  }
}
