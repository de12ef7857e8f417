// A track: out along the top, round the bend, and home along the bottom.

import { $$, el } from "../../dom.js";
import { answer, isAsking, typedChoice } from "../answer.js";
import { mayPlay } from "../table.js";
import { HOP_MS, colourOf, icon, isStill, pawnOf } from "../widgets.js";

const MOST_ON_A_STONE = 4;
// Where each pawn stands by its stone when it has company: across and away in ems, and its size.
const HUDDLES = [
  [[0, 0, 1]],
  [
    [-0.3, 0, 0.74],
    [0.3, 0, 0.74],
  ],
  [
    [-0.3, 0, 0.58],
    [0.3, 0, 0.58],
    [0, 0.46, 0.58],
  ],
  [
    [-0.3, 0, 0.54],
    [0.3, 0, 0.54],
    [-0.3, 0.5, 0.54],
    [0.3, 0.5, 0.54],
  ],
];

export function track({ numbers, positions, steps }, { game, before, asked }) {
  const bend = Math.floor(numbers.length / 2) + 1;
  const spot = (position) => ({
    "--column": position <= bend ? position : 2 * bend - position,
    "--row": position < bend ? 0 : position === bend ? 0.5 : 1,
    "--side": position <= bend ? -1 : 1,
  });
  const made = asked ? [] : steps.map(({ position }) => position);

  function stone(position) {
    const look = position === positions[game.turn] + 1 ? ".needed" : made.includes(position) ? ".made" : "";
    const style = { ...spot(position), "--i": made.indexOf(position) };
    // The pad has these spaces as buttons too, for a keyboard or a screen reader.
    const onclick = mayPlay && asked && ((event) => isAsking() && answer({ space: position }));
    const label = el("span", position ? numbers[position - 1] : "Go");
    return el(`div.stone${position ? look : ".start"}`, { style, "data-position": position, onclick }, label);
  }

  function huddle(position) {
    const inFront = (player) => (player === game.turn ? 2 : player === game.last?.player ? 1 : 0);
    const here = [...positions.keys()].filter(
      (player) => positions[player] === position && !game.left.includes(player),
    );
    const crowded = here.length > MOST_ON_A_STONE;
    const drawn = crowded ? here.toSorted((a, b) => inFront(b) - inFront(a)).slice(0, MOST_ON_A_STONE - 1) : here;
    const stand = (index, player, content) => {
      const [across, away, size] = HUDDLES[Math.min(here.length, MOST_ON_A_STONE) - 1][index];
      const style = { ...spot(position), "--across": across, "--away": away, "--size": size };
      return el("div.standing", { style, "data-player": player, "data-position": position }, content);
    };
    return [
      drawn.map((player, index) => stand(index, player, pawnOf(game, player))),
      crowded &&
        stand(drawn.length, null, el("span.more", { "data-overlay": true }, el("b", `+${here.length - drawn.length}`))),
    ];
  }

  const stones = [0, ...numbers.keys()].map((_, position) => position);
  const element = el(
    mayPlay && asked ? "div.track.asking" : "div.track",
    {
      "aria-hidden": true,
      style: { "--columns": bend + 1, "--hop": `${HOP_MS}ms`, ...colourOf(game, game.last?.player ?? 0) },
    },
    el("div.ribbon"),
    stones.map(stone),
    el("div.home", { style: spot(2 * bend) }, icon("flag")),
    stones.map(huddle),
  );
  if (before && !isStill()) queueMicrotask(() => hop(element, before.scores, positions));
  return element;
}

/** Rings the space whose number has been typed as the answer. */
export function markTypedSpace(game) {
  const typed = isAsking(game) && typedChoice(game)?.value;
  for (const stone of $$(".stone")) stone.classList.toggle("typed", Number(stone.dataset.position) === typed);
}

/** The pawns already stand where they belong, so a hop that is cut short loses nothing. */
function hop(track, from, to) {
  const beside = (stone) => [
    stone.offsetLeft,
    stone.offsetTop + stone.style.getPropertyValue("--side") * stone.offsetHeight,
  ];
  const stones = [...track.querySelectorAll(".stone")].map(beside);
  for (const standing of track.querySelectorAll(".standing[data-player]")) {
    const [start, end] = [from[standing.dataset.player], to[standing.dataset.player]];
    if (start === end || start === undefined) continue;
    const at = (position) => stones[position].map((value, axis) => value - stones[end][axis]);
    const frames = [{ transform: `translate(${at(start)[0]}px, ${at(start)[1]}px)`, easing: "ease-out" }];
    const way = Math.sign(end - start);
    for (let position = start; position !== end; position += way) {
      const [[x0, y0], [x1, y1]] = [at(position), at(position + way)];
      frames.push(
        { transform: `translate(${(x0 + x1) / 2}px, calc(${(y0 + y1) / 2}px - 0.45em))`, easing: "ease-in" },
        { transform: `translate(${x1}px, ${y1}px)`, easing: "ease-out" },
      );
    }
    standing.style.zIndex = 2;
    standing.animate(frames, Math.abs(end - start) * (way > 0 ? HOP_MS : HOP_MS / 3));
  }
}
