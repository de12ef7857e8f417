// What a person can do about the throw on show. The first offer is usually what a clicker's forward key does.

import { $ } from "../dom.js";
import { msg, plural } from "../messages.js";
import { chooseGame } from "./another_game.js";
import { button, present } from "./buttons.js";
import { turnRectangle } from "./placing.js";
import { redraw } from "./regions.js";
import { act, command, isTeacher, layout, may } from "./table.js";
import { allowRepeat } from "./taps.js";
import { cancel, erase, isTyping, play, playable, startAgain } from "./typing.js";

/** @typedef {import("./buttons.js").Control} Control */

/** @type {(label: string, key?: string) => Control} */
const forward = (label, key = "Space") => ({
  id: "forward",
  label,
  key,
  primary: true,
  run: () => command({ forward: true }),
});

/** @param {Api.View} game */
export function drawOffers(game) {
  redraw($("#offers"), offers(game), (controls) => controls.map(button));
}

/**
 * @param {Api.View} game
 * @returns {Control[]}
 */
export function offers(game) {
  const { doubt, example, progress } = game.table;
  if (game.seat) return game.offers.map(moveOffer);
  if (example) return exampleOffers(example);
  if (doubt) return doubtOffers(doubt);
  if (isTyping()) return typingOffers();
  if (progress.landed.length && layout === "device")
    return [{ id: "again", label: msg("Start again"), run: startAgain }];
  const held = () => act({ they_held: true });
  return present([
    ...(game.table.mode === "playing" ? playOffers(game) : []),
    may("they_held") &&
      !game.over && { id: "they-held", label: msg("They held: next player’s throw"), key: "N", run: held },
    may("redo") && { id: "redo", label: msg("Redo"), key: "Y", run: () => command({ redo: true }) },
  ]);
}

/**
 * @param {Api.View} game
 * @returns {(Control | false)[]}
 */
function playOffers({ hiding, question, waiting, over, offers, seats, table }) {
  if (hiding) {
    const note = waiting > 0 && plural("{count} throw waiting", "{count} throws waiting", waiting);
    // Beside the keys of an answer, giving up must not look like the thing to do.
    const reveal = { ...forward(msg("Show the answer")), primary: Boolean(seats) };
    return [may("reveal") && { ...(question ? reveal : { ...forward(msg("Next throw")), picture: "next" }), note }];
  }
  if (over) {
    const rematch = () => command({ rematch: true });
    return [
      may("rematch") && {
        id: "rematch",
        label: msg("Rematch"),
        picture: "again",
        key: "R",
        primary: true,
        run: rematch,
      },
      may("rematch") && isTeacher && { id: "another", label: msg("Another game"), key: "G", run: chooseGame },
    ];
  }
  if (!table.placing) return offers.map(moveOffer);
  return [
    { ...forward(msg("Place it"), "Enter"), picture: "tick" },
    { id: "turn", label: msg("Turn it"), picture: "again", key: "R", run: turnRectangle },
  ];
}

/** @type {(offer: Api.View["offers"][number], index: number, all: unknown[]) => Control} */
const moveOffer = ({ action, label, key, ends_turn }, _, all) => ({
  id: JSON.stringify(action),
  label,
  key: key || undefined,
  primary: ends_turn || all.length === 1,
  run: () => act(action),
});

/** @type {(example: {step: number, steps: number}) => Control[]} */
function exampleOffers({ step, steps }) {
  const stop = {
    id: "stop",
    label: msg("Back to the game"),
    key: "Escape",
    run: () => command({ show_me: false }, null),
  };
  return step < steps ? [forward(msg("Next")), stop] : [{ ...stop, primary: true }];
}

/** @type {(doubt: NonNullable<Api.View["table"]["doubt"]>) => Control[]} */
function doubtOffers({ corrects, next }) {
  if (!may("accept")) return [];
  const accept = () => (isTyping() ? play() : command({ accept: true }));
  let [yes, no] = corrects ? [msg("Correct it"), msg("Leave it")] : [msg("That’s right"), msg("No throw")];
  if (isTyping()) yes = msg("Play these");
  if (next.length && !corrects) [yes, no] = [msg("Play both"), msg("Play only the new throw")];
  return [
    { id: "forward", label: yes, picture: "tick", key: "Enter", primary: true, run: accept },
    { id: "dismiss", label: no, picture: "cross", key: "Escape", run: () => command({ dismiss: true }) },
  ];
}

/** @returns {Control[]} */
function typingOffers() {
  const dice = playable();
  const rubOut = () => {
    erase();
    allowRepeat();
  };
  return present([
    dice && { ...forward(plural("Play {count} die", "Play {count} dice", dice.length), "Enter"), run: play },
    { id: "erase", label: msg("Rub out a die"), picture: "erase", key: "Backspace", run: rubOut },
    { id: "cancel", label: msg("Cancel"), key: "Escape", run: cancel },
  ]);
}
