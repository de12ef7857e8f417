// The pad beside the game: six faces to tap a throw in or, while a question is open, the keys that answer it.

import { $, el } from "../dom.js";
import { msg } from "../messages.js";
import * as answering from "./answer.js";
import { button, pictureButton } from "./buttons.js";
import { faces } from "./dice_dialog.js";
import { redraw } from "./regions.js";
import { stepping, stopHere, takeStepBack } from "./steps.js";
import { command, layout, may, table } from "./table.js";
import { beingSent, typeDie } from "./typing.js";
import { icon, personOf, whoFor } from "./widgets.js";

const WORKING_CAMERA = ["live", "demo"];
const MOST_DOTS = 10; // a choice up to this is also shown as dots, for a child who does not know its numeral

/** @param {Api.View} game */
export function drawPad(game) {
  const pad = $("#pad", document, HTMLFieldSetElement);
  const look = lookOf(game);
  $("#board").dataset.pad = look;
  $("#board").classList.toggle("answering", !["none", "dice", "seat"].includes(look));
  pad.hidden = look === "none";
  pad.disabled = table.stuck || (look === "dice" && (!may("throw") || Boolean(beingSent())));
  const data = { look, choices: choicesOf(game), seat: look === "seat" && game.seat };
  redraw($("#keys"), data, ({ look, choices, seat }) => {
    if (look === "dice") return [el("h2", msg("Tap each die")), faces((value) => typeDie(value, true))];
    if (look === "number") return numberKeys();
    if (look === "mark") return markKeys();
    if (look === "steps") return [stepKeys(), choices.length > 0 && choiceKeys(choices)];
    return seat ? ownAnswer(seat) : look !== "none" && choiceKeys(choices);
  });
  // The keys stay as they are while digits are typed, so that none is replaced under a finger.
  const typed = answering.typedAnswer();
  $("#typed").hidden = !(look === "number" || (typed && answering.isAsking(game)));
  $("#typed").textContent = typed;
}

/** @param {Api.View} game */
function lookOf(game) {
  const { question, seat, demo } = game;
  if (question?.claim && may("mark")) return "mark";
  if (question && answering.isAsking(game)) {
    if (stepping(game)) return "steps";
    return question.kind === "player" ? "players" : question.choices.length ? "choices" : "number";
  }
  if (seat) return (question ? seat.given !== null : seat.result) ? "seat" : "none";
  const hasCamera = WORKING_CAMERA.includes(game.table.camera.state) || demo;
  return (layout === "device" || !hasCamera) && !(question && game.seats) ? "dice" : "none";
}

/** @param {Api.View} game */
function choicesOf(game) {
  const { question } = game;
  if (!question || !answering.isAsking(game)) return [];
  const steps = stepping(game);
  const start = steps && steps.position - steps.walk.steps.length;
  return question.choices.map(({ value, label }, index) => ({
    label,
    disabled: question.tries > 0 && game.table.answer?.given === value,
    given: question.kind === "space" ? { space: value } : value,
    key: answering.isPickedByPlace(question) ? String(index + 1) : undefined,
    person: question.kind === "player" && value in game.players && personOf(game, value),
    isNoMove: value === start,
    isTie: question.kind === "player" && !(value in game.players),
    dots: question.kind === "number" && question.choices.every(({ value }) => value <= MOST_DOTS) ? value : 0,
  }));
}

/** @param {ReturnType<typeof choicesOf>} choices */
function choiceKeys(choices) {
  const keys = choices.map(({ label, given, key, person, dots, disabled, isTie, isNoMove }, index) => {
    const counted =
      dots > 0 &&
      el(
        "span.dots",
        Array.from({ length: dots }, () => el("i")),
      );
    const run = () => answering.answer(given);
    if (isNoMove) return pictureButton("cross", label, run);
    return button({
      id: `answer-${index}`,
      label: person ? whoFor(person) : [isTie && el("b.tie", { "aria-hidden": true }, "="), el("b", label), counted],
      key,
      disabled,
      run,
    });
  });
  const letters = Math.max(...choices.map(({ label }) => label.length));
  return el("div.pad-keys.choice-keys", { style: { "--letters": letters } }, keys);
}

function numberKeys() {
  /** @param {number} digit */
  const key = (digit) => el("button", { type: "button", onclick: () => answering.typeAnswer(digit) }, digit);
  return el(
    "div.pad-keys.number-keys",
    [1, 2, 3, 4, 5, 6, 7, 8, 9].map(key),
    pictureButton("erase", msg("Rub out"), answering.eraseAnswer),
    key(0),
    pictureButton("tick", msg("Check my answer"), answering.submitAnswer, "primary"),
  );
}

const stepKeys = () =>
  el(
    "div.pad-keys.step-keys",
    button({ id: "stop", label: msg("I can’t"), picture: "hand", primary: true, run: stopHere }),
    pictureButton("back", msg("Take a step back"), takeStepBack),
  );

const markKeys = () =>
  el(
    "div.pad-keys.mark-keys",
    button({ id: "right", label: msg("Right"), picture: "tick", key: "1", run: () => command({ mark: true }) }),
    button({ id: "wrong", label: msg("Wrong"), picture: "cross", key: "0", run: () => command({ mark: false }) }),
  );

/** @param {NonNullable<Api.View["seat"]>} seat */
function ownAnswer({ result }) {
  if (!result)
    return el("div.own.card", { role: "status" }, icon("eye"), el("p", msg("Your answer is in. Look at the board!")));
  const { right, given, answer, solved } = result;
  return el(
    right ? "div.own.card.right" : "div.own.card",
    { role: "status" },
    right ? icon("star") : given && el("s", given),
    el("b", answer),
    el("p", right ? msg("That’s right!") : msg("The answer was {answer}.", { answer }), el("span.solved", solved)),
  );
}
