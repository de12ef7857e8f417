// The throw on show: its dice, the working, and what can be done about it.

import { die } from "../dice.js";
import { $, el } from "../dom.js";
import { name, piece, who } from "./widgets.js";
import { button } from "./buttons.js";
import { correct, tapInThrow } from "./edit.js";
import { offers } from "./offers.js";
import { fitted, redraw } from "./regions.js";
import { mayPlay, shown, table } from "./table.js";
import { draft, isTyping } from "./typing.js";

const FEW_LINES = 4;
const EVERYONES = ["finish", "last_round", "rename", "leave"]; // actions that are not a player's move

export function drawTray(state, previous) {
  const scene = sceneOf(state);
  const landing = previous && ["roll", "practice", "doubt"].includes(state.table.change);
  $("#tray").dataset.look = scene.look;
  redraw($("#thrown"), [scene.look, scene.hands], () => scene.hands.map((hand) => drawHand(hand, scene.look, landing)));
  redraw($("#working"), [scene.result, scene.lines, scene.hands], () => drawWorking(scene));
  const buttons = mayPlay ? offers(state) : [];
  redraw($("#offers"), buttons, () => buttons.map(button));
}

/** `hands` are rows of dice, each with whose they are; `lines` are `[kind, text]`. */
function sceneOf(state) {
  const game = shown(state);
  const { doubt, practice, paused } = state.table;
  if (doubt) {
    const hands = [{ caption: "Is this right?", dice: draft(), unsure: doubt.unsure }];
    const how = mayPlay ? [["note", "To change a die, tap it or type its number."]] : [];
    return { look: "doubt", hands, result: doubt.text, lines: how };
  }
  if (isTyping()) {
    const missing = draft().filter((value) => !value).length;
    return {
      look: "typing",
      hands: [{ caption: "Typing a throw", dice: draft() }],
      result: `${missing} more to go`,
      lines: [],
    };
  }
  if (state.question) {
    const lines = [["note", "Can you work it out?"]];
    return { look: "asking", hands: state.question.throws.map(handOf), result: "Think first!", lines };
  }
  if (practice) {
    const hands = [{ caption: "Practice: not scored", dice: practice.dice }];
    return { look: "practice", hands, result: practice.result, lines: practice.working.map((line) => ["sum", line]) };
  }
  if (!game.last || paused) {
    const hands = [{ caption: paused ? "Practice" : "Ready", dice: Array(game.dice || state.table.wanted).fill(null) }];
    const how =
      state.table.camera.state === "live"
        ? "Throw the dice under the camera."
        : "Throw, then type or tap what the dice show.";
    const lines = mayPlay && !state.demo ? [["note", how]] : [];
    return { look: "ready", hands, result: paused ? "Try a throw" : "Let’s play!", lines };
  }
  const { last, recent } = game;
  // Martinetti's working is a line for each step, and then why it stopped.
  const steps = piece(game, "track")?.steps.length ?? Infinity;
  const lines = last.working.map((line, index) => [index < steps ? "sum" : "stop", line]);
  const hands = last.dice.length ? thrownTogether(game).map(handOf) : EVERYONES.includes(last.action) ? [] : [last];
  const placed = last.action === "place" && recent[0];
  return { look: "played", hands: placed ? [handOf(placed)] : hands, result: last.result, lines };
}

function thrownTogether({ options, recent: [last, before] }) {
  return options.together && last.player === 1 && before?.throw === last.throw - 1
    ? [before, last]
    : EVERYONES.includes(last.action)
      ? []
      : [last];
}

const handOf = ({ throw: number, player, name, thrower, dice }) => ({ throw: number, player, name, thrower, dice });

function drawHand(hand, look, landing) {
  const caption = hand.caption ?? [
    who(table.state, hand.player),
    hand.thrower && name(`(${hand.thrower})`),
    hand.dice.length > 0 && el("span", "threw"),
  ];
  const face = (value, index) => {
    const attributes = { class: hand.unsure?.includes(index) ? "unsure" : null, style: { "--i": index } };
    if (!mayPlay || look === "practice" || look === "typing") return el("span", attributes, die(value));
    const label = value ? `Correct die ${index + 1}, which shows ${value}` : `Enter die ${index + 1}`;
    const onclick = look === "ready" ? tapInThrow : () => correct(index, hand);
    return el(
      "button.bare",
      { ...attributes, type: "button", "aria-label": label, "data-control": `die-${index}`, onclick },
      die(value),
    );
  };
  return el(
    landing ? "div.hand.landing" : "div.hand",
    { style: { "--count": hand.dice.length } },
    el("p.caption", caption),
    hand.dice.length > 0 && el("div.faces-thrown", hand.dice.map(face)),
  );
}

function drawWorking({ result, lines }) {
  return fitted(
    lines.length > FEW_LINES ? "div.long" : "div",
    0.7,
    1.6,
    el("p.result", result),
    el(
      "ul.lines",
      lines.map(([kind, text], index) => el(`li.${kind}`, { style: { "--i": index } }, text)),
    ),
  );
}
