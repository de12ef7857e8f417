// Results, Dice. It follows the game on the board, or the whole room, so that a class can watch the bars grow.

import { follow, get } from "../api.js";
import { $, fill } from "../dom.js";
import { msg, plural } from "../messages.js";
import { drawStatistics } from "../statistics/main.js";
import { when } from "../when.js";
import { followFilters, query, trying } from "./filters.js";

const ROOM = "room";
const ROOM_EVERY_MS = 1000;

const given = new URLSearchParams(location.search);
let scope = given.get("room") ? ROOM : (given.get("game") ?? ""); // or one game's id, or "" for all
let [filtered, seen] = [query(), ""];

const scopeQuery = () =>
  scope ? String(new URLSearchParams(scope === ROOM ? { room: "1" } : { game: scope })) : query();
const refresh = () => trying(() => drawStatistics($("#charts"), scopeQuery()));

async function load() {
  if (filtered !== query()) [filtered, scope] = [query(), ""];
  for (const element of [document.body, $("#charts")]) element.classList.toggle("projected", scope === ROOM);
  history.replaceState(null, "", `?${scopeQuery()}`);
  await Promise.all([drawStatistics($("#charts"), scopeQuery()), listGames()]);
}

async function listGames() {
  /** @type {Api.PastGames} */
  const { games } = await get(`/api/games?${query({ thrown: 1 })}`);
  const scopes = new Map([
    ["", msg("All games")],
    [ROOM, msg("The groups playing now")],
  ]);
  for (const { id, title, played, players } of games) {
    scopes.set(id, [title, when(played), plural("{count} player", "{count} players", players.length)].join(" · "));
  }
  if (!scopes.has(scope)) scopes.set(scope, msg("One game"));
  fill(choice, ...[...scopes].map(([id, label]) => new Option(label, id, false, id === scope)));
}

const choice = $("#scope", document, HTMLSelectElement);
const reload = followFilters(load);
choice.onchange = () => {
  scope = choice.value;
  reload();
};
setInterval(() => scope === ROOM && !document.hidden && refresh(), ROOM_EVERY_MS);
follow((/** @type {Api.View} */ { id, revision }) => {
  if (`${id} ${revision}` !== seen) refresh();
  seen = `${id} ${revision}`;
});
