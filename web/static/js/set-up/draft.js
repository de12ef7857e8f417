// All that the form holds. It outlives a look at the rules, an example or a reload, until a game is started.

import { $ } from "../dom.js";
import { remembered } from "../remembered.js";

/** From the server: the catalogue, the saved classes, the game asked for, and the players and options of the last one. */
export const opening = JSON.parse($("#set-up").dataset.opening);

// A draft is out of date once another game has been started, or its players or a class have changed elsewhere.
const basis = () => JSON.stringify([opening.id, opening.players, opening.classes.map(({ names }) => names)]);
const kept = remembered("set-up-draft", null, "sessionStorage");

export const draft = kept.value?.basis === basis() ? kept.value : { game: null, options: {} };

let wanted = true;
addEventListener("pagehide", () => (kept.value = wanted ? { ...draft, basis: basis() } : null));

export function discardDraft() {
  wanted = false;
}
