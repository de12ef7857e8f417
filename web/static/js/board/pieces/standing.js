// SKUNK: the round's total, and a card for each child, who sits with a tap. At the end, how each one's caution paid.

import { die } from "../../dice.js";
import { el } from "../../dom.js";
import { fitted } from "../regions.js";
import { act } from "../table.js";
import { colourOf, icon, nameOf, pawnOf, percent } from "../widgets.js";

const ROUNDS_SHOWN = 5;

export function standing(piece, { game, takesMoves }) {
  const players = [...game.players.keys()].filter((player) => !game.left.includes(player));
  const cards = game.over
    ? game.standings.map(({ player }) => result(piece, game, player))
    : players.map((player) => card(piece, game, player, takesMoves && piece.actions[player]));
  const top = game.over ? summary(piece) : heading(piece, game, players, takesMoves);
  return el("div.everyone", top, fitted("div.cards", 0.5, 2, cards));
}

function heading({ total, letters, sat, risk }, game, players, takesTaps) {
  const look = (round) => (round === game.round ? ".now" : round < game.round ? ".done" : "");
  const up = players.filter((player) => sat[player] === null).length;
  const letter = (letter, at) => el(`b${look(at + 1)}`, letter);
  return el(
    "div.heading",
    el(
      "div",
      el("div.letters", { "aria-hidden": true }, [...letters].map(letter)),
      el("p", `${up} standing`),
      el("p.how", takesTaps && total > 0 && "Tap a name to sit"),
    ),
    el("b.total", { "aria-label": `The round's total is ${total}` }, String(total)),
    el("div.odds", el("p", "Chance of a ", die(1)), el("b", percent(risk.chance)), el("p", `${risk.ways} in ${risk.of}`)),
  );
}

/** Taps are not held to the moment, so that a dozen in a row all count. */
function card({ sat }, game, player, action) {
  const sitting = sat[player] !== null;
  const attributes = { "data-player": player, "data-look": sitting ? "sitting" : "standing", style: colourOf(game, player) };
  const content = [
    pawnOf(game, player),
    nameOf(game, player),
    el("span.visually-hidden", sitting ? "sitting" : "standing"),
    el("b", String(game.scores[player])),
  ];
  if (!action) return el("div.child", attributes, content);
  const onclick = (event) => act(action, null);
  return el("button.bare.child", { ...attributes, "data-control": `child-${player}`, onclick }, content);
}

function summary({ rounds }) {
  const most = rounds.reduce((sum, { total }) => sum + total, 0);
  const reached = rounds.slice(-ROUNDS_SHOWN).map(({ total }) => total);
  return el("p.summary", `Rounds reached ${reached.join(", ")}: at most ${most} in all. ✕ caught by a 1, ✕✕ by two.`);
}

function result({ rounds }, game, player) {
  const cell = ({ sat, wiped }) =>
    sat[player] ? el("span.banked", String(sat[player])) : el("span.caught", wiped.includes(player) ? "✕✕" : player < sat.length ? "✕" : "–");
  return el(
    "div.child",
    { "data-player": player, "data-look": game.winners.includes(player) ? "winner" : "sitting" },
    game.winners.includes(player) ? icon("crown") : pawnOf(game, player),
    nameOf(game, player),
    el("b", String(game.scores[player])),
    el("div.rounds", rounds.slice(-ROUNDS_SHOWN).map(cell)),
  );
}
