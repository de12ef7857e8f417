// The page's copy of the table: the latest state, and the way to ask for a change.

import { follow, get, post } from "../api.js";
import { outbox } from "./outbox.js";
import { clearToast, toast } from "./toast.js";
import { situation, visible } from "./visible.js";

const ROLE_CHECK_MS = 5000;
const SHUT_OUT = [401, 403, 404];

export const { role, layout, table: tableId = "laptop" } = document.body.dataset;
export const isLaptops = tableId === "laptop";
export const mayPlay = role !== "watcher";
export const isTeacher = role === "host" || role === "remote";
/** `stuck`: a tap is waiting for the network. `closed`: the teacher has closed this group's table. */
export const table = { state: null, connected: true, stuck: false, closed: false };

/** While the teacher has paused a group's table, nothing on its page may change the game. */
export const isHeld = (state) => state.table.paused && !isTeacher;
export const HELD = "Your teacher has paused the game.";

const own = `/api/tables/${tableId}`;
const ROUTES = isLaptops
  ? { state: "/api/games/current", events: "/api/events", commands: "/api/table" }
  : { state: own, events: `${own}/events`, commands: `${own}/commands` };

let draw = () => {};
let newest = 0;
let frame = null;
let drawn = null;
let stopFollowing = () => {};

/** `listener(state, previous)` draws a state, which may be null. `previous` is null unless something has just happened. */
export function connect(listener) {
  draw = listener;
  stopFollowing = follow(receive, onConnection, ROUTES.events);
  if (role === "remote") setInterval(checkAccess, ROLE_CHECK_MS);
}

/** Draws once in the next frame, so that a burst of states cannot leave a slow computer behind. */
export function refresh() {
  frame ??= requestAnimationFrame(() => {
    const [state, previous] = [table.state, drawn];
    [frame, drawn] = [null, state];
    draw(state, previous && previous.table.moment !== state.table.moment ? previous : null);
    document.body.dataset.serial = state?.serial ?? 0; // tells a test which state is on show
  });
}

function receive(state) {
  if (state.serial <= newest) return; // an answer and an event bring the same state, in either order
  if (state.table.moment !== table.state?.table.moment) clearToast();
  [table.state, newest] = [visible(state), state.serial];
  refresh();
}

function onConnection(connected) {
  if (!connected) checkAccess();
  if (connected === table.connected) return;
  table.connected = connected;
  newest = 0; // the server may have been restarted
  refresh();
}

/** A stream does not say why it ended, nor that a phone has been unpaired. */
async function checkAccess() {
  try {
    if (!isLaptops) await get(ROUTES.state);
    else if (role === "remote" && (await get("/api/pairing")).role !== role) location.reload();
  } catch (error) {
    if (!SHUT_OUT.includes(error.status)) return;
    if (isLaptops) return location.reload();
    table.closed = true;
    stopFollowing();
    refresh();
  }
}

const send = outbox(`unsent:${tableId}`, {
  async deliver({ body, madeIn }, isRepeat) {
    if (isRepeat && madeIn) {
      // A restart changes the moment though nothing has happened.
      const now = await get(ROUTES.state);
      if (situation(visible(now)) === madeIn) body.moment = now.table.moment;
    }
    receive(await post(ROUTES.commands, body));
  },
  onRefusal(error) {
    if (error.status === undefined) reportError(error);
    else if (error.status !== 507) toast(error.message); // a disk fault has a notice of its own
    if (SHUT_OUT.includes(error.status)) checkAccess();
  },
  onStuck(stuck) {
    table.stuck = stuck;
    refresh();
  },
});

/**
 * Resolves to whether it worked; a refusal is shown. `seen` is the state that the person was looking at: if the table
 * has moved on from it, the server refuses. With null it is played regardless.
 */
export async function command(body, seen = table.state) {
  if (table.stuck) return false; // taps made at a frozen board would all be played at once later
  if (isHeld(table.state)) return (toast(HELD), false);
  const tap = crypto.getRandomValues(new Uint32Array(3)).join("-"); // the server plays a repeat of it only once
  return send({ body: { ...body, tap, moment: seen?.table.moment }, madeIn: seen && situation(seen) });
}

export const act = (action, seen) => command({ act: action }, seen);
