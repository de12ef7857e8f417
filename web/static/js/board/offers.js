// What a person can do about the throw on show. The first offer is usually what a clicker's forward key does.

import { $, count } from "../dom.js";
import { isAsking, mayGiveUp } from "./answer.js";
import { button } from "./buttons.js";
import { chooseGame } from "./lesson.js";
import { turnRectangle } from "./placing.js";
import { redraw } from "./regions.js";
import { act, command, isTeacher, layout } from "./table.js";
import { cancel, erase, isTyping, play, playable, startAgain } from "./typing.js";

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
  const { doubt, example, paused, placing, progress } = state.table;
  if (example) return exampleOffers(example);
  if (doubt) return doubtOffers(doubt);
  if (isTyping()) return typingOffers();
  if (progress.landed.length && layout === "device") return [{ id: "again", label: "Start again", run: startAgain }];
  if (paused) return [];
  if (state.hiding) {
    if (isAsking(state) && !mayGiveUp(state)) return theyHeld(state);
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

function doubtOffers({ corrects, next }) {
  const accept = () => (isTyping() ? play() : command({ accept: true }));
  const both = next.length > 0 && !corrects;
  const yes = both ? "Play both" : isTyping() ? "Play these" : corrects ? "Correct it" : "That’s right";
  const no = both ? "Play only the new throw" : corrects ? "Leave it" : "No throw";
  return [
    { id: "forward", label: yes, key: "Enter", primary: true, run: accept },
    { id: "dismiss", label: no, key: "Escape", run: () => command({ dismiss: true }) },
  ];
}

function typingOffers() {
  const dice = playable();
  return [
    dice && {
      id: "forward",
      label: `Play ${count(dice.length, "die", "dice")}`,
      key: "Enter",
      primary: true,
      run: play,
    },
    { id: "erase", label: "Rub out a die", key: "Backspace", run: erase },
    { id: "cancel", label: "Cancel", key: "Escape", run: cancel },
  ].filter(Boolean);
}

function theyHeld({ may_have_held }) {
  const run = () => act({ they_held: true });
  return may_have_held ? [{ id: "they-held", label: "They held: next player’s throw", key: "N", run }] : [];
}
