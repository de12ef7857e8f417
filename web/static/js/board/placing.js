// Moves Block Out's waiting rectangle. It follows the hand at once, without waiting for the table to answer.

import { piece } from "./widgets.js";
import { command, refresh, table } from "./table.js";

let moved = null; // where it is on this page, until the table has caught up

export const rectangle = () => table.state.table.placing && (moved ?? table.state.table.placing);

export async function moveRectangle(change) {
  const now = rectangle();
  if (!now) return;
  const grid = piece(table.state, "grid");
  const { x, y, width, height } = { ...now, ...change };
  const within = (value, most) => Math.max(0, Math.min(most, value));
  const place = { x: within(x, grid.width - width), y: within(y, grid.height - height), width, height };
  if (Object.keys(place).every((side) => place[side] === now[side])) return;
  const mine = (moved = { ...place, fits: !grid.rectangles.some((other) => overlap(place, other)) });
  refresh();
  await command({ move: place });
  if (moved !== mine) return;
  moved = null;
  refresh();
}

export const nudgeRectangle = (across, down) => moveRectangle({ x: rectangle().x + across, y: rectangle().y + down });
export const turnRectangle = () => moveRectangle({ width: rectangle().height, height: rectangle().width });

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
