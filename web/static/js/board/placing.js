// Moves Block Out's waiting rectangle. It follows the hand at once, without waiting for the table to answer.

import { command, refresh, table } from "./table.js";
import { piece } from "./widgets.js";

/** @type {Api.Placing | null} where it is on this page, until the table has caught up */
let moved = null;

export const rectangle = () => table.state.table.placing && (moved ?? table.state.table.placing);

/** @param {(now: Api.Rectangle) => Partial<Api.Rectangle>} change */
export async function moveRectangle(change) {
  const [now, grid] = [rectangle(), piece(table.state, "grid")];
  if (!now || !grid) return;
  const { x, y, width, height } = { ...now, ...change(now) };
  const place = { x: within(x, grid.width - width), y: within(y, grid.height - height), width, height };
  if (place.x === now.x && place.y === now.y && width === now.width) return;
  const mine = { ...place, fits: !grid.rectangles.some((other) => overlap(place, other)) };
  moved = mine;
  refresh();
  await command({ move: place });
  if (moved !== mine) return;
  moved = null;
  refresh();
}

/** @type {(across: number, down: number) => unknown} */
export const nudgeRectangle = (across, down) => moveRectangle(({ x, y }) => ({ x: x + across, y: y + down }));
export const turnRectangle = () => moveRectangle(({ width, height }) => ({ width: height, height: width }));

/** @type {(value: number, most: number) => number} */
const within = (value, most) => Math.max(0, Math.min(most, value));
/** @type {(a: Api.Rectangle, b: Api.Rectangle) => boolean} */
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
