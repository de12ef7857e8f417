// The end of a game: a podium and, where the game has chances, a chart of how they swung.

import { get } from "../../api.js";
import { el, fill, svg } from "../../dom.js";
import { fitted } from "../regions.js";
import { chances } from "../switches.js";
import { colourOf, icon, name, nameOf, pawnOf } from "../widgets.js";

const LEAST_BAND_NAMED = 0.2;
const FEW_WINNERS = 6;

export function finale({ game }) {
  const isShared = game.winners.length > 1 || game.teams.length > 0;
  const hasChart = game.chances && chances.value && game.winners.length <= FEW_WINNERS;
  return el("div.finale", isShared ? winners(game) : podium(game), hasChart && swing(game));
}

function podium(game) {
  const step = ({ player, place }, index) =>
    el(
      "div.step",
      { style: { ...colourOf(game, player), "--place": Math.min(place, 3), order: [1, 0, 2][index] } },
      place === 1 && icon("crown"),
      pawnOf(game, player),
      el("div.plinth", el("b", place), nameOf(game, player)),
    );
  return fitted("div.podium", 0.3, 1.6, game.standings.slice(0, 3).map(step));
}

/** Everyone who has won: each joint winner, and each child of a winning team. */
function winners(game) {
  const members = (player) =>
    el(
      "p.members",
      game.teams[player].map((member) => name(member)),
    );
  const card = (player) =>
    el(
      "div.winner",
      { style: colourOf(game, player) },
      pawnOf(game, player),
      el("div", nameOf(game, player), game.teams[player] && members(player)),
    );
  return fitted(game.winners.length > FEW_WINNERS ? "div.winners.many" : "div.winners", 0.5, 2, game.winners.map(card));
}

function swing(game) {
  const plot = el("div.plot");
  get(`/api/games/${game.id}/swing`).then(
    ({ points }) => fill(plot, bands(points, game)),
    (error) => fill(plot, el("p", error.message)),
  );
  return el(
    "figure.swing",
    el("figcaption", "How the chances of winning swung"),
    el("div.scale", el("span", "100%"), el("span", "50%"), el("span", "0%")),
    plot,
    el("div.ends", el("span", "First throw"), el("span", "Last throw")),
  );
}

/** The chances add up to 1, so each player has a band, and the bands fill the chart however many there are. */
function bands(points, game) {
  const { players } = game;
  const across = (index) => index / Math.max(1, points.length - 1);
  const edge = (player) =>
    points.map(({ chances }) => chances.slice(0, player).reduce((sum, chance) => sum + chance, 0));
  const line = (heights) => heights.map((height, index) => `${across(index)},${1 - height}`);

  const band = (_, player) =>
    svg("polygon", {
      points: [...line(edge(player)), ...line(edge(player + 1)).reverse()].join(" "),
      style: colourOf(game, player),
    });

  function mark(_, player) {
    const inner = [...points.keys()].filter((index) => across(index) > 0.05 && across(index) < 0.92);
    const thickness = (index) => points[index].chances[player] ?? 0;
    const [widest] = inner.sort((a, b) => thickness(b) - thickness(a));
    if (widest === undefined || thickness(widest) < LEAST_BAND_NAMED) return null;
    const middle = edge(player)[widest] + thickness(widest) / 2;
    return el(
      "span.mark",
      { style: { left: `${across(widest) * 100}%`, bottom: `${middle * 100}%` } },
      pawnOf(game, player),
    );
  }

  const label = "Each player’s chance of winning, from the first throw to the last";
  const chart = { viewBox: "0 0 1 1", preserveAspectRatio: "none", role: "img", "aria-label": label };
  return [svg("svg", chart, players.map(band), svg("line", { x1: 0, x2: 1, y1: 0.5, y2: 0.5 })), players.map(mark)];
}
