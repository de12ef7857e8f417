// The one place that decides what the page may know. Nothing else sees a state as the server sent it.

const NO_PROGRESS = { message: "", landed: [], lying: [] };

/**
 * While think first holds a result back (`hiding`), the game is as the class last saw it, and whatever the table
 * worked out from the hidden result is blanked: even how many dice come next could give a win away.
 */
export function visible({ shown, ...state }) {
  if (!shown) return { ...state, hiding: false };
  const { serial, current, pawns, question, waiting } = state;
  const wanted = state.table.paused ? shown.dice : 0; // practice starts from the game on show
  const table = {
    ...state.table,
    forward: "reveal",
    wanted,
    also: [],
    offer_clip: false,
    progress: NO_PROGRESS,
    doubt: null,
    placing: null,
  };
  const may_have_held = state.may_have_held && Boolean(question) && !waiting; // it follows from the throw before
  return { ...shown, may_have_held, serial, current, pawns, question, waiting, table, hiding: true };
}

/** Equal for two states in which a tap means the same. Unlike `table.moment`, it outlasts a restart of the server. */
export const situation = ({ id, revision, step, question, table }) =>
  JSON.stringify([id, revision, step, question?.tries, table.doubt, table.progress.landed, table.paused]);
