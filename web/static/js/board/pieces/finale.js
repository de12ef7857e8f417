// The end of a game: who won, or a lone player's stars. Nobody else is ranked, so nobody is shown to be last.

import { get } from "../../api.js";
import { el, fill, svg } from "../../dom.js";
import { msg, plural } from "../../messages.js";
import { fitted } from "../regions.js";
import { chances } from "../switches.js";
import { colourOf, icon, name, nameOf, pawnOf, percent, stars } from "../widgets.js";
import { repeated } from "./pictures.js";

export const MOST_WINNERS_BESIDE_LANES = 6;
const MOST_STARS_DRAWN = 30;
const LEAST_BAND_NAMED = 0.2;

/** @param {import("../game_view.js").Scene} scene */
export function finale({ game }) {
  if (game.alone) return el("div.finale", alone(game));
  const isFew = game.winners.length <= MOST_WINNERS_BESIDE_LANES;
  /** @param {number} player */
  const winner = (player) =>
    el(
      "div.winner",
      { style: colourOf(game, player) },
      isFew && icon("crown"),
      pawnOf(game, player),
      el(
        "div",
        nameOf(game, player),
        game.teams[player] &&
          el(
            "p.members",
            game.teams[player].map((member) => name(member)),
          ),
      ),
      stars(game, player),
    );
  const winners = fitted(isFew ? "div.winners" : "div.winners.many", 0.5, 2.6, game.winners.map(winner));
  return el("div.finale", winners, game.chances && chances.value && isFew && swing(game));
}

/** @param {Api.View} game */
function alone(game) {
  const [[count], [score], { best }] = [game.stars, game.scores, game];
  const earned = repeated(Math.min(count, MOST_STARS_DRAWN), (index) =>
    el("span", { style: { "--i": index } }, icon("star")),
  );
  return fitted(
    "div.alone",
    0.5,
    2,
    pawnOf(game, 0),
    count > 0 && [el("div.earned", earned), el("p", plural("{count} star", "{count} stars", count))],
    el("p.total", el("b", score), " ", game.score_units[0]),
    best && el("p", el(best.beaten ? "mark" : "span", best.text)),
  );
}

/** @param {Api.View} game */
function swing(game) {
  const plot = el("div.bands");
  get(`/api/games/${game.id}/swing`).then(
    ({ points }) => fill(plot, bands(points, game)),
    (error) => fill(plot, el("p", error.message)),
  );
  return el(
    "figure.swing",
    el("figcaption", msg("How the chances of winning swung")),
    el(
      "div.scale",
      [1, 0.5, 0].map((chance) => el("span", percent(chance))),
    ),
    plot,
    el("div.ends", el("span", msg("First throw")), el("span", msg("Last throw"))),
  );
}

/**
 * The chances add up to 1, so each player has a band, and the bands fill the chart however many there are.
 * @type {(points: {chances: number[]}[], game: Api.View) => import("../../dom.js").Child}
 */
function bands(points, game) {
  const players = [...game.players.keys()];
  /** @param {number} index */
  const across = (index) => index / Math.max(1, points.length - 1);
  /** @param {number} player */
  const edge = (player) =>
    points.map(({ chances }) => chances.slice(0, player).reduce((sum, chance) => sum + chance, 0));
  /** @param {number[]} heights */
  const line = (heights) => heights.map((height, index) => `${across(index)},${1 - height}`);

  /** @param {number} player */
  const band = (player) =>
    svg("polygon", {
      points: [...line(edge(player)), ...line(edge(player + 1)).reverse()].join(" "),
      style: colourOf(game, player),
    });

  /** @param {number} player */
  function mark(player) {
    const inner = [...points.keys()].filter((index) => across(index) > 0.05 && across(index) < 0.92);
    /** @param {number} index */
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

  const label = msg("Each player’s chance of winning, from the first throw to the last");
  const chart = { viewBox: "0 0 1 1", preserveAspectRatio: "none", role: "img", "aria-label": label };
  return [svg("svg", chart, players.map(band), svg("line", { x1: 0, x2: 1, y1: 0.5, y2: 0.5 })), players.map(mark)];
}
