// A lane for each player, with the score. The lanes take whichever columns give the largest type.

import { $, el } from "../dom.js";
import { colourOf, nameOf, ordinal, pawnOf } from "./widgets.js";
import { flyCounters, progressOf } from "./pieces/progress.js";
import { redraw } from "./regions.js";

// Each form of lane: the room that it needs in ems, its range of type in rems, and what a further column costs.
const TALL = { form: "tall", width: 16, height: 3.25, least: 0.95, most: 1.75, perColumn: 0.85 };
const TIGHT = { form: "tight", width: 10.5, height: 1.5, least: 0, most: 1.4, perColumn: 0.95 };

const lanes = $("#lanes");

export function drawLanes(scene, ended, shows) {
  const { game } = scene;
  const places = new Map(ended ? game.standings.map(({ player, place }) => [player, place]) : []);
  const order = [...new Set([...places.keys(), ...game.players.keys()])];
  if (
    !redraw(lanes, [shows, game.scores, game.chances], () =>
      order.map((player) => lane(player, places.get(player), scene)),
    )
  )
    return;
  arrange();
  flyCounters(scene, lanes);
}

function lane(player, place, scene) {
  const { game, before } = scene;
  const { share, from, note, brief, middle } = progressOf(player, scene);
  const gone = game.left.includes(player) ? "left" : game.out.includes(player) && !brief ? "out" : null;
  const changed = before && before.scores[player] !== game.scores[player];
  return el(
    "li.lane",
    {
      class: [gone && "gone", changed && "changed"].filter(Boolean).join(" "),
      "data-player": player,
      "aria-current": player === game.turn,
      style: { ...colourOf(game, player), "--share": share, "--from": from },
    },
    place && el("span.place", ordinal(place)),
    pawnOf(game, player),
    nameOf(game, player),
    el("span.note", gone ?? note),
    el("span.brief", gone ?? (place ? null : brief)),
    el("div.middle", middle),
    el(
      "span.score",
      el("b", game.scores[player]),
      el("small", game.scores[player] === 1 ? game.score_label.replace(/s\b/, "") : game.score_label),
    ),
  );
}

function arrange() {
  const players = lanes.children.length;
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const best = ({ form, width, height, least, most, perColumn }) => {
    const tries = Array.from({ length: Math.min(players, 8) }, (_, index) => {
      const [columns, rows] = [index + 1, Math.ceil(players / (index + 1))];
      const size = Math.min(most, lanes.clientWidth / rem / columns / width, lanes.clientHeight / rem / rows / height);
      // Full columns look tidier, and fewer make a longer race. Each is worth slightly smaller type.
      return { form, columns, rows, size, merit: size * (players / columns / rows) ** 2 * perColumn ** columns };
    });
    return tries.filter(({ size }) => size >= least).sort((a, b) => b.merit - a.merit)[0];
  };
  const chosen = best(TALL) ?? best(TIGHT);
  if (!chosen) return; // there is no game yet
  lanes.dataset.form = chosen.form;
  lanes.style.setProperty("--columns", chosen.columns);
  lanes.style.setProperty("--rows", chosen.rows);
  lanes.style.fontSize = `${chosen.size}rem`;
}

new ResizeObserver(arrange).observe(lanes);
