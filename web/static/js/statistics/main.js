// The statistics page. It follows the game on the board, so that a class can watch the bars grow.

import { follow, get } from "../api.js";
import { die } from "../dice.js";
import { $, $$, count, fill } from "../dom.js";
import { when } from "../when.js";
import { chart } from "./chart.js";

const VERDICTS = { "too few": "Too few throws to tell", fair: "They look fair", uneven: "They look uneven" };

let game = new URLSearchParams(location.search).get("game") ?? "";
let asked = 0;
let seen, drawn;

async function refresh() {
  const mine = ++asked;
  try {
    const figures = await get(game ? `/api/statistics?${new URLSearchParams({ game })}` : "/api/statistics");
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

async function listGames() {
  const { games } = await get("/api/games");
  const label = ({ title, played, players }) => `${title}, ${when(played)}, ${count(players.length, "player")}`;
  $("#scope").append(...games.map((each) => new Option(label(each), each.id)));
  if (game && !games.some(({ id }) => id === game)) $("#scope").append(new Option("One game", game));
  $("#scope").value = game;
}

$("#scope").onchange = ({ target }) => {
  game = target.value;
  history.replaceState(null, "", game ? `?${new URLSearchParams({ game })}` : location.pathname);
  refresh();
};
listGames().catch((error) => fill($("#problem"), error.message));
refresh();
follow(({ id, revision, demo }) => {
  const now = demo ? "demo" : `${id} ${revision}`;
  if (now !== seen) refresh();
  seen = now;
});
