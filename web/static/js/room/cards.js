// A card for each table: its race, or its code and names while it has yet to join. Lanes are in the order of play.

import { $, el, redraw } from "../dom.js";
import { msg, plural } from "../messages.js";
import { colour, pawn, robot } from "../players.js";
import { crown, star } from "./marks.js";

const MOST_LANES = 6;
// A card's least size in ems, as room.css lays it out.
const [WIDTH, STARS_WIDTH, HEADER, LANE, GAP_PX] = [9.6, 1.4, 2, 1.5, 8];
const LARGEST_PX = 64;

const list = $("#tables");
/** @type {Map<string, {item: HTMLElement, link: HTMLElement, shares: Record<string, number>}>} by the table's id */
let cards = new Map();
let least = { width: WIDTH, height: HEADER };

/** @param {string} id */
export const cardOf = (id) => cards.get(id)?.item;

/**
 * Cards stay in place and are redrawn only when they change, so that focus is kept and bars slide.
 * @param {Api.RoomView} room
 * @param {(table: Api.RoomTable) => boolean} showsCode
 * @param {boolean} withTitle whether the tables play different games
 * @param {(id: string) => void} changeGame
 */
export function drawCards({ tables, short_names, goal }, showsCode, withTitle, changeGame) {
  const names = tables.map(({ id, name }) => ({ id, name }));
  redraw(list, names, () => {
    cards = new Map(names.map(({ id, name }) => [id, emptyCard(id, name, changeGame)]));
    return [...cards.values()].map(({ item }) => item);
  });
  for (const table of tables) {
    const card = cards.get(table.id);
    if (!card) continue;
    const players = table.race?.players.map((player) => ({ ...player, name: short_names[player.name] })) ?? [];
    const withCode = showsCode(table);
    card.link.dataset.status = table.status;
    card.link.classList.toggle("won", Boolean(table.race?.over) && !withCode);
    redraw(card.link, [table, players, withCode, withTitle], () => [
      el("header", el("h2", table.name), el("span.mark", withCode ? joinedMark(table) : mark(table, withTitle))),
      withCode
        ? [el("p.code", table.code), el("ul.names", fewEnough(players, nameOnly))]
        : el(
            "ol.lanes",
            fewEnough(players, (player) => lane(player, card.shares[player.name], players.length > 1)),
          ),
    ]);
    card.shares = Object.fromEntries(players.map(({ name, share }) => [name, share]));
  }
  const heights = tables.map((table) => {
    const lanes = Math.min(MOST_LANES, table.race?.players.length ?? 1);
    return HEADER + LANE * (showsCode(table) ? 1.2 + lanes * 0.68 : lanes);
  });
  least = { width: WIDTH + (goal ? STARS_WIDTH : 0), height: Math.max(...heights) };
  fitCards();
}

/** Chooses the number of columns that gives the largest type. */
export function fitCards() {
  const layouts = Array.from({ length: cards.size }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(cards.size / (index + 1))];
    const [width, height] = [list.clientWidth / columns - GAP_PX, list.clientHeight / rows - GAP_PX];
    return { columns, rows, size: Math.min(LARGEST_PX, width / least.width, height / least.height) };
  });
  const [best] = layouts.sort((a, b) => b.size - a.size);
  if (!best) return;
  list.style.setProperty("--columns", String(best.columns));
  list.style.setProperty("--rows", String(best.rows));
  list.style.setProperty("--size", `${best.size}px`);
}

/**
 * @param {string} id
 * @param {string} name
 * @param {(id: string) => void} changeGame
 */
function emptyCard(id, name, changeGame) {
  const label = msg("Next game at {table}", { table: name });
  const link = el("a.card", { href: `/table/${id}` });
  const change = el(
    "button.change",
    { type: "button", title: label, "aria-label": label, onclick: () => changeGame(id) },
    "⋯",
  );
  return { item: el("li", link, change), link, shares: {} };
}

/** @param {Api.RoomTable} table */
const joinedMark = ({ status }) => (status === "playing" || status === "stuck") && `✓ ${msg("Joined")}`;

/**
 * @param {Api.RoomTable} table
 * @param {boolean} withTitle
 */
function mark({ race, status, paused, in_lab }, withTitle) {
  if (in_lab) return msg("Lab");
  if (race?.over) return msg("Finished");
  if (status === "offline") return msg("Offline");
  if (status === "stuck") return msg("Stuck?");
  if (paused) return msg("Paused");
  if (race?.last_round) return msg("Last round");
  return status === "waiting" ? msg("Not joined") : withTitle && race?.title;
}

/**
 * A large group shows those at the front, unranked, and how many others there are. So nobody is shown to be last.
 * @param {Api.RacePlayer[]} players
 * @param {(player: Api.RacePlayer) => HTMLElement} draw
 */
function fewEnough(players, draw) {
  if (players.length <= MOST_LANES) return players.map(draw);
  const front = players.toSorted((a, b) => (a.place ?? Infinity) - (b.place ?? Infinity)).slice(0, MOST_LANES - 1);
  const others = plural("and {count} more", "and {count} more", players.length - front.length);
  return [players.filter((player) => front.includes(player)).map(draw), el("li.more", others)];
}

/** @param {Api.RacePlayer} player */
const pawnOf = (player) => (player.robot ? robot : pawn)(player.pawn);
/** @param {string} name */
const fitted = (name) => el("bdi", { style: { "--letters": [...name].length } }, name);
/** @param {Api.RacePlayer} player */
const nameOnly = (player) => el("li", pawnOf(player), fitted(player.name));

/**
 * @param {Api.RacePlayer} player
 * @param {number | undefined} before the bar's share when it was last drawn
 * @param {boolean} hasRivals a child who plays alone gets no crown
 */
function lane(player, before, hasRivals) {
  const [crowned, starred] = [player.won && hasRivals, player.stars > 0];
  const beside = 4.4 + (crowned ? 1 : 0) + (starred ? STARS_WIDTH : 0);
  const bar = { "--share": player.share, "--from": before ?? player.share };
  return el(
    "li.lane",
    { style: { ...colour(player.pawn), ...bar, "--beside": `${beside}em` } },
    el("span.who", pawnOf(player), starred && el("span.stars", star(), player.stars)),
    fitted(player.name),
    el("b", crowned && crown(), player.score),
    el("i.bar"),
  );
}
