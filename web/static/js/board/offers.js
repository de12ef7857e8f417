// What a person can do about the throw on show. The first offer is usually what a clicker's forward key does.

import { $, count } from "../dom.js";
import { button } from "./buttons.js";
import { chooseGame } from "./lesson.js";
import { turnRectangle } from "./placing.js";
import { redraw } from "./regions.js";
import { act, command, isTeacher } from "./table.js";
import { cancel, erase, isTyping, play } from "./typing.js";

const forward = (label, key = "Space") => ({
  id: "forward",
  label,
  key,
  primary: true,
  run: () => command({ forward: true }),
});

export function drawOffers(state) {
  const buttons = offers(state);
  redraw($("#offers"), buttons, () => buttons.map(button));
}

export function offers(state) {
  const { doubt, example, paused, placing } = state.table;
  if (example) return exampleOffers(example);
  if (doubt) return doubtOffers(doubt);
  if (isTyping())
    return [
      { id: "erase", label: "Rub out a die", key: "Backspace", run: erase },
      { id: "cancel", label: "Cancel", key: "Escape", run: cancel },
    ];
  if (paused) return [];
  if (state.hiding) {
    const note = state.waiting > 0 && `${count(state.waiting, "throw")} waiting`;
    // Beside the keys of an answer, giving up must not look like the thing to do.
    const next = state.question ? { ...forward("Show the answer"), primary: false } : forward("Next throw");
    return [{ ...next, note }, ...theyHeld(state)];
  }
  if (state.over) {
    const rematch = { id: "rematch", label: "Rematch", key: "R", primary: true, run: () => command({ rematch: true }) };
    return isTeacher ? [rematch, { id: "another", label: "Another game", key: "G", run: chooseGame }] : [rematch];
  }
  if (placing) return [forward("Place it", "Enter"), { id: "turn", label: "Turn it", key: "R", run: turnRectangle }];
  const choice = ({ action, label, key, ends_turn }) =>
    ends_turn ? forward(label, key) : { id: JSON.stringify(action), label, key, run: () => act(action) };
  return [...state.offers.map(choice), ...theyHeld(state)];
}

function exampleOffers({ step, steps }) {
  const stop = { id: "stop", label: "Back to the game", key: "Escape", run: () => command({ show_me: false }, null) };
  return step < steps ? [forward("Next"), stop] : [{ ...stop, primary: true }];
}

function doubtOffers(doubt) {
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

/** On offer after a throw that followed the same player's, which is when a Hold may have been missed. */
function theyHeld({ question, recent, step, holds, waiting, standings }) {
  const [last, before] = [...(question?.throws ?? []), ...recent];
  const followedOn = before?.player === last?.player && before?.throw + 1 === last?.throw && last.throw >= step;
  if (!followedOn || !holds || waiting || standings.length < 2) return [];
  return [{ id: "they-held", label: "They held: next player’s throw", key: "N", run: () => act({ they_held: true }) }];
}
