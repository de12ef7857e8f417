// The top of the board: whose turn it is and what to do now, or the question, or who has won.

import { $, el } from "../dom.js";
import { colour, pawn } from "../players.js";
import { icon, name, percent, piece } from "./widgets.js";
import { fitted, redraw } from "./regions.js";
import { shown } from "./table.js";

const MOST_WINNERS_NAMED = 3;

export function drawBanner(state) {
  const game = shown(state);
  const needs = piece(game, "track")?.needs;
  const shows = [game.turn, game.players, game.thrower, game.prompt, needs, state.question, state.table.paused];
  redraw($("#banner"), shows, () => {
    if (state.table.paused && !state.question) {
      return banner("paused", null, "Paused", "Practice throws are explained, but not scored");
    }
    if (game.over) return winners(game);
    if (game.options.together && game.turn === 0) return banner("both", null, state.question?.text ?? game.prompt);
    const text = game.players[game.turn];
    const mark = pawn(game.turn, text);
    const aside = needs && need(needs, !state.question);
    if (state.question) return banner("asking", game.turn, state.question.text, null, mark, aside);
    const title = [name(text), game.thrower && el("small", name(game.thrower), " throws")];
    return banner("turn", game.turn, title, game.prompt, mark, aside);
  });
}

function banner(look, player, title, prompt, mark, aside) {
  const words = fitted("div.words", 0.7, 2, el("h1", title), prompt && el("p.prompt", prompt));
  return el(`div.banner.card.${look}`, { style: player === null ? null : colour(player) }, mark, words, aside);
}

function winners({ winners, prompt }) {
  const title = winners.length > MOST_WINNERS_NAMED ? `${winners.length} players share the win!` : prompt;
  return banner("won", winners.length === 1 ? winners[0] : null, title, null, icon("crown"), icon("crown"));
}

function need({ number, ways, of, chance }, withChance) {
  return el(
    "div.need",
    withChance ? el("p", el("b", `${percent(chance)} chance`), `${ways} of ${of} throws`) : el("p", el("b", "Needs")),
    el("strong", { "aria-label": `Needs ${number}`, role: "img" }, number),
  );
}

export function drawHeading(state) {
  const { title, round, rounds, target, last_round, over, score_label } = shown(state);
  const stage = over ? "Game over" : last_round ? "Last round!" : `Round ${round}${rounds ? ` of ${rounds}` : ""}`;
  redraw($("#heading"), [title, stage, target], () =>
    fitted(
      "div",
      0.6,
      1.15,
      el("h2", title),
      el("p", el(last_round && !over ? "mark" : "span", stage), target && el("span", `Goal: ${target} ${score_label}`)),
    ),
  );
}
