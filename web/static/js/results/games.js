// Results, Games: the list of past games.

import { del, get, post } from "../api.js";
import { mayDelete } from "../class/deleting.js";
import { $, fill } from "../dom.js";
import { msg, plural } from "../messages.js";
import { when } from "../when.js";
import { card } from "./card.js";
import { followFilters, query, trying } from "./filters.js";

const PAGE = 20;

/** @type {{id: string, card: HTMLElement}[]} */
let shown = [];
/** @type {Set<string>} */
let unreadable = new Set();
let [total, fetched] = [0, 0];

/** @param {Api.PastGame} game */
async function resume(game) {
  await post(`/api/games/${game.id}/resume`);
  location.assign("/");
}

/** @param {Api.PastGame} game */
async function remove(game) {
  const detail = [
    msg("It was last played on {time}. Its throws and answers leave the results too.", { time: when(game.played) }),
    game.table && msg("{table} is playing it, and will be closed.", { table: game.table.name }),
  ];
  if (!(await mayDelete(msg("Delete this game of {game}?", { game: game.title }), detail.join(" ").trim(), 0))) return;
  await del(`/api/games/${game.id}`);
  const at = shown.findIndex(({ id }) => id === game.id);
  shown.splice(at, 1);
  [total, fetched] = [total - 1, fetched - 1];
  draw();
  focusOn(shown[at] ?? shown[at - 1]);
}

async function removeAll() {
  /** @type {Api.SavedClasses} */
  const { damaged_files } = await get("/api/classes");
  const detail = msg("Every game, throw and answer is deleted, and any open tables are closed. Classes are kept.");
  if (!(await mayDelete(msg("Delete every game?"), detail, damaged_files, msg("Delete all")))) return;
  await del("/api/games");
  await load(0);
  focusOn();
}

/** @param {number} offset */
async function load(offset) {
  const asked = query();
  /** @type {Api.PastGames} */
  const page = await get(`/api/games?${query({ thrown: 1, limit: PAGE, offset })}`);
  if (asked !== query()) return;
  // A game played meanwhile moves to the top, and pushes one that is already shown into this page.
  const kept = offset ? shown : [];
  const added = page.games
    .filter((game) => !kept.some(({ id }) => id === game.id))
    .map((game) => {
      const [onResume, onRemove] = [resume, remove].map((action) => () => trying(() => action(game)));
      return { id: game.id, card: card(game, onResume, onRemove) };
    });
  shown = [...kept, ...added];
  unreadable = new Set([...(offset ? unreadable : []), ...page.unreadable]);
  [total, fetched] = [page.total, Math.min(offset + PAGE, page.total)];
  draw();
  if (offset) focusOn(added[0]);
}

/** @param {{card: HTMLElement}} [game] */
const focusOn = (game) => (game ? $(".actions > *", game.card) : $("h1")).focus();

function draw() {
  const lost = plural(
    "{count} saved game cannot be read. The others are safe.",
    "{count} saved games cannot be read. The others are safe.",
    unreadable.size,
  );
  fill($("#games"), ...shown.map(({ card }) => card));
  fill($("#unreadable"), unreadable.size > 0 && lost);
  fill($("#total"), total > 0 && plural("{count:,} game", "{count:,} games", total));
  fill($("#none h2"), query() ? msg("No games match") : msg("No games yet"));
  $("#none").hidden = total > 0;
  $("#export").hidden = total === 0;
  $("#delete-all").hidden = total === 0 || query() !== ""; // it would delete more than is shown
  $("#older").hidden = fetched >= total;
}

$("#delete-all").onclick = () => trying(removeAll);
$("#older").onclick = () => trying(() => load(fetched));
followFilters(() => load(0));
