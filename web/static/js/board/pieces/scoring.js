// Farkle's turn: the scoring dice in groups with their points, the rest, and what is at stake. A tap moves a die.

import { dice, die } from "../../dice.js";
import { count, el } from "../../dom.js";
import { fitted } from "../regions.js";
import { act } from "../table.js";
import { percent } from "../widgets.js";

const box = (spec, label, ...content) => el(`div.box${spec}`, el("div.content", content), el("p", label));

export function scoring(piece, { asked, takesMoves }) {
  const { earlier, carried, groups, rest, total, to_bank: toBank, entry, farkle } = piece;
  // While the class is asked about a new throw, the last one's dice are as good as set aside.
  const kept = asked ? [...earlier, ...groups.flatMap((group) => group.dice.map(({ value }) => value))] : earlier;
  const before = asked ? total : carried;
  const showKept = kept.length > 0 && (!asked || kept.length + asked[0].dice.length === 6);
  const row = [
    before > 0 && box(".earlier", ["So far ", el("b", String(before))], showKept ? dice(kept) : el("b", "All six!")),
    asked
      ? box(".rest", "Just thrown", dice(asked[0].dice))
      : [
          groups.map((group, at) => box(".scores", el("b", String(group.points)), group.dice.map(tappable(at, true, takesMoves)))),
          rest.length > 0 && box(".rest", "Throw again", rest.map(tappable("rest", false, takesMoves))),
          total === 0 && box(".rest", "A 1 is 100, a 5 is 50, or three alike", dice(Array(6).fill(null))),
        ],
  ];
  const hold = toBank === null ? entry > 0 && box(".figure", "to hold", el("b", `Need ${entry}`)) : box(".figure", "if you hold", el("b", `+${toBank}`));
  const odds = `farkle: ${farkle.ways} in ${farkle.of} with ${count(farkle.dice, "die", "dice")}`;
  const figures = [box(".figure.total", "this turn", el("b", String(total))), hold, box(".figure", odds, el("b", percent(farkle.chance, 1)))];
  return fitted("div.scoring", 0.4, 1.6, el("div.row", row), !asked && el("div.row", figures));
}

const tappable = (where, setAside, takesMoves) => ({ value, action }, at) =>
  action && takesMoves
    ? el(
        "button.bare",
        {
          "data-control": `die-${where}-${at}`,
          "aria-label": `${setAside ? "Throw again" : "Set aside"}: ${value}`,
          onclick: (event) => act(action),
        },
        die(value),
      )
    : die(value);
