// The top of the board: whose turn it is and what to do now, or the question, or who has won.

import { $, el } from "../dom.js";
import { fitted, redraw } from "./regions.js";
import { chances } from "./switches.js";
import { isTeacher } from "./table.js";
import { colourOf, icon, memberName, name, nameOf, pawnOf, percent, piece, shortened } from "./widgets.js";

export const MOST_WINNERS_NAMED = 3;

export function drawBanner(game) {
  const needs = piece(game, "track")?.needs;
  const { question, turn } = game;
  const shows = [turn, game.players, game.pawns, game.teams, game.thrower, game.prompt, needs, question?.text];
  redraw($("#banner"), [shows, game.table.paused, chances.value], () => {
    if (game.table.paused)
      return banner(
        "paused",
        null,
        "Paused",
        isTeacher ? "Practice throws are explained, but not scored" : "Look at your teacher",
      );
    if (game.over) return won(game);
    const words = shortened(game, question?.text ?? game.prompt);
    if (game.together && turn === 0) return banner("both", null, words);
    const player = question?.throws[0].player ?? turn;
    const [style, mark, aside] = [colourOf(game, player), pawnOf(game, player), needs && need(needs, !question)];
    if (question) return banner("asking", style, words, null, mark, aside);
    const title = [nameOf(game, turn), game.thrower && el("small", name(memberName(game, game.thrower)), " throws")];
    return banner("turn", style, title, words, mark, aside);
  });
}

function banner(look, style, title, prompt, mark, aside) {
  const words = fitted("div.words", 0.9, 2, el("h1", title), prompt && el("p.prompt", prompt));
  return el(`div.banner.card.${look}`, { style }, mark, words, aside);
}

function won(game) {
  const { winners, prompt, teams, ending } = game;
  if (winners.length > MOST_WINNERS_NAMED) {
    return banner(
      "won",
      null,
      `${winners.length} ${teams.length ? "teams" : "players"} share the win!`,
      ending,
      icon("crown"),
      icon("crown"),
    );
  }
  const [style, mark] =
    winners.length === 1 ? [colourOf(game, winners[0]), pawnOf(game, winners[0])] : [null, icon("crown")];
  return banner("won", style, shortened(game, prompt), null, mark, icon("crown"));
}

function need({ number, ways, of, chance }, withChance) {
  const words =
    withChance && chances.value ? [el("b", `${percent(chance)} chance`), `${ways} of ${of} throws`] : el("b", "Needs");
  return el("div.need", el("p", words), el("strong", { "aria-label": `Needs ${number}`, role: "img" }, number));
}

export function drawHeading({ title, round, rounds, target, last_round, over, score_label }) {
  const stage = over ? "Game over" : last_round ? "Last round!" : `Round ${round}${rounds ? ` of ${rounds}` : ""}`;
  const { tableName } = document.body.dataset;
  redraw($("#heading"), [title, stage, target], () =>
    fitted(
      "div",
      0.6,
      1.15,
      el("h2", title),
      el(
        "p",
        tableName && el("b", tableName),
        el(last_round && !over ? "mark" : "span", stage),
        target && el("span.goal", `Goal: ${target} ${score_label}`),
      ),
    ),
  );
}
