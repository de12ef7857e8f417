// A card for each player, in tidy columns: for the games that have no lanes.

import { el } from "../../dom.js";
import { fitted } from "../regions.js";
import { icon, nameOf, pawnOf, stars } from "../widgets.js";
import { repeated } from "./pictures.js";

/** @import { Child } from "../../dom.js" */

const MOST_COLUMNS = 5;
const CARD_HEIGHT = 1.6; // ems

/** @param {Api.View} game */
export const playersIn = (game) => [...game.players.keys()].filter((player) => !game.left.includes(player));

/**
 * @param {Api.View} game
 * @param {(player: number) => HTMLElement} draw
 * @param {number} more about how many ems a card needs for what it has besides a pawn, a name and a score
 */
export function cards(game, draw, more = 0) {
  const players = playersIn(game);
  const widths = players.map(
    (player) => 4 + more + game.short_names[player].length * 0.55 + (game.stars[player] ? 1.6 : 0),
  );
  const style = {
    "--rows": rowsFor(widths, 2.1),
    "--wide-rows": rowsFor(widths, 2.9),
    "--upright-rows": players.length <= 6 ? players.length : Math.ceil(players.length / 2),
  };
  return fitted("div.cards", 0.5, 2.2, el("div.deck", { style }, players.map(draw)));
}

/**
 * The number of rows that allows the largest type in a box of this shape.
 * @type {(widths: number[], aspect: number) => number}
 */
function rowsFor(widths, aspect) {
  /** @param {number} rows */
  function size(rows) {
    const columns = repeated(Math.ceil(widths.length / rows), (column) =>
      widths.slice(column * rows, (column + 1) * rows),
    );
    const width = columns.reduce((sum, column) => sum + Math.max(...column), 0);
    return Math.min(aspect / width, 1 / (rows * CARD_HEIGHT));
  }
  return repeated(MOST_COLUMNS, (index) => Math.ceil(widths.length / (index + 1))).sort((a, b) => size(b) - size(a))[0];
}

/**
 * @param {Api.View} game
 * @param {number} player
 * @param {{look: string, more?: Child, tap?: (() => unknown) | false | null}} details
 */
export function card(game, player, { look, more, tap }) {
  const hasWon = game.winners.includes(player);
  return el(
    tap ? "button.child" : "div.child",
    { "data-player": player, "data-control": `child-${player}`, "data-look": hasWon ? "winner" : look, onclick: tap },
    hasWon && icon("crown"),
    pawnOf(game, player),
    stars(game, player),
    nameOf(game, player),
    more,
    el("b.points", game.scores[player]),
  );
}
