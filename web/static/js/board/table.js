// The page's copy of the table: the latest view, and the way to ask for a change.

import { ApiError, follow, get, post } from "../api.js";
import { outbox } from "./outbox.js";
import { clearToast, complain } from "./toast.js";

const ROLE_CHECK_MS = 5000;

export const { role, layout, table: tableId = "laptop" } = document.body.dataset;
export const isLaptops = tableId === "laptop";
export const mayPlay = role !== "watcher";
export const isTeacher = role === "host" || role === "remote";

export const table = {
  /** Nothing is drawn, and no key is heard, until the first view has come. */
  state: /** @type {Api.View} */ (/** @type {unknown} */ (null)),
  connected: true,
  /** A tap is waiting for the network. */
  stuck: false,
  /** The teacher has closed this group's table, or freed this seat. */
  closed: false,
};

/**
 * Whether the server would take this command or action from this page now.
 * @param {string} name
 */
export const may = (name) => table.state.may.includes(name);

const own = `/api/tables/${tableId}`;
const [STATE, EVENTS, COMMANDS] = (
  isLaptops ? ["/api/games/current", "/api/events", "/api/table"] : [own, `${own}/events`, `${own}/commands`]
).map((path) => `${path}?as=${role === "seat" ? "seat" : "board"}`);
// The laptop's table answers 404 when it has no game.
const SHUT_OUT = isLaptops ? [401, 403] : [401, 403, 404];

/** @type {(previous: Api.View | null) => void} */
let draw = () => {};
/** @type {Api.View | null} */
let drawn = null;
let newest = 0;
let isDue = false;
let stopFollowing = () => {};

/** @param {typeof draw} listener draws the page. It is given the view before, if something has just happened. */
export function connect(listener) {
  draw = listener;
  stopFollowing = follow(receive, onConnection, EVENTS);
  if (role === "remote") setInterval(checkAccess, ROLE_CHECK_MS);
}

/** Draws once in the next frame, so that a burst of views cannot leave a slow computer behind. */
export function refresh() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    const previous = drawn;
    [isDue, drawn] = [false, table.state];
    draw(previous && previous.table.moment !== drawn.table.moment ? previous : null);
    document.body.dataset.serial = String(drawn?.serial ?? 0); // tells a test which view is on show
  });
}

/** @param {Api.View} view */
function receive(view) {
  if (view.serial <= newest) return; // a reply and an event bring the same view, in either order
  if (view.table.moment !== table.state?.table.moment) clearToast();
  [table.state, newest] = [view, view.serial];
  refresh();
}

/** @param {boolean} connected */
function onConnection(connected) {
  if (!connected) checkAccess();
  if (connected === table.connected) return;
  table.connected = connected;
  newest = 0; // the server may have been restarted
  refresh();
}

/** A stream does not say why it ended, nor that a phone has been unpaired. */
async function checkAccess() {
  const hasJoined = !isLaptops || role === "seat";
  try {
    if (hasJoined) await get(STATE);
    else if (role === "remote" && (await get("/api/pairing")).role !== role) location.reload();
  } catch (error) {
    if (!(error instanceof ApiError && SHUT_OUT.includes(error.status))) return;
    if (!hasJoined) return location.reload();
    table.closed = true;
    stopFollowing();
    refresh();
  }
}

const send = outbox(`unsent:${role}:${tableId}`, {
  deliver: async (body) => receive(await post(COMMANDS, body)),
  onRefusal(error) {
    if (error.status !== 507) complain(error); // a disk fault has a notice of its own
    if (SHUT_OUT.includes(error.status)) checkAccess();
  },
  onStuck(stuck) {
    table.stuck = stuck;
    refresh();
  },
});

/**
 * Resolves to whether it worked; a refusal is shown.
 * @param {object} body
 * @param {Api.View | null} seen what the person was looking at. If the table has moved on from it, the server refuses,
 *   so a late tap never lands on the next throw. With null it is played regardless.
 */
export async function command(body, seen = table.state) {
  if (table.stuck) return false; // taps made at a frozen board would all be played at once later
  const tap = crypto.getRandomValues(new Uint32Array(3)).join("-"); // the server plays a repeat of it only once
  return send({ ...body, tap, situation: seen?.table.situation });
}

/**
 * A seat's move is always held to the throw that it was made for.
 * @type {(action: object, seen?: Api.View | null) => Promise<boolean>}
 */
export const act = (action, seen) => command({ act: action }, role === "seat" ? (seen ?? table.state) : seen);
