// The small pieces. While the class is being asked, none shows the last throw's answer beside the new dice.

import { dice, die } from "../../dice.js";
import { el } from "../../dom.js";
import { icon, percent } from "../widgets.js";

const MOST_SUMS = 7;

const labelled = (spec, label, ...content) => el(`div.piece${spec}`, el("div.body", content), el("p.label", label));

export const fact = ({ label, value }) =>
  labelled(".fact", label, el(typeof value === "number" ? "b.badge" : "b.badge.words", value));

export function groups(piece, { game, asked, hint }) {
  const group = ({ label, dice: values, tone }) => labelled(`.group.${tone}`, label, dice(values));
  if (hint) return piece.groups.map(group);
  const kept = piece.groups.filter(({ tone }) => tone === "kept");
  const drawn = asked && !piece.key ? kept : piece.groups;
  if (asked && !piece.key)
    return [drawn.map(group), group({ label: "Just thrown", dice: asked[0].dice, tone: "spare" })];
  const toThrow = (kept.length > 0 || !drawn.length) && game.dice > 0;
  return [drawn.map(group), toThrow && group({ label: "To throw", dice: Array(game.dice).fill(null), tone: "spare" })];
}

/** Each digit starts where its die fell, and slides to its place in the number. */
export function digits(piece, { game, asked }) {
  const tile = (value, slide) => el("b.digit", { style: { "--slide": slide } }, value);
  if (asked)
    return labelled(
      ".digits",
      "In which order?",
      asked[0].dice.map((value) => tile(value, 0)),
    );
  if (!piece.dice.length)
    return labelled(
      ".digits.empty",
      "Largest number",
      Array.from({ length: game.dice }, () => tile("?", 0)),
    );
  return labelled(
    ".digits",
    "Largest number",
    piece.order.map((from, to) => tile(piece.dice[from], from - to)),
  );
}

/** A ten frame: what was thrown, what must be added, and any that spill over and must be taken away. */
export function frame({ size, filled: thrown }, { asked, hint }) {
  const filled = asked ? 0 : thrown;
  const cell = (look, index) => el(`span.cell.${look}`, { style: { "--i": index } });
  const cells = Array.from({ length: size }, (_, index) =>
    cell(index < filled ? "full" : filled ? "gap" : "bare", index),
  );
  const over = Array.from({ length: Math.max(0, filled - size) }, (_, index) => cell("over", size + index));
  const gap = Math.abs(size - filled);
  const words = !filled ? `Make ${size}` : !gap ? `Exactly ${size}` : filled > size ? `Take away ${gap}` : `Add ${gap}`;
  return el(
    "div.piece.frame",
    el("div.cells", cells),
    over.length > 0 && el("div.spill", over),
    !hint && el("p.words", words),
  );
}

/** A product as rows of dots, to be counted. */
export function array({ rows, columns }) {
  const dots = Array.from({ length: rows * columns }, () => el("span"));
  return el(
    "div.piece.array",
    el("div.dots", { style: { "--columns": columns } }, dots),
    el("p.words", `${rows} × ${columns}`),
  );
}

export function pot({ total, sums, bank, risk }) {
  const added = sums.length > MOST_SUMS ? ["…", ...sums.slice(-MOST_SUMS)] : sums;
  const gain = Math.abs(risk.mean_gain).toFixed(1);
  const odds = (chance, faces, words) =>
    el("li", el("span.dice", faces.map(die)), el("b", percent(chance)), el("span", words));
  return [
    labelled(".pot", sums.length > 1 ? `At risk: ${added.join(" + ")}` : "At risk", icon("coin"), el("b", total)),
    el(
      "div.piece.risk.chance",
      el("p.label", "The risk of another throw"),
      el(
        "ul",
        odds(risk.lose_total, [1, null], total ? `to lose the ${total}` : "to end the turn"),
        odds(risk.lose_bank, [1, 1], bank ? `to lose the bank of ${bank} too` : "to throw two 1s"),
      ),
      el(risk.mean_gain < 0 ? "p.loses" : "p.gains", `On average it ${risk.mean_gain < 0 ? "loses" : "gains"} ${gain}`),
    ),
  ];
}
