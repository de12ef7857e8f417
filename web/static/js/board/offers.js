// What a person can do about the throw on show. The first offer is usually what a clicker's forward key does.

import { count } from "../dom.js";
import { chooseGame } from "./lesson_menu.js";
import { turnRectangle } from "./placing.js";
import { act, command, rematch, shown } from "./table.js";
import { cancel, isTyping, play } from "./typing.js";

const forward = (label, key = "Space") => ({
  id: "forward",
  label,
  key,
  primary: true,
  run: () => command({ forward: true }),
});

export function offers(state) {
  const game = shown(state);
  const { doubt, paused, placing } = state.table;
  if (doubt) {
    const accept = () => (isTyping() ? play() : command({ accept: true }));
    return [
      { id: "forward", label: isTyping() ? "Play these" : "That’s right", key: "Enter", primary: true, run: accept },
      {
        id: "dismiss",
        label: doubt.corrects ? "Leave it" : "No throw",
        key: "Escape",
        run: () => command({ dismiss: true }),
      },
    ];
  }
  if (isTyping()) return [{ id: "cancel", label: "Cancel", key: "Escape", run: cancel }];
  if (state.shown)
    return [
      { ...forward(state.question ? "Show the answer" : "Next throw"), note: waiting(state) },
      ...theyHeld(state),
    ];
  if (paused) return [];
  if (game.over) {
    return [
      { id: "rematch", label: "Rematch", key: "R", primary: true, run: rematch },
      { id: "another", label: "Another game", key: "G", run: chooseGame },
    ];
  }
  if (placing) return [forward("Place it", "Enter"), { id: "turn", label: "Turn it", key: "R", run: turnRectangle }];
  const choice = ({ action, label, key, ends_turn }) =>
    ends_turn ? forward(label, key) : { id: JSON.stringify(action), label, key, run: () => act(action) };
  return [...game.offers.map(choice), ...theyHeld(state)];
}

const waiting = ({ waiting }) => waiting > 0 && `${count(waiting, "throw")} waiting`;

/** On offer after a throw that followed the same player's, which is when a Hold may have been missed. */
function theyHeld(state) {
  const [last, before] = state.recent;
  const followedOn = before?.player === last?.player && before?.throw + 1 === state.step && last.throw === state.step;
  if (!followedOn || !state.moves.includes("hold") || state.waiting || state.standings.length < 2) return [];
  return [{ id: "they-held", label: "They held: next player’s throw", key: "N", run: () => act({ they_held: true }) }];
}
