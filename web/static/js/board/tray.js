// The throw on show: its dice and the working.

import { die } from "../dice.js";
import { $, count, el } from "../dom.js";
import { openDialog } from "./dialog.js";
import { correct, tapInThrow } from "./edit.js";
import { LEAST_TYPE, fitted, redraw } from "./regions.js";
import { isTeacher, layout, mayPlay } from "./table.js";
import { beingSent, draft, isCompleting, isTyping } from "./typing.js";
import { memberName, name, pawnOf, piece, shortName, shortened } from "./widgets.js";

const FEW_LINES = 4;
const FEW_LETTERS = 24;
const HOW_TO_ANSWER = { space: "Tap the space, or type its number.", player: "Tap the name." };

const note = (text) => (mayPlay && text ? [["note", text]] : []);

export function drawTray(state, previous) {
  const { look, hands, result, lines } = contentOf(state);
  const landing = previous && ["roll", "practice", "doubt"].includes(state.table.change);
  $("#tray").dataset.look = look;
  redraw($("#thrown"), [look, hands, state.players, state.pawns], () =>
    hands.map((hand) => drawHand(state, hand, look, landing)),
  );
  const working = [shortened(state, result), lines.map(([kind, text]) => [kind, shortened(state, text)])];
  redraw($("#working"), [working, hands], () => drawWorking(...working));
}

/** `hands` are rows of dice, each with whose they are; `lines` are `[kind, text]`. */
function contentOf(state) {
  const { doubt, practice, paused, progress } = state.table;
  if (beingSent())
    return { look: "typing", hands: [{ caption: "Your throw", dice: beingSent() }], result: "Sending…", lines: [] };
  if (doubt) return doubted(doubt);
  if (isTyping() || (layout === "device" && progress.landed.length)) return typed(progress);
  if (practice) {
    const hands = [{ caption: "Practice: not scored", dice: practice.dice }];
    return { look: "practice", hands, result: practice.result, lines: practice.working.map((line) => ["sum", line]) };
  }
  if (state.question) return asked(state);
  const nothingYet = !state.last || (!state.recent.length && !state.over);
  return nothingYet || (paused && isTeacher) ? ready(state) : played(state);
}

function typed({ landed }) {
  const missing = draft().filter((value) => !value).length;
  const result = missing ? `${missing} more to go` : "Enter plays these";
  const seen = `The camera saw ${landed.join(" and ")}.`;
  const how = isCompleting() && (missing ? seen : `${seen} For a whole new throw, keep typing.`);
  return { look: "typing", hands: [{ caption: "Your throw", dice: draft() }], result, lines: note(how) };
}

function doubted({ text, unsure, next }) {
  const how = unsure.length
    ? "To change a marked die, tap it or type its number."
    : "To change them, tap a die or type them all.";
  return {
    look: "doubt",
    hands: [{ caption: "Is this right?", dice: draft(), unsure }],
    result: text,
    lines: [...note(how), ...next.map((dice) => ["sum", `Then came ${dice.join(", ")}`])],
  };
}

function asked({ question: { throws, tries, kind }, table: { paused, answer } }) {
  const hands = throws.map(handOf);
  if (paused || !kind) return { look: "asking", hands, result: "Think first!", lines: [] };
  const given = kind === "number" && answer ? `Not ${answer.given}.` : "Not quite.";
  const result = tries ? `${given} Try again!` : "Can you work it out?";
  return { look: "asking", hands, result, lines: note(HOW_TO_ANSWER[kind] ?? "Tap your answer, or type it.") };
}

function ready({ dice, demo, table }) {
  const { wanted, camera, example } = table;
  const practising = table.paused && isTeacher;
  const hands = [{ caption: practising ? "Practice" : "Ready", dice: Array(wanted || dice).fill(null) }];
  const how =
    camera.state === "live"
      ? `Throw ${count(hands[0].dice.length, "die", "dice")} under the camera.`
      : "Throw, then tap what the dice show.";
  const hasLanes = $("#board").dataset.look !== "all";
  const animals = !practising && hasLanes && "Tap your name to choose an animal.";
  const lines = demo || example ? [] : [...note(how), ...note(animals)];
  return { look: "ready", hands, result: practising ? "Try a throw" : example ? "Watch!" : "Let’s play!", lines };
}

function played(game) {
  const { last, recent, table } = game;
  // On a track, the working is a line for each step, and then why it stopped.
  const steps = piece(game, "track")?.steps.length ?? Infinity;
  const lines = last.working.map((line, index) => [index < steps ? "sum" : "stop", line]);
  if (table.placing) lines.push(...note("Drag the rectangle to move it, or use the arrows."));
  if (table.answer?.right === false) lines.unshift(["note", "Here is how:"]);
  // A choice, such as where to place, is shown with the throw that it follows.
  const [thrown, before] = recent;
  const follows = thrown && (last.dice.length || (game.moves.includes(last.action) && thrown.player === last.player));
  const together = follows && game.together && thrown.player === 1 && before?.throw === thrown.throw - 1;
  const hands = together ? [before, thrown] : follows ? [thrown] : [];
  return { look: "played", hands: hands.map(handOf), result: last.result, lines };
}

const handOf = ({ throw: number, player, thrower, dice }) => ({ throw: number, player, thrower, dice });

function drawHand(game, hand, look, landing) {
  const caption = hand.caption ?? [
    pawnOf(game, hand.player),
    el(
      "span",
      name(hand.thrower ? memberName(game, hand.thrower) : shortName(game, hand.player)),
      el("span.verb", " threw"),
    ),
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
    el("div.faces-thrown", hand.dice.map(face)),
  );
}

/** Working that would need small type loses its first lines instead, and a button shows it whole. */
function drawWorking(result, lines) {
  const list = () =>
    lines.map(([kind, text], index) =>
      el(`li.${kind}`, { "data-optional": kind === "note" ? 0 : 1, style: { "--i": index } }, text),
    );
  const showAll = () => openDialog({ title: result, look: "working", content: el("ul.lines", list()) });
  const more = el("button.left-out", { type: "button", onclick: showAll }, "Show all");
  return fitted(
    lines.length > FEW_LINES || result.length > FEW_LETTERS ? "div.long" : "div",
    LEAST_TYPE,
    1.6,
    el("p.result", result),
    el("ul.lines", list()),
    lines.some(([kind]) => kind !== "note") && more,
  );
}
