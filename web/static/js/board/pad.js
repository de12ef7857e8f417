// The pad beside the game: six faces to tap a throw in or, while a question is open, the keys that answer it.

import { $, el } from "../dom.js";
import * as answering from "./answer.js";
import { button, noteTap } from "./buttons.js";
import { faces } from "./dice_dialog.js";
import { redraw } from "./regions.js";
import { layout, table } from "./table.js";
import { beingSent, typeDie, whyNoThrow } from "./typing.js";
import { icon, who } from "./widgets.js";

const WORKING_CAMERA = ["live", "demo"];

export function drawPad(state) {
  const pad = $("#pad");
  const asking = answering.isAsking(state);
  const byHand = layout === "device" || !(WORKING_CAMERA.includes(state.table.camera.state) || state.demo);
  const choices = asking && answering.answerChoices(state);
  const look = asking ? (choices ? state.question.kind : "number") : byHand ? "dice" : "none";
  $("#board").dataset.pad = look;
  $("#board").classList.toggle("answering", asking);
  pad.hidden = look === "none";
  pad.disabled = table.stuck || (!asking && Boolean(whyNoThrow(state) || beingSent()));
  redraw(pad, [look, choices, choices && state.pawns], () => {
    if (!asking) return [el("h2", "Tap each die"), faces(tapDie)];
    return choices ? choiceKeys(state, choices) : numberKeys();
  });
  if (asking) showTyped(state);
}

function tapDie(value, event) {
  noteTap(event); // the keys of an answer may appear under this very finger
  typeDie(value, true);
}

function numberKeys() {
  const key = (digit) => el("button", { type: "button", onclick: () => answering.typeAnswer(digit) }, digit);
  return [
    el("output", { "aria-label": "Your answer" }),
    el(
      "div.pad-keys",
      [1, 2, 3, 4, 5, 6, 7, 8, 9].map(key),
      el("button", { type: "button", "aria-label": "Rub out", onclick: answering.eraseAnswer }, icon("erase")),
      key(0),
      el(
        "button.primary",
        { type: "button", "aria-label": "Check my answer", onclick: answering.submitAnswer },
        icon("tick"),
      ),
    ),
  ];
}

function choiceKeys(state, choices) {
  const isSpace = state.question.kind === "space";
  const key = ({ value, label, digits }) =>
    button({
      id: `answer-${value}`,
      label: !isSpace && value in state.players ? who(state, value) : label,
      key: isSpace ? null : digits,
      run: () => answering.answer(value),
    });
  return [el("h2", { "aria-live": "polite" }), el("div.pad-keys", choices.map(key))];
}

/** The keys stay as they are while digits are typed, so that none is replaced under a finger. */
function showTyped(state) {
  const [digits, choice] = [answering.typedAnswer(), answering.typedChoice(state)];
  if ($("#pad output")) return ($("#pad output").textContent = digits);
  const other = answering.typedChoices(state).length > 1 ? ", or ↓ for the other" : "";
  const invitation = state.question.kind === "space" ? "Tap where you stop" : "Tap who";
  $("#pad h2").textContent = digits ? `${digits}? Enter${other}` : invitation;
  for (const key of $("#pad .pad-keys").children) {
    key.classList.toggle("primary", key.dataset.control === `answer-${choice?.value}`);
  }
  $("#pad .primary")?.scrollIntoView({ block: "nearest" });
}
