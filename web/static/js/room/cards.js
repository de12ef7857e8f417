// A card for each table: its race, or its code and names while it has yet to join.

import { $, $$, el, fill } from "../dom.js";
import { colour, pawn } from "../players.js";
import { namesAt, shortener } from "./names.js";

const MOST_LANES = 6;
const MARKS = { offline: "Offline", stuck: "Stuck?", waiting: "Not joined" };
// A card's least size in ems, as room.css lays it out.
const [WIDTH, HEADER, LANE, GAP_PX] = [9.6, 2, 1.5, 8];
const LARGEST_PX = 64;

const list = $("#tables");
const drawn = new WeakMap();
let lanes = 0;

/** Cards stay in place and are redrawn only when they change, so that focus is kept and bars slide. */
export function drawCards(tables, showsCode, withTitles) {
  if (
    $$(":scope > li", list)
      .map(({ dataset }) => dataset.table)
      .join() !== tables.map(({ id }) => id).join()
  )
    fill(
      list,
      tables.map(({ id }) => el("li", { "data-table": id }, el("a.card", { href: `/table/${id}` }))),
    );
  const short = shortener(tables.flatMap(namesAt));
  tables.forEach((table, index) => {
    const card = $("a", list.children[index]);
    const players = table.race?.players.map((player) => ({ ...player, short: short(player.name) })) ?? [];
    const picture = JSON.stringify([table, players, showsCode(table), withTitles]);
    if (drawn.get(card) !== picture) drawCard(card, table, players, showsCode(table), withTitles);
    drawn.set(card, picture);
  });
  const lanesOf = (table) => Math.min(MOST_LANES, table.race?.players.length ?? 1);
  lanes = Math.max(...tables.map((table) => (showsCode(table) ? 1.2 + lanesOf(table) * 0.68 : lanesOf(table))));
  fitCards();
}

/** Chooses the number of columns that gives the largest type. */
export function fitCards() {
  const cards = list.children.length;
  const layouts = Array.from({ length: cards }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(cards / (index + 1))];
    const [width, height] = [list.clientWidth / columns - GAP_PX, list.clientHeight / rows - GAP_PX];
    return { columns, rows, size: Math.min(LARGEST_PX, width / WIDTH, height / (HEADER + lanes * LANE)) };
  });
  const best = layouts.sort((a, b) => b.size - a.size)[0];
  if (!best) return;
  Object.entries({ "--columns": best.columns, "--rows": best.rows, "--size": `${best.size}px` }).forEach((pair) =>
    list.style.setProperty(...pair),
  );
}

function drawCard(card, table, players, withCode, withTitle) {
  const { race, status } = table;
  const before = new Map($$(".lane", card).map((lane) => [lane.dataset.name, lane.style.getPropertyValue("--share")]));
  card.dataset.status = status;
  card.classList.toggle("won", Boolean(race?.over) && !withCode);
  fill(
    card,
    el("header", el("h2", table.name), el("span.mark", withCode ? joinedMark(status) : mark(table, withTitle))),
    withCode && el("p.code", table.code),
    el(withCode ? "ul.names" : "ol.lanes", fewEnough(players, withCode ? nameOnly : (player) => lane(player, before))),
  );
}

const joinedMark = (status) => ["playing", "stuck"].includes(status) && "✓ Joined";

function mark({ race, status, paused }, withTitle) {
  if (race?.over) return "Finished";
  if (status === "offline" || status === "stuck") return MARKS[status];
  return paused ? "Paused" : race?.last_round ? "Last round" : (MARKS[status] ?? (withTitle && race?.title));
}

/** A large group shows its leaders, and how many others there are. */
function fewEnough(players, draw) {
  if (players.length <= MOST_LANES) return players.map(draw);
  const leaders = players.toSorted((a, b) => (a.place ?? Infinity) - (b.place ?? Infinity)).slice(0, MOST_LANES - 1);
  return [leaders.map(draw), el("li.more", `and ${players.length - leaders.length} more`)];
}

const name = ({ short }) => el("bdi", { style: { "--letters": [...short].length } }, short);
const nameOnly = (player) => el("li", pawn(player.pawn), name(player));

function lane(player, before) {
  const style = { ...colour(player.pawn), "--share": player.share, "--from": before.get(player.name) ?? player.share };
  return el(
    player.won ? "li.lane.winner" : "li.lane",
    { style, "data-name": player.name },
    pawn(player.pawn),
    name(player),
    el("b", player.won && el("span.star", { role: "img", "aria-label": "won" }, "★"), String(player.score)),
    el("i.bar"),
  );
}
