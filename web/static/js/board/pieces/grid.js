// Block Out's grid, and the rectangle that waits to be placed on it.

import { $, el } from "../../dom.js";
import { colourOf, pawnOf, piece } from "../widgets.js";
import { moveRectangle, rectangle, turnRectangle } from "../placing.js";
import { mayPlay } from "../table.js";

const sides = ({ x, y, width, height }) => ({ "--x": x, "--y": y, "--width": width, "--height": height });

export function grid({ width, height, rectangles }, { game }) {
  const free = piece(game, "fact");
  const block = (placed) =>
    el("div.block", { style: { ...sides(placed), ...colourOf(game, placed.player) } }, pawnOf(game, placed.player));
  const squares = el(
    "div.squares",
    {
      role: "img",
      "aria-label": `A grid of ${width} by ${height} squares`,
      style: { "--across": width, "--down": height },
    },
    rectangles.map(block),
    el(
      "div.block.waiting",
      { hidden: true, style: colourOf(game, game.turn ?? 0) },
      el("span", { "data-overlay": true }),
    ),
  );
  if (mayPlay) followPointer(squares, width, height);
  return el("div.grid", squares, el("p", `${free.label}: `, el("b", free.value)));
}

export function drawWaitingRectangle(game) {
  const block = piece(game, "grid") && $(".block.waiting");
  if (!block) return;
  const place = rectangle();
  block.hidden = !place;
  block.parentElement.classList.toggle("placing", Boolean(place) && mayPlay);
  if (!place) return;
  block.classList.toggle("blocked", !place.fits);
  block.firstChild.textContent = place.fits ? `${place.width}×${place.height}` : "×";
  Object.entries(sides(place)).forEach((pair) => block.style.setProperty(...pair));
}

/** A press brings the rectangle to the pointer and drags it. The other mouse button turns it. */
function followPointer(squares, across, down) {
  function follow({ clientX, clientY }) {
    const [box, place] = [squares.getBoundingClientRect(), rectangle()];
    if (!place) return;
    const x = Math.round(((clientX - box.left) / box.width) * across - place.width / 2);
    moveRectangle({ x, y: Math.round(((clientY - box.top) / box.height) * down - place.height / 2) });
  }

  squares.onpointerdown = (event) => {
    if (!rectangle()) return;
    if (event.button) return turnRectangle();
    squares.setPointerCapture(event.pointerId);
    follow(event);
  };
  squares.onpointermove = (event) => squares.hasPointerCapture(event.pointerId) && follow(event);
  squares.oncontextmenu = (event) => event.preventDefault();
}
