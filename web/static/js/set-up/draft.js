// All that the form holds. It outlives a look at the rules or a reload, until a game is started.

import { $ } from "../dom.js";

const KEY = "set-up";

/** From the server: the game asked for, and the players and options of the last one. */
export const opening = JSON.parse($("#set-up").dataset.opening);
const basis = JSON.stringify([opening.id, opening.players]);

export const draft = restored() ?? { basis, game: null, roster: null, options: {} };

let wanted = true;
addEventListener("pagehide", () => {
  try {
    if (wanted) sessionStorage.setItem(KEY, JSON.stringify(draft));
    else sessionStorage.removeItem(KEY);
  } catch {
    // With storage blocked, the draft lasts as long as the page.
  }
});

export function discardDraft() {
  wanted = false;
}

/** Once another game has been started or its players have changed, that game is the better guess. */
function restored() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY));
    return kept?.basis === basis ? kept : null;
  } catch {
    return null;
  }
}
