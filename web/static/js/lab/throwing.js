// Where dice come in at this table: the last handful, six faces to tap, and the camera's question on its picture.

import { die } from "../dice.js";
import { el, fill, redraw } from "../dom.js";
import { msg, plural } from "../messages.js";
import { chosen, handful, rubbedOut, tapped, values } from "./handful.js";
import { stillPicture } from "./still.js";

/** @typedef {(command: object) => Promise<unknown>} Send */

const FACES = [1, 2, 3, 4, 5, 6];

/** @param {Send} send */
export function throwing(send) {
  const [prompt, shown, buttons] = [el("h2", { "aria-live": "polite" }), el(".lab-dice"), el(".row")];
  const faces = FACES.map((face) => el("button", { type: "button", onclick: () => tap(face) }, die(face)));
  const card = el("section.card.stack.throwing", prompt, shown, el(".lab-faces", faces), buttons);
  const picture = el(".card.lab-picture");
  /** @type {{table: Api.View["table"], mine: Api.LabTable | undefined} | null} */
  let now = null;
  let hand = handful();
  let asked = "null";
  /** @type {HTMLCanvasElement | null} */
  let still = null;

  /** @param {Api.View["table"]} table @param {Api.LabTable | undefined} mine */
  function draw(table, mine) {
    now = { table, mine };
    const question = JSON.stringify(table.doubt && [table.doubt.dice, table.doubt.places]);
    if (question !== asked) {
      [asked, still, hand] = [question, null, handful(table.doubt?.dice, table.doubt?.unsure)];
      if (table.doubt?.places.length && !table.camera_hidden)
        stillPicture().then((taken) => {
          if (asked === question) {
            still = taken;
            change(hand);
          }
        });
    }
    change(hand);
  }

  /** @param {typeof hand} next */
  function change(next) {
    hand = next;
    if (hand.done) return count();
    if (!now) return;
    const { table, mine } = now;
    const isOpen = Boolean(table.doubt || hand.dice.length);
    const landed = table.progress.landed;
    prompt.textContent = hand.unsure.length
      ? msg("What does the marked die show?")
      : (table.doubt?.text ?? (landed.length ? table.progress.message : (mine?.prompt ?? "")));
    const lying = landed.length ? landed : (mine?.last ?? []);
    shown.classList.toggle("many", (isOpen ? hand.dice : lying).length > 12);
    redraw(shown, isOpen ? hand : lying, () =>
      isOpen ? hand.dice.map((value, index) => value && mark(index, {}, die(value))) : lying.map((value) => die(value)),
    );
    const state = {
      isOpen,
      asking: hand.unsure.length > 0,
      size: values(hand).length,
      thrown: Boolean(mine?.throws),
      lying: table.progress.lying.length > 0,
    };
    redraw(buttons, state, actions);
    const places = table.doubt?.places ?? [];
    fill(
      picture,
      still && el("div", { style: { "--shape": still.width / still.height } }, still, places.map(onPicture)),
    );
  }

  /** @param {{isOpen: boolean, asking: boolean, size: number, thrown: boolean, lying: boolean}} state */
  function actions({ isOpen, asking, size, thrown, lying }) {
    /** @type {(label: string, onclick: () => unknown, kind?: string) => HTMLElement} */
    const button = (label, onclick, kind = "") => el(`button.small${kind}`, { type: "button", onclick }, label);
    if (!isOpen)
      return [
        lying && button(msg("Count the dice that lie there"), () => send({ accept: true })),
        thrown && button(msg("Undo"), undo),
      ];
    return [
      asking && button(msg("Leave it out"), () => tap(null)),
      !asking && size > 0 && button(plural("Count {count} die", "Count {count} dice", size), count, ".primary"),
      button(msg("Drop this throw"), undo),
    ];
  }

  /** @param {number} index @param {import("../dom.js").Attributes} attributes @param {Node} [child] */
  function mark(index, attributes, child) {
    const kind = hand.unsure[0] === index ? ".doubted.next" : hand.unsure.includes(index) ? ".doubted" : "";
    return el(`button${kind}`, { type: "button", onclick: () => change(chosen(hand, index)), ...attributes }, child);
  }

  /** @param {{x: number, y: number, size: number}} place @param {number} index */
  function onPicture({ x, y, size }, index) {
    const style = { "--x": `${100 * x}%`, "--y": `${100 * y}%`, "--size": `${170 * size}%` };
    return hand.dice[index] !== null && mark(index, { style, "aria-label": String(hand.dice[index]) });
  }

  /** Tapped dice complete those that have landed. @param {number | null} face */
  function tap(face) {
    const wanted = now?.mine?.wanted;
    change(
      tapped(hand, face, wanted ? wanted - (now?.table.doubt ? 0 : (now?.table.progress.landed.length ?? 0)) : null),
    );
  }

  function count() {
    const dice = values(hand);
    change(now?.table.doubt ? { ...hand, done: false } : handful());
    if (dice.length) send({ throw: dice });
  }

  function undo() {
    if (now?.table.doubt) send({ dismiss: true });
    else if (hand.dice.length) change(handful());
    else send({ undo: true });
  }

  /** @param {string} key @returns {boolean} whether it meant anything */
  function press(key) {
    if (FACES.includes(Number(key))) tap(Number(key));
    else if (key === "Enter" && hand.dice.length && !hand.unsure.length) count();
    else if (key === "Backspace") hand.unsure.length ? tap(null) : change(rubbedOut(hand));
    else if (key.toLowerCase() === "u" || key === "PageUp") undo();
    else return false;
    return true;
  }

  return { card, picture, draw, press };
}
