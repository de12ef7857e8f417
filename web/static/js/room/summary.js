// The summary of a lesson that has just been closed.

import { $, count, el, fill } from "../dom.js";

const together = new Intl.ListFormat("en-GB");

export function showSummary({ tables }) {
  const games = tables.flatMap((table) => table.games);
  const throws = games.reduce((sum, game) => sum + game.throws, 0);
  const finished = games.filter(({ over }) => over).length;
  $("#invitation").hidden = true;
  return fill(
    $("#summary"),
    el("h1", `Well played! ${count(throws, "throw")}, and ${count(finished, "game")} finished`),
    el(
      "ul",
      tables.map(({ name, games }) =>
        el("li.card", el("h2", name), games.length ? games.map(result) : el("p.hint", "No throws")),
      ),
    ),
  );
}

function result({ title, over, ahead, throws }) {
  const names = together.format(ahead);
  const words = over ? `★ ${names}` : `${names} ${ahead.length > 1 ? "were" : "was"} ahead`;
  return el("p", el("b", words), el("span.hint", `${title}, ${count(throws, "throw")}`));
}
