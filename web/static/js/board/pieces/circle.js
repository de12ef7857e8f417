// Left Center Right: the players round a circle, and the chips that slide between them.

import { die } from "../../dice.js";
import { el } from "../../dom.js";
import { colourOf, isStill, nameOf, pawnOf, shortName, who } from "../widgets.js";

const MOST_CHIPS_DRAWN = 6;
const ROUND_UP_TO = 10; // more seats than this go round the edge of a grid
const NAMED_UP_TO = 12; // past this a seat has room for a pawn alone, and the middle names those whom the throw concerns

export function circle({ held, centre, moved, faces }, { game, before, asked }) {
  const players = [...game.players.keys()].filter((player) => !game.left.includes(player));
  const { places, width, height } = (players.length <= ROUND_UP_TO ? onEllipse : onRectangle)(players.length);
  const named = players.length <= NAMED_UP_TO;
  const letters = Math.max(...players.map((player) => shortName(game, player).length));
  const neighbour = (step) => players.at((players.indexOf(game.turn) + step) % players.length);
  const at = (player) => places[players.indexOf(player)] ?? [50, 50];
  const seat = (player) =>
    el(
      "div.seat",
      {
        "data-player": player,
        "data-look": player === game.turn ? "turn" : held[player] ? "in" : "out",
        style: { ...colourOf(game, player), "--x": at(player)[0], "--y": at(player)[1] },
      },
      named ? nameOf(game, player) : el("span.visually-hidden", game.players[player]),
      el("div.has", pawnOf(game, player), el("b", String(held[player])), players.length <= ROUND_UP_TO && chips(held[player])),
    );
  const sliding = !asked && before && before.step < game.step && !isStill() ? moved : [];
  const slide = ({ from, to, count }) =>
    Array.from({ length: count }, (_, index) =>
      el("span.chip.sliding", {
        style: { "--from-x": at(from)[0], "--from-y": at(from)[1], "--x": at(to)[0], "--y": at(to)[1], "--i": index },
      }),
    );
  const key = [
    [faces.left, "left", !named && who(game, neighbour(1))],
    [faces.centre, "centre"],
    [faces.right, "right", !named && who(game, neighbour(-1))],
  ].map(([face, way, name]) => el("p", die(face), way, name));
  return el(
    named ? "div.circle" : "div.circle.crowded",
    { style: { "--width": width, "--height": height, "--letters": letters } },
    el("div.rim"),
    el("div.centre", el("div.has", el("span.chip"), el("b", { "aria-label": `${centre} in the centre` }, String(centre))), el("div.key", key)),
    players.map(seat),
    sliding.map(slide),
  );
}

const chips = (number) => el("span.chips", Array.from({ length: Math.min(number, MOST_CHIPS_DRAWN) }, () => el("span.chip")));

// Each layout gives the seats' centres clockwise, and a seat's size, in percent of the box. Seen from above, the next
// seat clockwise is on the left of a player who faces the centre.

function onEllipse(seats) {
  const [width, height] = seats <= 4 ? [29, 27] : seats <= 6 ? [27, 22] : [22, 18];
  const places = Array.from({ length: seats }, (_, seat) => {
    const angle = (2 * Math.PI * seat) / seats;
    return [50 + (50 - width / 2) * Math.sin(angle), 50 - (50 - height / 2) * Math.cos(angle)];
  });
  return { places, width, height };
}

function onRectangle(seats) {
  const columns = Math.round((seats + 4) / 4.4);
  const rows = Math.ceil((seats + 4) / 2) - columns;
  const edge = [
    ...Array.from({ length: columns - 1 }, (_, at) => [at, 0]),
    ...Array.from({ length: rows - 1 }, (_, at) => [columns - 1, at]),
    ...Array.from({ length: columns - 1 }, (_, at) => [columns - 1 - at, rows - 1]),
    ...Array.from({ length: rows - 1 }, (_, at) => [0, rows - 1 - at]),
  ];
  const places = edge.map(([column, row]) => [(100 * (column + 0.5)) / columns, (100 * (row + 0.5)) / rows]);
  return { places, width: 100 / columns - 0.5, height: 100 / rows - 0.5 };
}
