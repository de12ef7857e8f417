// Shut the Box. A tap lifts a tile and adds it to the sum; the tiles fall as soon as they make the throw.

import { el } from "../../dom.js";
import { msg } from "../../messages.js";
import { fitted } from "../regions.js";
import { playTune } from "../sounds.js";
import { act, refresh } from "../table.js";
import { colourOf, pawnOf } from "../widgets.js";
import { repeated } from "./pictures.js";

const NONE = { picked: /** @type {number[]} */ ([]), tooMany: /** @type {number[]} */ ([]) };
let kept = { situation: "", ...NONE };

/** @param {Api.View} game */
export const pickedTiles = (game) => (kept.situation === `${game.id} ${game.revision}` ? kept : NONE);

/** @param {number[]} numbers */
const total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

/** @type {import("./index.js").Draw<Api.TilesPiece>} */
export function tiles({ tiles, open, to_shut: toShut, left_open: leftOpen }, { game, before, takesMoves }) {
  const { picked, tooMany } = pickedTiles(game);
  const wasOpen = before?.view.find((piece) => piece.kind === "tiles")?.open ?? [];

  /** @type {(tile: number, needed: number) => void} */
  function pick(tile, needed) {
    const lifted = pickedTiles(game).picked; // a quick second tap comes before the first is drawn
    const now = lifted.includes(tile) ? lifted.filter((other) => other !== tile) : [...lifted, tile];
    const isOver = total(now) > needed;
    kept = { situation: `${game.id} ${game.revision}`, picked: isOver ? [] : now, tooMany: isOver ? now : [] };
    if (isOver) playTune("wrong");
    if (total(now) === needed) act({ shut: now });
    refresh();
  }

  /** @param {number} tile */
  function draw(tile) {
    if (!open.includes(tile)) return el("div.flap.shut", { class: wasOpen.includes(tile) ? "falling" : null });
    if (!takesMoves || !toShut) return el("div.flap", el("b", tile));
    const state = { "data-control": `tile-${tile}`, "aria-pressed": String(picked.includes(tile)) };
    return el("button.flap", { type: "button", ...state, onclick: () => pick(tile, toShut) }, el("b", tile));
  }

  function sum() {
    const player = game.last?.player ?? 0;
    const left = leftOpen.length > 1 ? `${leftOpen.join(" + ")} = ${total(leftOpen)}` : leftOpen[0];
    if (leftOpen.length) return el("p.stuck", pawnOf(game, player), el("small", msg("Left open")), left);
    if (!toShut) return null;
    const lacks = total(picked) < toShut;
    return [
      el("p", picked.join(" + "), lacks && [picked.length > 0 && " + ", el("b.unknown", "?")], ` = ${toShut}`),
      tooMany.length > 0 && el("p.too-many", `${tooMany.join(" + ")} > ${toShut}`),
    ];
  }

  const style = { "--tiles": tiles, "--half": Math.ceil(tiles / 2), ...colourOf(game, game.turn ?? 0) };
  return el(
    "div.shut-the-box",
    { style },
    el(
      "div.flaps",
      { role: "group", "aria-label": msg("The tiles") },
      repeated(tiles, (index) => draw(index + 1)),
    ),
    fitted("div.felt", 0.5, 2.6, sum()),
  );
}
