// A card for each player, in tidy columns: for the games that have no lanes.

import { el } from "../../dom.js";
import { fitted } from "../regions.js";
import { icon, nameOf, pawnOf, stars } from "../widgets.js";

/** @import { Child } from "../../dom.js" */

/** @param {Api.View} game */
export const playersIn = (game) => [...game.players.keys()].filter((player) => !game.left.includes(player));

/** @param {HTMLElement[]} all */
export function cards(all) {
  const count = all.length;
  const columns = count <= 3 ? 1 : count <= 12 ? 2 : count <= 21 ? 3 : 4;
  const style = { "--rows": Math.ceil(count / columns), "--upright-rows": count <= 6 ? count : Math.ceil(count / 2) };
  return fitted("div.cards", 0.5, 2.2, el("div.deck", { style }, all));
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
