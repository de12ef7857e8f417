// The list of past games.

import { del, get, post } from "../api.js";
import { confirmed } from "../confirm.js";
import { $, count, fill } from "../dom.js";
import { onFiltersChanged, query } from "../filters.js";
import { when } from "../when.js";
import { card } from "./card.js";

const PAGE = 20;

const cards = new Map();
const unreadable = new Set();
let total = 0;
let fetched = 0;

/** Runs what was asked for, and shows why if it is refused. */
const trying = (action) => async (game) => {
  fill($("#problem"));
  try {
    await action(game);
  } catch (error) {
    fill($("#problem"), error.message).focus();
  }
};

const resume = trying(async (game) => {
  await post(`/api/games/${game.id}/resume`);
  location.assign("/");
});

const remove = trying(async (game) => {
  const closing = game.table ? ` ${game.table.name} is playing it, and will be closed.` : "";
  const detail = `It was last played on ${when(game.played)}.${closing} Its throws and answers leave the statistics and the report too. This cannot be undone.`;
  if (!(await confirmed(`Delete this game of ${game.title}?`, detail, "Delete"))) return;
  await del(`/api/games/${game.id}`);
  const gone = cards.get(game.id);
  const neighbour = gone.nextElementSibling ?? gone.previousElementSibling;
  gone.remove();
  total -= 1;
  fetched -= 1;
  (neighbour ? $("button", neighbour) : $("h1")).focus();
  showTotal();
});

const removeAll = trying(async () => {
  const detail = `This deletes ${count(total, "game")}, the statistics, the answers and the last names used, and cannot be undone. Any open tables are closed. Saved classes are kept.`;
  if (!(await confirmed("Delete every game?", detail, "Delete all"))) return;
  await del("/api/games");
  fill($("#games"));
  total = fetched = 0;
  $("h1").focus();
  showTotal();
});

const showMore = trying(async () => {
  const [offset, filters] = [fetched, query()];
  const page = await get(`/api/games?${query({ thrown: 1, limit: PAGE, offset })}`);
  if (filters !== query()) return; // they were changed meanwhile
  // A game played meanwhile moves to the top, and pushes one that is already shown into this page.
  const added = page.games.filter(({ id }) => !cards.has(id));
  for (const game of added) cards.set(game.id, $("#games").appendChild(card(game, { resume, remove })));
  page.unreadable.forEach((id) => unreadable.add(id));
  const lost = `${count(unreadable.size, "saved game")} cannot be read. The others are safe.`;
  fill($("#unreadable"), unreadable.size > 0 && lost);
  total = page.total;
  fetched = Math.min(offset + PAGE, total);
  if (offset && added.length) $("button", cards.get(added[0].id)).focus();
  showTotal();
});

function showTotal() {
  fill($("#total"), total > 0 && count(total, "game"));
  $("#none").hidden = total > 0;
  $("#none h2").textContent = query() ? "No games match" : "No games yet";
  $("#export-all").hidden = total === 0;
  $("#export-all").href = `/api/export.xlsx?${query()}`;
  $("#delete-all").hidden = total === 0 || query() !== ""; // it would delete more than is shown
  $("#older").hidden = fetched >= total;
}

$("#delete-all").onclick = removeAll;
$("#older").onclick = showMore;
onFiltersChanged(() => {
  fill($("#games"));
  cards.clear();
  unreadable.clear();
  fetched = 0;
  showMore();
});
showMore();
