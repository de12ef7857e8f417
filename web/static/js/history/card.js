// One past game: its result, its scores, and what can be done with it.

import { count, el } from "../dom.js";
import { pawn } from "../players.js";
import { when } from "../when.js";

const SHOWN = 8; // of more players, the rest are folded away

export function card(game, { resume, remove }) {
  const which = `${game.title}, ${when(game.played)}`;
  const named = (action) => ({ "aria-label": `${action}: ${which}` });
  const open = game.over ? "Show on the board" : "Resume";
  const scores = ranked(game).map((player) => score(game, player));
  const rest = scores.length > SHOWN ? scores.splice(SHOWN - 1) : [];
  return el(
    "li.card",
    el(
      ".title.row",
      el("h2", game.title),
      el("span.hint", el("time", { datetime: game.played }, when(game.played)), ` · ${count(game.throws, "throw")}`),
      game.class && el("bdi.hint", game.class),
      game.current && el("span.current", "Current game"),
      game.table && el("span.current", "At ", el("bdi", game.table.name)),
    ),
    el("p.result", result(game)),
    el("ul.scores", scores),
    rest.length > 0 && el("details", el("summary", `${rest.length} more`), el("ul.scores", rest)),
    el(
      ".actions.row",
      game.table
        ? el("a.button.small.primary", { ...named("Open the table"), href: `/table/${game.table.id}` }, "Open the table")
        : el(game.over ? "button.small" : "button.small.primary", { ...named(open), onclick: () => resume(game) }, open),
      el("a.button.small", { ...named("Export to Excel"), href: `/api/games/${game.id}/export.xlsx`, download: true }, "Excel"),
      el("a.button.small", { ...named("Export CSV"), href: `/api/games/${game.id}/export.csv`, download: true }, "CSV"),
      el("a.button.small", { ...named("Statistics"), href: `/statistics?game=${game.id}` }, "Statistics"),
      el("button.small.danger", { ...named("Delete"), onclick: () => remove(game) }, "Delete"),
    ),
  );
}

function result({ over, players, turn, winners }) {
  const name = (player) => el("bdi", players[player]);
  if (!over) return ["Not finished: ", name(turn), " is next."];
  if (winners.length === 0) return "Finished with no winner.";
  if (winners.length === 1) return [name(winners[0]), " won."];
  return winners.length === 2 ? [name(winners[0]), " and ", name(winners[1]), " shared the win."] : `${winners.length} shared the win.`;
}

/** Best first, which is not always the highest score, and then those who left. */
function ranked({ players, standings }) {
  return [...new Set([...standings.map(({ player }) => player), ...players.keys()])];
}

function score(game, player) {
  const name = game.players[player];
  const left = !game.standings.some((standing) => standing.player === player);
  const members = game.teams[player]?.map((member, seat) => [seat > 0 && ", ", el("bdi", member)]);
  const label = game.scores[player] === 1 ? game.score_label.replace(/s$/, "") : game.score_label;
  return el(
    game.winners.includes(player) ? "li.winner" : "li",
    pawn(game.pawns[player]),
    el("span", el("bdi", name), members && [" (", members, ")"], left && " (left)"),
    el("b", `${game.scores[player]} ${label}`),
  );
}
