// The statistics page. It follows the game on the board, or the whole room, so that a class can watch the bars grow.

import { follow, get } from "../api.js";
import { die } from "../dice.js";
import { $, $$, count, fill } from "../dom.js";
import { onFiltersChanged, query } from "../filters.js";
import { when } from "../when.js";
import { chart } from "./chart.js";

const VERDICTS = { "too few": "Too few throws to tell", fair: "They look fair", uneven: "They look uneven" };

const ROOM = "room";
const ROOM_EVERY_MS = 1000;

const given = new URLSearchParams(location.search);
let scope = given.get("room") ? ROOM : (given.get("game") ?? ""); // or one game's id, or "" for all
let asked = 0;
let seen, drawn;

async function refresh() {
  const mine = ++asked;
  try {
    const figures = await get(`/api/statistics?${scope ? scopeQuery() : query()}`);
    if (mine !== asked) return;
    fill($("#problem"));
    $("#charts").hidden = false;
    if (JSON.stringify(figures) !== drawn) draw(figures);
    drawn = JSON.stringify(figures);
  } catch (error) {
    if (mine !== asked) return;
    fill($("#problem"), error.message);
    $("#charts").hidden = true;
  }
}

function draw({ throws, dice, faces, sums, fairness }) {
  fill($("#total"), count(throws, "throw"));
  fill($("#verdict"), VERDICTS[fairness.verdict]).dataset.verdict = fairness.verdict;
  fill($("#reasons"), fairness.text);
  const opened = $$(".chart:has([open])").map((card) => card.ariaLabel);
  const focused = document.activeElement.closest(".chart")?.ariaLabel;
  const charts = [
    chart({ title: "Faces", about: count(dice, "die", "dice"), what: "Face", values: faces, label: die }),
    ...sums.map(({ dice, throws, values }) => chart({ title: `Sums of ${dice} dice`, about: count(throws, "throw"), what: "Sum", values })),
  ];
  fill($("#charts"), $("#fairness"), charts);
  for (const card of charts) {
    $("details", card).open = opened.includes(card.ariaLabel);
    if (card.ariaLabel === focused) $("summary", card).focus({ preventScroll: true });
  }
}

const scopeQuery = () => new URLSearchParams(scope === ROOM ? { room: 1 } : { game: scope });

async function listGames() {
  const { games } = await get(`/api/games?${query({ thrown: 1 })}`);
  const label = ({ title, played, players }) => `${title}, ${when(played)}, ${count(players.length, "player")}`;
  const options = [["All games", ""], ["The groups playing now", ROOM], ...games.map((each) => [label(each), each.id])];
  if (!options.some(([, id]) => id === scope)) options.push(["One game", scope]);
  fill($("#scope"), options.map((option) => new Option(...option))).value = scope;
}

function show(chosen) {
  scope = chosen;
  document.body.classList.toggle("projected", scope === ROOM);
  history.replaceState(null, "", `?${scope ? scopeQuery() : query()}`);
  listGames().catch((error) => fill($("#problem"), error.message));
  refresh();
}

$("#scope").onchange = ({ target }) => show(target.value);
onFiltersChanged(() => show(""));
show(scope);
setInterval(() => scope === ROOM && !document.hidden && refresh(), ROOM_EVERY_MS);
follow(({ id, revision }) => {
  if (`${id} ${revision}` !== seen) refresh();
  seen = `${id} ${revision}`;
});
