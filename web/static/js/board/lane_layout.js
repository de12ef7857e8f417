// Gives the lanes the columns that make their type largest. No name is cut and no type is small: a class that would
// need either is split into pages, and the page on show follows the turn.

import { $, $$ } from "../dom.js";
import { msg } from "../messages.js";
import { LEAST_TYPE } from "./regions.js";

/**
 * @typedef {typeof TALL} Form
 * @typedef {{lane: HTMLElement, width: number}} Measured in ems
 * @typedef {{width: number, height: number}} Room in rems
 */

// Each form of lane: its height and least width in ems, its largest type in rems, and what a further column costs.
const TALL = { form: "tall", height: 3.25, narrowest: 14, most: 1.75, perColumn: 0.85 };
const TIGHT = { form: "tight", height: 1.5, narrowest: 7, most: 1.4, perColumn: 0.95 };
const GAP = 0.5; // ems between columns
const MOST_COLUMNS = 6;

const box = $("#lanes");
let pagesTurned = 0;
let followed = 0;

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);
/** @type {(values: Measured[], size: number) => Measured[][]} */
const chunks = (values, size) =>
  Array.from({ length: Math.ceil(values.length / size) }, (_, index) => values.slice(index * size, (index + 1) * size));
/** @param {Measured[]} column */
const widest = (column) => Math.max(...column.map(({ width }) => width));

/** @param {number} player whose page is shown */
export function arrangeLanes(player) {
  [pagesTurned, followed] = [0, player];
  arrange();
}

export function turnPage() {
  pagesTurned += 1;
  arrange();
}

function arrange() {
  const lanes = $$(".lane", box);
  if (!lanes.length || !box.clientWidth) return;
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const room = { width: box.clientWidth / rem, height: box.clientHeight / rem };
  /** @param {Form} form */
  const best = (form) => onePage(form, measure(lanes, form), room);
  const { form, size, rows, pages } = best(TALL) ?? best(TIGHT) ?? manyPages(measure(lanes, TIGHT), room);
  const following = pages.findIndex((page) => page.flat().some(({ lane }) => lane === lanes[followed]));
  const number = (Math.max(0, following) + pagesTurned) % pages.length;
  const onShow = pages[number].flat().map(({ lane }) => lane);
  for (const lane of lanes) lane.hidden = !onShow.includes(lane);
  $(".pager", box).hidden = pages.length === 1;
  $(".pager button", box).textContent = `${msg("{page} of {pages}", { page: number + 1, pages: pages.length })} ›`;
  box.dataset.form = form;
  box.style.fontSize = `${size}rem`;
  box.style.setProperty("--rows", String(rows + Number(pages.length > 1)));
  box.style.gridTemplateColumns = pages[number].map((column) => `minmax(0, ${widest(column)}fr)`).join(" ");
}

/**
 * How wide each lane must be. Tall lanes are all alike, so that their bars can be compared.
 * @type {(lanes: HTMLElement[], form: Form) => Measured[]}
 */
function measure(lanes, { form, narrowest }) {
  box.dataset.form = form;
  box.style.fontSize = "20px";
  box.classList.add("measuring");
  for (const lane of lanes) lane.hidden = false;
  const measured = lanes.map((lane) => ({ lane, width: Math.max(narrowest, lane.offsetWidth / 20) + GAP }));
  box.classList.remove("measuring");
  return form === "tall" ? measured.map(({ lane }) => ({ lane, width: widest(measured) })) : measured;
}

/**
 * @param {Form} form
 * @param {Measured[]} lanes
 * @param {Room} room
 */
function onePage({ form, height, most, perColumn }, lanes, room) {
  const tries = Array.from({ length: Math.min(lanes.length, MOST_COLUMNS) }, (_, index) => {
    const rows = Math.ceil(lanes.length / (index + 1));
    const columns = chunks(lanes, rows);
    const size = Math.min(most, room.width / sum(columns.map(widest)), room.height / rows / height);
    // Full columns look tidier, and fewer make a longer race. Each is worth slightly smaller type.
    const merit = size * (lanes.length / columns.length / rows) ** 2 * perColumn ** columns.length;
    return { form, size, rows, pages: [columns], merit };
  });
  return tries.filter(({ size }) => size >= LEAST_TYPE).sort((a, b) => b.merit - a.merit)[0];
}

/**
 * @param {Measured[]} lanes
 * @param {Room} room
 */
function manyPages(lanes, room) {
  const rows = Math.max(1, Math.floor(room.height / LEAST_TYPE / TIGHT.height) - 1); // one is the pager's
  /** @type {Measured[][][]} */
  const pages = [];
  for (const column of chunks(lanes, rows)) {
    const page = pages.at(-1);
    if (page && sum([...page, column].map(widest)) * LEAST_TYPE <= room.width) page.push(column);
    else pages.push([column]);
  }
  return { form: TIGHT.form, size: Math.min(LEAST_TYPE, room.width / widest(lanes)), rows, pages };
}

new ResizeObserver(arrange).observe(box);
document.fonts.addEventListener("loadingdone", arrange);
