// The throw on show: its dice and the working. A tap on the dice enters or corrects them.

import { die } from "../dice.js";
import { $, el } from "../dom.js";
import { listed, msg, plural } from "../messages.js";
import { pictureButton, present } from "./buttons.js";
import { openDialog } from "./dialog.js";
import { correct, mayCorrect, tapInThrow } from "./edit.js";
import { placeOfQuestion } from "./question.js";
import { fitted, LEAST_TYPE, redraw } from "./regions.js";
import { pickDie, stepping } from "./steps.js";
import { isTeacher, layout, may } from "./table.js";
import { beingSent, draft, isCompleting, isTyping } from "./typing.js";
import { name, pawnFor, personOf, piece } from "./widgets.js";

/**
 * @typedef {object} Hand a row of dice
 * @property {(number | null)[]} dice
 * @property {string} caption whose they are
 * @property {import("./widgets.js").Person} [person]
 * @property {import("./edit.js").Thrown} [thrown]
 * @property {number[]} [unsure]
 *
 * @typedef {{kind: "sum" | "stop" | "note", text: string}} Line
 * @typedef {{look: string, hands: Hand[], result: string, lines: Line[]}} Content
 * @typedef {{picked: number[], spent: number[]} | null} Picking
 */

const FEW_LINES = 4;
const FEW_LETTERS = 24;

/** @type {(kind: Line["kind"], ...texts: (string | false | null)[]) => Line[]} */
const linesOf = (kind, ...texts) => present(texts).map((text) => ({ kind, text }));

/**
 * @param {Api.View} game
 * @param {Api.View | null} previous
 */
export function drawTray(game, previous) {
  const { look, hands, result, lines } = contentOf(game);
  const steps = stepping(game);
  const picking = steps && { picked: steps.walk.picked, spent: steps.spent };
  const tappable = look === "ready" ? may("throw") : ["doubt", "played", "asking"].includes(look) && mayCorrect(game);
  const hasLanded = Boolean(previous) && ["roll", "practice", "doubt"].includes(game.table.change);
  $("#tray").dataset.look = look;
  redraw($("#thrown"), { look, hands, tappable, picking }, ({ look, hands, tappable, picking }) =>
    hands.map((hand) => drawHand(hand, look, tappable, picking, hasLanded)),
  );
  $("#working").hidden = placeOfQuestion(game) === "tray";
  redraw($("#working"), { result, lines, hands }, drawWorking);
}

/**
 * @param {Api.View} game
 * @returns {Content}
 */
function contentOf(game) {
  const { doubt, practice, paused, progress } = game.table;
  const sent = beingSent();
  if (sent)
    return { look: "typing", hands: [{ caption: msg("Your throw"), dice: sent }], result: msg("Sending…"), lines: [] };
  if (doubt) return doubted(doubt);
  if (isTyping() || (layout === "device" && may("throw") && progress.landed.length)) return typed(progress.landed);
  if (practice) {
    const hands = [{ caption: msg("Practice: not scored"), dice: practice.dice }];
    return { look: "practice", hands, result: practice.result, lines: linesOf("sum", ...practice.working) };
  }
  if (game.question) return asked(game, game.question);
  const isFresh = (!game.recent.length && !game.over) || (paused && isTeacher);
  return !game.last || isFresh ? ready(game) : played(game, game.last);
}

/**
 * @param {number[]} landed
 * @returns {Content}
 */
function typed(landed) {
  const missing = draft().filter((value) => !value).length;
  const result = missing ? plural("{count} more to go", "{count} more to go", missing) : msg("Enter plays these");
  const seen = isCompleting() && msg("The camera saw {dice}.", { dice: listed(landed) });
  const lines = linesOf("note", seen, seen && !missing && msg("For a whole new throw, keep typing."));
  return { look: "typing", hands: [{ caption: msg("Your throw"), dice: draft() }], result, lines };
}

/**
 * @param {NonNullable<Api.View["table"]["doubt"]>} doubt
 * @returns {Content}
 */
function doubted({ text, unsure, next }) {
  const how = unsure.length
    ? msg("To change a marked die, tap it or type its number.")
    : msg("To change them, tap a die or type them all.");
  const since = next.map((dice) => msg("Then came {dice}", { dice: listed(dice) }));
  const lines = [...linesOf("note", may("throw") && how), ...linesOf("sum", ...since)];
  return { look: "doubt", hands: [{ caption: msg("Is this right?"), dice: draft(), unsure }], result: text, lines };
}

/**
 * @param {Api.View} game
 * @param {NonNullable<Api.View["question"]>} question
 * @returns {Content}
 */
function asked(game, { throws, tries, kind, claim }) {
  const { answer } = game.table;
  const again =
    kind === "number" && answer
      ? msg("Not {given}. Try again!", { given: answer.given })
      : msg("Not quite. Try again!");
  const invitation = claim ? msg("Check the robot’s answer.") : msg("Can you work it out?");
  const first = game.seat && game.seat.given !== null ? msg("Thank you!") : invitation;
  return {
    look: "asking",
    hands: throws.map((thrown) => handOf(game, thrown)),
    result: tries ? again : first,
    lines: [],
  };
}

/**
 * @param {Api.View} game
 * @returns {Content}
 */
function ready({ dice, table: { wanted, camera, example, paused } }) {
  const [practising, count] = [paused && isTeacher, wanted || dice];
  const hands = [{ caption: practising ? msg("Practice") : msg("Ready"), dice: Array(count).fill(null) }];
  const how =
    camera.state === "live"
      ? plural("Throw {count} die under the camera.", "Throw {count} dice under the camera.", count)
      : msg("Throw, then tap what the dice show.");
  const result = practising ? msg("Try a throw") : example ? msg("Watch!") : msg("Let’s play!");
  return { look: "ready", hands, result, lines: linesOf("note", may("throw") && how) };
}

/**
 * @param {Api.View} game
 * @param {NonNullable<Api.View["last"]>} last
 * @returns {Content}
 */
function played(game, last) {
  const { recent, table } = game;
  // On a track, the working is a line for each step, and then why it stopped.
  const steps = piece(game, "track")?.steps.length ?? Infinity;
  const lines = [
    ...linesOf("note", table.answer?.right === false && msg("Here is how:")),
    ...linesOf("sum", ...last.working.slice(0, steps)),
    ...linesOf("stop", ...last.working.slice(steps)),
    ...linesOf("note", table.placing && may("move") && msg("Drag the rectangle to move it, or use the arrows.")),
  ];
  // A choice, such as where to place, is shown with the throw that it follows.
  const [thrown, before] = recent;
  const follows = thrown && (last.dice.length || (game.moves.includes(last.action) && thrown.player === last.player));
  const together = follows && game.together && thrown.player === 1 && before?.throw === thrown.throw - 1;
  const hands = together ? [before, thrown] : follows ? [thrown] : [];
  return { look: "played", hands: hands.map((thrown) => handOf(game, thrown)), result: last.result, lines };
}

/** @type {(game: Api.View, thrown: import("./edit.js").Thrown & {thrower: string | null}) => Hand} */
function handOf(game, { throw: number, player, thrower, dice }) {
  const person = { ...personOf(game, player), stars: 0 };
  return { caption: thrower ?? person.name, person, dice, thrown: { throw: number, player, dice } };
}

/** @type {(hand: Hand, look: string, tappable: boolean, picking: Picking, hasLanded: boolean) => HTMLElement} */
function drawHand({ caption, person, dice, unsure, thrown }, look, tappable, picking, hasLanded) {
  const faces = dice.map((value, index) => {
    const looks = { class: unsure?.includes(index) ? "unsure" : null, style: { "--i": index } };
    /** @type {(attributes: import("../dom.js").Attributes) => HTMLElement} */
    const key = (attributes) =>
      el("button.bare", { type: "button", "data-control": `die-${index}`, ...looks, ...attributes }, die(value));
    if (picking) {
      const state = { "aria-pressed": String(picking.picked.includes(index)), disabled: picking.spent.includes(index) };
      return key({ ...state, onclick: () => pickDie(index) });
    }
    // A child who is asked about the dice touches them to count their spots, so then only the pencil corrects them.
    if (!tappable || look === "asking") return el("span", looks, die(value));
    const place = index + 1;
    return value
      ? key({
          "aria-label": msg("Correct die {place}, which shows {value}", { place, value }),
          onclick: () => correct(index, thrown),
        })
      : key({ "aria-label": msg("Enter die {place}", { place }), onclick: tapInThrow });
  });
  const pencil =
    tappable &&
    look === "asking" &&
    !person?.isRobot &&
    pictureButton("pencil", msg("Correct the throw"), () => correct(0, thrown));
  return el(
    "div.hand",
    {
      class: present([hasLanded && "landing", person?.isRobot && "robot"]).join(" "),
      style: { "--count": dice.length },
    },
    el("p.caption", person && pawnFor(person), name(caption), pencil),
    el("div.faces-thrown", faces),
  );
}

/**
 * Working that would need small type loses its first lines instead, and a button shows it whole.
 * @param {{result: string, lines: Line[]}} working
 */
function drawWorking({ result, lines }) {
  const list = () =>
    lines.map(({ kind, text }, index) =>
      el(`li.${kind}`, { "data-optional": kind === "note" ? 0 : 1, style: { "--i": index } }, text),
    );
  const showAll = () => openDialog({ title: result, look: "working", content: el("ul.work-lines", list()) });
  return fitted(
    lines.length > FEW_LINES || result.length > FEW_LETTERS ? "div.long" : "div",
    LEAST_TYPE,
    1.6,
    el("p.result", result),
    el("ul.work-lines", list()),
    lines.some(({ kind }) => kind !== "note") &&
      el("button.left-out", { type: "button", onclick: showAll }, msg("Show all")),
  );
}
