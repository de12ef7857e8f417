// SKUNK: the round's total, and a card for each player, who sits with a tap. At the end, how each one's caution paid.

import { die } from "../../dice.js";
import { el, svg } from "../../dom.js";
import { listed, msg, msgParts, plural } from "../../messages.js";
import { act } from "../table.js";
import { icon, pawnOf, percent } from "../widgets.js";
import { card, cards, playersIn } from "./cards.js";

const ROUNDS_SHOWN = 5;
const MOST_WITH_ROUNDS = 21; // players

const chair = () =>
  svg(
    "svg.icon.chair",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: "M20 2v20M20 13H5v3h15M6 16v6" }),
  );

/** @type {import("./index.js").Draw<Api.StandingPiece>} */
export function standing(piece, { game, takesMoves }) {
  const players = playersIn(game);
  if (game.over) {
    /** @param {number} player */
    const result = (player) =>
      card(game, player, { look: "done", more: players.length <= MOST_WITH_ROUNDS && rounds(piece, player) });
    return el("div.everyone", summary(piece), cards(game, result, players.length <= MOST_WITH_ROUNDS ? 8 : 0));
  }

  /** @param {number} player */
  function tapOf(player) {
    const action = takesMoves && piece.actions[player];
    return action && (() => act(action, null)); // not held to the moment, so that a dozen taps in a row all count
  }

  /** @param {number} player */
  function draw(player) {
    const isSitting = piece.sat[player] !== null;
    const more = [el("span.visually-hidden", isSitting ? msg("sitting") : msg("standing")), chair()];
    return card(game, player, { look: isSitting ? "sitting" : "standing", more, tap: tapOf(player) });
  }

  const own = game.seat?.player ?? null;
  const body = own === null ? cards(game, draw) : ownChair(piece, game, own, tapOf(own));
  return el(
    "div.everyone",
    { class: own === null ? null : "own-device" },
    heading(piece, game, takesMoves && own === null),
    body,
  );
}

/** @type {(piece: Api.StandingPiece, game: Api.View, takesTaps: boolean) => HTMLElement} */
function heading({ total, letters, sat, risk }, game, takesTaps) {
  /** @type {(letter: string, at: number) => HTMLElement} */
  const letter = (letter, at) =>
    el("b", { class: at + 1 === game.round ? "now" : at < game.round ? "done" : null }, letter);
  const up = playersIn(game).filter((player) => sat[player] === null).length;
  return el(
    "div.heading",
    el(
      "div",
      el("div.letters", { "aria-hidden": true }, [...letters].map(letter)),
      el("p", plural("{count} standing", "{count} standing", up)),
      el("p.how", takesTaps && total > 0 && msg("Tap a name to sit")),
    ),
    el("b.total", { role: "img", "aria-label": msg("The round's total is {total}", { total }) }, total),
    el(
      "div.odds.chance",
      el("p", msgParts("Chance of a {die}", { die: die(1) })),
      el("b", percent(risk.chance)),
      el("p", msg("{ways} of {of} throws", { ways: risk.ways, of: risk.of })),
    ),
  );
}

/**
 * On a player's own device: one large button.
 * @type {(piece: Api.StandingPiece, game: Api.View, player: number, tap: (() => unknown) | false | null) => HTMLElement}
 */
function ownChair({ total, sat }, game, player, tap) {
  const banked = sat[player];
  const toSit = total ? msg("Sit and bank {total}", { total }) : msg("Stand up!");
  const seated = tap ? msg("Stand up again") : msg("You have banked {total}", { total: banked ?? 0 });
  return el(
    tap ? "button.own-chair" : "div.own-chair",
    { "data-control": "own-chair", "data-look": banked === null ? "standing" : "sitting", onclick: tap },
    el("span.scene", pawnOf(game, player), chair()),
    el("span.words", banked === null ? toSit : seated, el("b", icon("coin"), game.scores[player])),
  );
}

/** @param {Api.StandingPiece} piece */
function summary({ rounds }) {
  const most = rounds.reduce((sum, { total }) => sum + total, 0);
  const totals = listed(rounds.slice(-ROUNDS_SHOWN).map(({ total }) => total));
  return (
    rounds.length > 0 && el("p.summary", msg("The rounds reached {totals}: at most {most} in all.", { totals, most }))
  );
}

/** @type {(piece: Api.StandingPiece, player: number) => HTMLElement} */
function rounds({ rounds }, player) {
  /** @param {Api.SkunkRound} round */
  function cell({ sat, wiped }) {
    if (sat[player] || player >= sat.length) return el("span", sat[player] ?? "–");
    return el("span.caught", die(1), wiped.includes(player) && die(1));
  }
  return el("span.rounds", rounds.slice(-ROUNDS_SHOWN).map(cell));
}
