// Block Out's grid, and the rectangle that waits to be placed on it.

import { $, el } from "../../dom.js";
import { maths, msg, msgParts } from "../../messages.js";
import { moveRectangle, rectangle, turnRectangle } from "../placing.js";
import { may } from "../table.js";
import { colourOf, pawnOf, piece } from "../widgets.js";

/** @param {Api.Rectangle} place */
const sides = ({ x, y, width, height }) => ({ "--x": x, "--y": y, "--width": width, "--height": height });

/** @type {import("./index.js").Draw<Api.GridPiece>} */
export function grid({ width, height, rectangles }, { game }) {
  /** @param {Api.PlacedRectangle} placed */
  const block = (placed) =>
    el("div.block", { style: { ...sides(placed), ...colourOf(game, placed.player) } }, pawnOf(game, placed.player));
  const squares = el(
    "div.squares",
    {
      role: "img",
      "aria-label": msg("A grid of {width} by {height} squares", { width, height }),
      style: { "--across": width, "--down": height },
    },
    rectangles.map(block),
    el(
      "div.block.waiting",
      { hidden: true, style: colourOf(game, game.turn ?? 0) },
      el("span", { "data-overlay": true }),
    ),
  );
  followPointer(squares, width, height);
  return el(
    "div.grid",
    squares,
    el("p", msgParts("Free squares: {count}", { count: el("b", piece(game, "fact")?.value) })),
  );
}

export function drawWaitingRectangle() {
  const [block, place] = [$(".block.waiting"), rectangle()];
  if (!block) return;
  block.hidden = !place;
  $(".squares").classList.toggle("placing", may("move"));
  if (!place) return;
  block.classList.toggle("blocked", !place.fits);
  $("span", block).textContent = place.fits ? maths(`${place.width}×${place.height}`) : "✕";
  for (const [side, value] of Object.entries(sides(place))) block.style.setProperty(side, String(value));
}

/**
 * A press brings the rectangle to the pointer and drags it. The other mouse button turns it.
 * @type {(squares: HTMLElement, across: number, down: number) => void}
 */
function followPointer(squares, across, down) {
  /** @param {PointerEvent} event */
  function follow({ clientX, clientY }) {
    const box = squares.getBoundingClientRect();
    moveRectangle(({ width, height }) => ({
      x: Math.round(((clientX - box.left) / box.width) * across - width / 2),
      y: Math.round(((clientY - box.top) / box.height) * down - height / 2),
    }));
  }

  squares.onpointerdown = (event) => {
    if (!may("move")) return;
    if (event.button) return turnRectangle();
    squares.setPointerCapture(event.pointerId);
    follow(event);
  };
  squares.onpointermove = (event) => squares.hasPointerCapture(event.pointerId) && follow(event);
  squares.oncontextmenu = (event) => event.preventDefault();
}
