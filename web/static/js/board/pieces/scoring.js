// Farkle's turn: the scoring dice in groups with their points, the rest, and what is at stake. A tap moves a die.

import { dice, die } from "../../dice.js";
import { el } from "../../dom.js";
import { msg, plural } from "../../messages.js";
import { fitted } from "../regions.js";
import { act } from "../table.js";
import { percent } from "../widgets.js";
import { repeated } from "./pictures.js";

/** @import { Child } from "../../dom.js" */

/** @type {(spec: string, label: Child, ...content: Child[]) => HTMLElement} */
const box = (spec, label, ...content) => el(`div.box${spec}`, el("div.content", content), el("p", label));

/** @type {import("./index.js").Draw<Api.ScoringPiece>} */
export function scoring({ earlier, carried, groups, rest, total, to_bank: toBank, entry, farkle }, { takesMoves }) {
  /** @type {(all: Api.TappedDie[], where: number | "rest") => Child} */
  const tappable = (all, where) =>
    all.map(({ value, action }, at) => {
      if (!action || !takesMoves) return die(value);
      const label = where === "rest" ? msg("Set aside: {value}", { value }) : msg("Throw again: {value}", { value });
      return el(
        "button.bare",
        { "data-control": `die-${where}-${at}`, "aria-label": label, onclick: () => act(action) },
        die(value),
      );
    });

  const row = [
    carried > 0 &&
      box(
        ".earlier",
        msg("So far {points}", { points: carried }),
        earlier.length ? dice(earlier) : el("b", msg("All six!")),
      ),
    groups.map((group, at) => box(".scores", el("b", group.points), tappable(group.dice, at))),
    rest.length > 0 && box(".rest", msg("Throw again"), tappable(rest, "rest")),
    total === 0 && box(".rest", msg("A 1 is 100, a 5 is 50, or three alike"), dice(repeated(6, () => null))),
  ];
  const { ways, of } = farkle;
  const odds = plural(
    "farkle: {ways} in {of} with {count} die",
    "farkle: {ways} in {of} with {count} dice",
    farkle.dice,
    { ways, of },
  );
  const figures = [
    box(".figure.total", msg("this turn"), el("b", total)),
    toBank !== null && box(".figure", msg("if you hold"), el("b", `+${toBank}`)),
    toBank === null && Boolean(entry) && box(".figure", msg("needed to hold"), el("b", entry)),
    box(".figure.chance", odds, el("b", percent(farkle.chance, 1))),
  ];
  return fitted("div.scoring", 0.4, 1.6, el("div.row", row), el("div.row", figures));
}
