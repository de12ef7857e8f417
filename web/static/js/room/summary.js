// The page while no table is open: the summary of today's lesson, and the offer to take the last one up again.

import { get } from "../api.js";
import { $, el, fill } from "../dom.js";
import { listed, msg, plural } from "../messages.js";
import { crown, star } from "./marks.js";

const MOST_CROWNS = 3;

/** @param {Api.RoomView} room */
export async function drawClosed({ put_away, class: name }) {
  const groups = [name, plural("{count} group", "{count} groups", put_away.length)].filter(Boolean).join(", ");
  $("#take-up").hidden = $("#put-away").hidden = !put_away.length;
  fill(
    $("#put-away"),
    msg("The last lesson ({groups}) is saved. Taking it up lets other devices in, with new codes.", { groups }),
  );

  /** @type {Api.LessonReport | null} */
  const report = await get("/api/lesson").catch(() => null);
  const summary = report?.lesson?.today && report.summary.tables.some(({ games }) => games.length) && report.summary;
  $("#invitation").hidden = Boolean(summary);
  fill($("#summary"), summary && summed(summary));
}

/** @param {Api.LessonSummary} summary */
function summed({ tables, short_names }) {
  const games = tables.flatMap((table) => table.games);
  const finished = games.filter(({ over }) => over).length;
  const stars = tables.reduce((sum, table) => sum + table.stars, 0);
  const totals = [
    throwsIn(games),
    finished > 0 && plural("{count} game finished", "{count} games finished", finished),
    stars > 0 && plural("{count} star", "{count} stars", stars),
  ];
  /** @param {Api.PlayedTable} table */
  const card = ({ name, games, stars }) =>
    el(
      "li.card",
      el("h2", name, stars > 0 && el("span", star(), stars)),
      results(games, short_names),
      el(
        "span.hint",
        games.length
          ? `${plural("{count} game", "{count} games", games.length)}, ${throwsIn(games)}`
          : msg("No throws"),
      ),
    );
  const heading = msg("Well played! {totals}", { totals: listed(totals.filter((total) => total !== false)) });
  return [el("h1", heading), el("ul", tables.map(card))];
}

/** @param {Api.PlayedGame[]} games */
const throwsIn = (games) =>
  plural(
    "{count} throw",
    "{count} throws",
    games.reduce((sum, game) => sum + game.throws, 0),
  );

/**
 * Each winner once, with a crown for each win. Where nobody won, whoever led the last game, or played it alone.
 * @param {Api.PlayedGame[]} games
 * @param {Record<string, string>} short
 */
function results(games, short) {
  const wins = games.flatMap(({ over, alone, ahead }) => (over && !alone ? ahead : []));
  if (wins.length)
    return [...new Set(wins)].map((name) => {
      const won = wins.filter((winner) => winner === name).length;
      return el(
        "b",
        won > MOST_CROWNS ? [won, crown()] : Array.from({ length: won }, crown),
        " ",
        el("bdi", short[name]),
      );
    });
  return games.slice(-1).map(({ ahead, alone }) => {
    const names = listed(ahead.map((name) => short[name]));
    if (alone) return el("b", names);
    return el("b", ahead.length === 1 ? msg("{name} led", { name: names }) : msg("{names} led", { names }));
  });
}
