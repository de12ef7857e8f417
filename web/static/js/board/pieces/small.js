// The small pieces. While a throw is asked about, none shows the last throw's answer beside the new dice.

import { dice, die } from "../../dice.js";
import { el } from "../../dom.js";
import { msg, number } from "../../messages.js";
import { icon, pawnOf, percent } from "../widgets.js";
import { repeated } from "./pictures.js";

/** @import { Child } from "../../dom.js" */
/** @import { Draw } from "./index.js" */

const MOST_SUMS = 7;
const SHORT_VALUE = 3; // letters

/** @type {(spec: string, label: Child, ...content: Child[]) => HTMLElement} */
const labelled = (spec, label, ...content) =>
  el(`div.piece${spec}`, el("div.body", content), label !== "" && el("p.label", label));

/** @type {Draw<Api.FactPiece>} */
export const fact = ({ label, value }) =>
  labelled(".fact", label, el(value.length <= SHORT_VALUE ? "b.badge" : "b.badge.words", value));

/** @type {Draw<Api.GroupsPiece>} */
export function groups(piece, { game, asked, hint }) {
  /** @param {{label: string, dice: (number | null)[], tone: string, player?: number}} group */
  const group = ({ label, dice: values, tone, player }) =>
    labelled(`.group.${tone}`, player === undefined ? label : [pawnOf(game, player), label], dice(values));
  if (hint || piece.key) return piece.groups.map(group);
  const kept = piece.groups.filter(({ tone }) => tone === "kept");
  if (asked) return [kept.map(group), group({ label: msg("Just thrown"), dice: asked[0].dice, tone: "spare" })];
  const toThrow = (kept.length > 0 || !piece.groups.length) && game.dice > 0;
  const blanks = { label: msg("To throw"), dice: repeated(game.dice, () => null), tone: "spare" };
  return [piece.groups.map(group), toThrow && group(blanks)];
}

/**
 * Each digit starts where its die fell, and slides to its place in the number.
 * @type {Draw<Api.DigitsPiece>}
 */
export function digits(piece, { game, asked }) {
  /** @type {(value: number | string, slide: number) => HTMLElement} */
  const tile = (value, slide) => el("b.digit", { style: { "--slide": slide } }, value);
  const isEmpty = asked || !piece.dice.length;
  const tiles = isEmpty
    ? repeated(game.dice, () => tile("?", 0))
    : piece.order.map((from, to) => tile(piece.dice[from], from - to));
  return labelled(isEmpty ? ".digits.empty" : ".digits", msg("Largest number"), tiles);
}

/** @type {Draw<Api.PotPiece>} */
export function pot({ total, sums, bank, risk }) {
  const added = (sums.length > MOST_SUMS ? ["…", ...sums.slice(-MOST_SUMS)] : sums).join(" + ");
  const points = number(Math.abs(risk.mean_gain), { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  /** @type {(chance: number, faces: (number | null)[], words: string) => HTMLElement} */
  const odds = (chance, faces, words) =>
    el("li", el("span.dice", faces.map(die)), el("b", percent(chance)), el("span", words));
  return [
    labelled(
      ".pot",
      sums.length > 1 ? msg("At risk: {sum}", { sum: added }) : msg("At risk"),
      icon("coin"),
      el("b", total),
    ),
    el(
      "div.piece.risk.chance",
      el("p.label", msg("The risk of another throw")),
      el(
        "ul",
        odds(risk.lose_total, [1, null], total ? msg("to lose the {total}", { total }) : msg("to end the turn")),
        odds(risk.lose_bank, [1, 1], bank ? msg("to lose the bank of {bank} too", { bank }) : msg("to throw two 1s")),
      ),
      risk.mean_gain < 0
        ? el("p.loses", msg("On average it loses {points}", { points }))
        : el("p.gains", msg("On average it gains {points}", { points })),
    ),
  ];
}
