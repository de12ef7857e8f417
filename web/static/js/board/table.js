// The page's copy of the table: the latest state, and the ways to ask for a change.

import { follow, post } from "../api.js";
import { toast } from "./toast.js";

export const role = document.body.dataset.role;
export const mayPlay = role !== "watcher";
export const tableId = document.body.dataset.table ?? "laptop";
const ownTable = tableId !== "laptop" && `/api/tables/${tableId}`;
const COMMANDS = ownTable ? `${ownTable}/commands` : "/api/table";
export const table = { state: null, connected: true };

const listeners = [];
let newest = 0;
let frame = null;
let drawn = null;
let replaced = null; // the game that this page saw a new one take the place of
let sending = Promise.resolve();

/** The game as the class may see it. Drawing only from this is what keeps a hidden answer hidden. */
export const shown = (state = table.state) => state.shown ?? state;

/** Until a new game's first throw, undo brings back the game that it replaced. This is that game's id. */
export const gameJustLeft = () => role === "host" && !table.state.can_undo && !table.state.can_redo && replaced;

/** `listener(state, previous)` draws a state. `previous` is null unless something has just happened. */
export function watch(listener) {
  listeners.push(listener);
}

export function connect() {
  follow(
    receive,
    (connected) => {
      if (connected === table.connected) return;
      table.connected = connected;
      newest = 0; // the server may have been restarted
      refresh();
    },
    ownTable ? `${ownTable}/events` : "/api/events",
  );
}

/** Draws once in the next frame, so that a burst of states cannot leave a slow computer behind. */
export function refresh() {
  frame ??= requestAnimationFrame(() => {
    const [state, previous] = [table.state, drawn];
    [frame, drawn] = [null, state];
    const happened = previous && previous.table.moment !== state.table.moment;
    if (!state) return;
    listeners.forEach((listener) => listener(state, happened ? previous : null));
    document.body.dataset.serial = state.serial; // tells a test which state is on show
  });
}

function receive(state) {
  if (state.serial <= newest) return; // an answer and an event bring the same state, in either order
  if (state.id !== table.state?.id)
    replaced = state.table.change === "start" && !state.demo && !table.state?.demo && table.state?.id;
  [table.state, newest] = [state, state.serial];
  refresh();
}

/** Sends requests in the order they were made. Resolves to whether it worked; a refusal is shown. */
function send(path, body) {
  sending = sending.then(async () => {
    try {
      const state = await post(path, body);
      if (state.current || !state.id) receive(state);
      return true;
    } catch (error) {
      if (error.status === undefined) reportError(error);
      else if (error.status !== 507) toast(error.message); // a disk fault has a notice of its own
      return false;
    }
  });
  return sending;
}

// `seen` is the state that the person was looking at. If the game has moved on from it, the server refuses.
export const act = (action, seen = table.state) =>
  send(`/api/games/${table.state.id}/actions`, { ...action, revision: seen?.revision });
export const command = (body, seen = table.state) => send(COMMANDS, { ...body, moment: seen.table.moment });
export const setSwitch = (name, on) => send(COMMANDS, { [name]: on });
export const resume = (id) => send(`/api/games/${id}/resume`);
export const rematch = (body = {}) => send(`/api/games/${table.state.id}/rematch`, body);
