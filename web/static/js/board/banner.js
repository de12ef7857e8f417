// The top of the board: whose turn it is and what to do now, or the question, or who has won.

import { $, el } from "../dom.js";
import { msg, msgParts, plural } from "../messages.js";
import { colour } from "../players.js";
import { hintOf, placeOfQuestion } from "./question.js";
import { fitted, redraw } from "./regions.js";
import { chances } from "./switches.js";
import { isTeacher } from "./table.js";
import { icon, name, pawnFor, percent, personOf, piece, starCount } from "./widgets.js";

/**
 * @typedef {object} Banner
 * @property {string} look
 * @property {string} title
 * @property {string} [prompt]
 * @property {import("./widgets.js").Person} [person]
 * @property {string | null} [thrower]
 * @property {import("./widgets.js").Icon} [prize]
 * @property {{number: number, odds: string[]} | null} [need]
 */

const MOST_WINNERS_NAMED = 3;

/** @param {Api.View} game */
export function drawBanner(game) {
  redraw($("#banner"), bannerOf(game), ({ look, title, prompt, person, thrower, prize, need }) => {
    const throws = thrower && el("small", msgParts("{name} throws", { name: name(thrower) }));
    const heading = el("h1", look === "turn" ? name(title, person?.whole) : title, throws);
    return el(
      `div.banner.card.${look}`,
      { style: person && colour(person.animal) },
      person ? [pawnFor(person), prize !== "star" && starCount(person.stars)] : prize && icon(prize),
      fitted("div.words", 0.8, 2, heading, prompt && el("p.prompt", prompt)),
      prize && icon(prize),
      need && drawNeed(need),
    );
  });
  redraw($("#heading"), headingOf(game), ({ title, stage, isLast, goal, tableName, me }) => {
    const lines = el(
      "p",
      tableName && el("b", tableName),
      el(isLast ? "mark" : "span", stage),
      goal && el("span.goal", goal),
    );
    const mine = me && el("h2.me", pawnFor(me), name(me.name, me.whole), starCount(me.stars));
    return fitted("div", 0.5, 1.15, mine ? [mine, el("p", title)] : [el("h2", title), lines]);
  });
}

/**
 * @param {Api.View} game
 * @returns {Banner}
 */
function bannerOf(game) {
  const { question, turn, prompt, seat } = game;
  if (game.table.paused) {
    const advice = isTeacher ? msg("Practice throws are explained, but not scored") : msg("Look at your teacher");
    return { look: "paused", title: msg("Paused"), prompt: advice };
  }
  if (question) {
    const person = personOf(game, seat?.player ?? question.throws[0].player);
    const hint = placeOfQuestion(game) === "tray" ? hintOf(game)?.text : undefined;
    const check = question.claim ? msg("Is the robot right?") : hint;
    return { look: "asking", title: question.text, prompt: check, person: game.seats && !seat ? undefined : person };
  }
  if (turn === null) return ending(game);
  if (game.together && turn === 0) return { look: "both", title: prompt };
  const person = personOf(game, turn);
  return { look: "turn", title: person.name, prompt, person, thrower: game.thrower, need: needOf(game) };
}

/**
 * @param {Api.View} game
 * @returns {Banner}
 */
function ending(game) {
  const { winners, teams, prompt, alone } = game;
  if (alone) {
    const person = personOf(game, game.standings[0]?.player ?? 0);
    return { look: "won", title: msg("Well played, {name}!", { name: person.name }), person, prize: "star" };
  }
  if (winners.length <= MOST_WINNERS_NAMED) {
    const person = winners.length === 1 ? personOf(game, winners[0]) : undefined;
    return { look: "won", title: prompt, person, prize: "crown" };
  }
  const title = teams.length
    ? plural("{count} team wins!", "{count} teams share the win!", winners.length)
    : plural("{count} player wins!", "{count} players share the win!", winners.length);
  return { look: "won", title, prompt: game.ending, prize: "crown" };
}

/** @param {Api.View} game */
function needOf(game) {
  const needs = piece(game, "track")?.needs;
  if (!needs) return null;
  const { number, ways, of, chance } = needs;
  const odds = [msg("{percent} chance", { percent: percent(chance) }), msg("{ways} of {of} throws", { ways, of })];
  return { number, odds: chances.value ? odds : [msg("Needs")] };
}

/** @param {NonNullable<Banner["need"]>} need */
const drawNeed = ({ number, odds: [first, second] }) =>
  el(
    "div.need",
    el("p", el("b", first), second),
    el("strong", { "aria-label": msg("Needs {number}", { number }), role: "img" }, number),
  );

/** @param {Api.View} game */
function headingOf(game) {
  const { title, round, rounds, target, last_round, over, score_label, seat } = game;
  const playing = rounds ? msg("Round {round} of {rounds}", { round, rounds }) : msg("Round {round}", { round });
  return {
    title,
    stage: over ? msg("Game over") : last_round ? msg("Last round!") : playing,
    isLast: last_round && !over,
    goal: target ? msg("Goal: {target:,} {unit}", { target, unit: score_label }) : null,
    tableName: document.body.dataset.tableName,
    me: seat && seat.player !== null && personOf(game, seat.player),
  };
}
