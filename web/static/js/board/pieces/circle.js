// Left Center Right: the players round a circle, and the chips that slide between them. A class has cards instead.

import { die } from "../../dice.js";
import { el } from "../../dom.js";
import { msg } from "../../messages.js";
import { colourOf, isStill, nameOf, pawnOf, shortName, stars, who } from "../widgets.js";
import { card, cards, playersIn } from "./cards.js";
import { repeated } from "./pictures.js";

const MOST_CHIPS_DRAWN = 6;
const MOST_IN_A_CIRCLE = 10;

/** @type {import("./index.js").Draw<Api.CirclePiece>} */
export function circle({ held, centre, moved, faces }, { game, before, asked }) {
  const players = playersIn(game);
  const isCrowd = players.length > MOST_IN_A_CIRCLE;
  /** @param {number} player */
  const lookOf = (player) => (player === game.turn ? "turn" : held[player] ? "in" : "out");
  /** @param {number} step */
  const neighbour = (step) =>
    isCrowd && who(game, players[(players.indexOf(game.turn ?? 0) + step + players.length) % players.length]);
  const middle = el(
    "div.centre",
    el("div.has", el("span.chip"), el("b", { title: msg("{count} in the centre", { count: centre }) }, centre)),
    el(
      "div.ways",
      el("p", die(faces.left), msg("pass left"), neighbour(1)),
      el("p", die(faces.centre), msg("centre")),
      el("p", die(faces.right), msg("pass right"), neighbour(-1)),
    ),
  );
  if (isCrowd) {
    return el(
      "div.everyone.passing",
      middle,
      cards(game, (player) => card(game, player, { look: lookOf(player) })),
    );
  }

  // In percent of the box. Seen from above, the next seat clockwise is on the left of a player who faces the centre.
  const [width, height] = players.length <= 4 ? [29, 27] : players.length <= 6 ? [27, 22] : [22, 18];
  /** @param {number | null} player */
  function at(player) {
    if (player === null) return { x: 50, y: 50 };
    const angle = (2 * Math.PI * players.indexOf(player)) / players.length;
    return { x: 50 + (50 - width / 2) * Math.sin(angle), y: 50 - (50 - height / 2) * Math.cos(angle) };
  }

  /** @param {number} player */
  function seat(player) {
    const { x, y } = at(player);
    const chips = repeated(Math.min(held[player], MOST_CHIPS_DRAWN), () => el("span.chip"));
    return el(
      "div.seat",
      { "data-player": player, "data-look": lookOf(player), style: { ...colourOf(game, player), "--x": x, "--y": y } },
      el("div.who", stars(game, player), nameOf(game, player)),
      el("div.has", pawnOf(game, player), el("b", held[player]), el("span.chips", chips)),
    );
  }

  /** @param {Api.Moved} move */
  function slide({ from, to, count }) {
    const way = { "--from-x": at(from).x, "--from-y": at(from).y, "--x": at(to).x, "--y": at(to).y };
    return repeated(count, (index) => el("span.chip.sliding", { style: { ...way, "--i": index } }));
  }

  const sliding = !asked && before && before.step < game.step && !isStill() ? moved : [];
  const letters = Math.max(...players.map((player) => shortName(game, player).length + (game.stars[player] ? 4 : 0)));
  const style = { "--width": width, "--height": height, "--letters": letters };
  return el("div.circle", { style }, el("div.rim"), middle, players.map(seat), sliding.map(slide));
}
