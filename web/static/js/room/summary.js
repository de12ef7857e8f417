// The summary of a lesson that has just been closed.

import { $, count, el, fill } from "../dom.js";
import { shortener } from "./names.js";

const together = new Intl.ListFormat("en-GB");
const MOST_STARS = 3;

const throwsIn = (games) => games.reduce((sum, game) => sum + game.throws, 0);

export function showSummary({ tables }, children) {
  const games = tables.flatMap((table) => table.games);
  const finished = games.filter(({ over }) => over).length;
  const short = shortener([...children, ...games.flatMap(({ ahead }) => ahead)]);
  const card = ({ name, games }) =>
    el(
      "li.card",
      el("h2", name),
      results(games, short).map((words) => el("b", words)),
      el("span.hint", games.length ? `${count(games.length, "game")}, ${count(throwsIn(games), "throw")}` : "No throws"),
    );
  $("#invitation").hidden = true;
  return fill(
    $("#summary"),
    el("h1", `Well played! ${count(throwsIn(games), "throw")}`, finished > 0 && `, and ${count(finished, "game")} finished`),
    el("ul", tables.map(card)),
  );
}

/** Each winner once, with a star for each win. Where no game was finished, whoever led the last. */
function results(games, short) {
  const wins = games.flatMap(({ over, ahead }) => (over ? ahead.map(short) : []));
  const stars = (number) => (number > MOST_STARS ? `${number}★` : "★".repeat(number));
  if (wins.length) return [...new Set(wins)].map((name) => `${stars(wins.filter((won) => won === name).length)} ${name}`);
  return games.slice(-1).map(({ ahead }) => `${together.format(ahead.map(short))} led`);
}
