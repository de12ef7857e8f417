// How a lane shows a player's progress: a bar, a road or counters, and a note such as the chance of winning.

import { $, $$, el } from "../../dom.js";
import { chances } from "../switches.js";
import { icon, isStill, name, ordinal, pawnOf, percent, piece } from "../widgets.js";

const MOST_COUNTERS_DRAWN = 40;
const FEW = 3; // a contest among more is too large to draw whole, so the lanes give each throw

/** `share` of the lane is filled, growing `from` what it was. A roomy lane has a `middle` and a `note`; others, `brief`. */
export function progressOf(player, { game, before }) {
  const share = game.shares[player];
  return { share, from: before?.shares[player] ?? share, ...detailsOf(player, game) };
}

function detailsOf(player, game) {
  const road = piece(game, "roads")?.roads[player];
  if (road) {
    const arrived = road.arrived && `${ordinal(road.arrived)} there`;
    const middle = el("span.road", el("span.traveller", pawnOf(game, player)), icon("flag"));
    return { middle, note: [arrived ? `${arrived}: ` : "to ", name(road.place)], brief: arrived };
  }
  const middle = piece(game, "counters") ? counters(game.scores[player]) : bar(game);
  if (game.chances && chances.value && !game.over) {
    return { middle, note: `${percent(game.chances[player], 1)} to win`, brief: percent(game.chances[player]) };
  }
  if (game.over || game.out.includes(player)) return { middle };
  const own = game.view.find((piece) => piece.kind === "fact" && piece.player === player);
  if (own) return { middle, note: `avoid ${own.value}`, brief: `not ${own.value}` };
  const thrown = game.players.length > FEW && piece(game, "contest")?.throws.find((entry) => entry.player === player);
  if (!thrown) return { middle };
  const value = () => el(thrown.best ? "mark" : "span", thrown.value);
  return { middle, note: ["threw ", value()], brief: value() };
}

function bar(game) {
  const goal = piece(game, "bars")?.goal;
  return el("span.bar", el("span.rail", el("span.filled")), goal && icon("flag"));
}

const counters = (held) =>
  el(
    "span.counters",
    Array.from({ length: Math.min(held, MOST_COUNTERS_DRAWN) }, () => el("span", icon("coin"))),
  );

/** The winner's new counters fly over from the lanes that lost them. */
export function flyCounters({ game, before }, lanes) {
  const moved = piece(game, "counters")?.moved ?? [];
  if (!before || isStill() || !moved.length || game.scores[moved[0].to] <= before.scores[moved[0].to]) return;
  const lane = (player) => $(`[data-player="${player}"]`, lanes);
  const won = $$(".counters > span", lane(moved[0].to));
  moved
    .flatMap(({ from, count }) => Array(count).fill(from))
    .forEach((loser, index) => {
      const counter = won.pop();
      if (!counter) return;
      const start = ($(".counters > :last-child", lane(loser)) ?? lane(loser)).getBoundingClientRect();
      const end = counter.getBoundingClientRect();
      counter.animate(
        { translate: [`${start.left - end.left}px ${start.top - end.top}px`, "0 0"], scale: [1, 1.9, 1] },
        { duration: 900, delay: 250 + index * 90, easing: "ease-in-out", fill: "backwards" },
      );
    });
}
