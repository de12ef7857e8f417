// One past game: its result, its scores, and what can be done with it.

import { el } from "../dom.js";
import { listed, msg, msgParts, plural } from "../messages.js";
import { pawn } from "../players.js";
import { when } from "../when.js";

const SHOWN = 8; // of more players, the rest are folded away

/** @type {(game: Api.PastGame, resume: () => void, remove: () => void) => HTMLElement} */
export function card(game, resume, remove) {
  /** @type {(spec: string, label: string, attributes: import("../dom.js").Attributes) => HTMLElement} */
  const action = (spec, label, attributes) =>
    el(`${spec}.small`, { "aria-label": `${label}: ${game.title}, ${when(game.played)}`, ...attributes }, label);
  // Best first, which is not always the highest score, and then those who left.
  const ranked = [...new Set([...game.standings.map(({ player }) => player), ...game.players.keys()])];
  const scores = ranked.map((player) => score(game, player));
  const rest = scores.length > SHOWN ? scores.splice(SHOWN - 1) : [];
  const throws = plural("{count} throw", "{count} throws", game.throws);
  return el(
    "li.card",
    el(
      ".title.row",
      el("h2", game.title),
      el("span.hint", el("time", { datetime: game.played }, when(game.played)), " · ", throws),
      game.class && el("bdi.hint", game.class),
      game.current && el("span.current", msg("On the board")),
      game.table && el("bdi.current", game.table.name),
    ),
    el("p.result", result(game)),
    el("ul.scores", scores),
    rest.length > 0 && el("details", el("summary", msg("{count} more", { count: rest.length })), el("ul.scores", rest)),
    el(
      ".actions.row",
      game.table
        ? action("a.button.primary", msg("Open the table"), { href: `/table/${game.table.id}` })
        : action(game.over ? "button" : "button.primary", game.over ? msg("Show on the board") : msg("Resume"), {
            onclick: resume,
          }),
      action("a.button", "Excel", { href: `/api/games/${game.id}/export.xlsx`, download: true }),
      action("a.button", "CSV", { href: `/api/games/${game.id}/export.csv`, download: true }),
      action("a.button", msg("Dice"), { href: `/statistics?game=${game.id}` }),
      action("button.danger", msg("Delete"), { onclick: remove }),
    ),
  );
}

/** @param {Api.PastGame} game */
function result({ players, turn, winners }) {
  const [first, second] = winners.map((player) => el("bdi", players[player]));
  if (turn !== null) return msgParts("Not finished: {name} is next.", { name: el("bdi", players[turn]) });
  if (!first) return msg("Finished with no winner.");
  if (players.length === 1) return msg("Finished.");
  if (!second) return msgParts("{name} won.", { name: first });
  if (winners.length === 2) return msgParts("{first} and {second} shared the win.", { first, second });
  return msg("{count} shared the win.", { count: winners.length });
}

/** @type {(game: Api.PastGame, player: number) => HTMLElement} */
function score({ players, teams, standings, winners, pawns, score_texts }, player) {
  const left = !standings.some((standing) => standing.player === player);
  const notes = [teams[player] && listed(teams[player]), left && msg("has left")].filter(Boolean);
  return el(
    winners.includes(player) ? "li.winner" : "li",
    pawn(pawns[player]),
    el("span", el("bdi", players[player]), ...notes.map((note) => ` (${note})`)),
    el("b", score_texts[player]),
  );
}
