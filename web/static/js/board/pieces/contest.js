// One round's throws side by side. In a large round, the best so far and the latest stand for the rest.

import { dice } from "../../dice.js";
import { el } from "../../dom.js";
import { colourOf, icon, who } from "../widgets.js";
import { repeated } from "./pictures.js";

/** @typedef {{player: number, dice: (number | null)[], value: number | string, best: boolean}} Entry */

const MOST = 3;

/** @type {import("./index.js").Draw<Api.ContestPiece>} */
export function contest({ throws, settled, to_throw }, { game, asked }) {
  /** @type {(player: number, values: Entry["dice"]) => Entry} */
  const unknown = (player, values) => ({ player, dice: values, value: "?", best: false });
  /** @type {Entry[]} */
  const thrown = asked
    ? [...(settled ? [] : throws), ...asked.map(({ player, dice }) => unknown(player, dice))]
    : throws;
  const blanks = repeated(game.dice, () => null);
  const toThrow = to_throw
    .filter((player) => !thrown.some((entry) => entry.player === player))
    .map((player) => unknown(player, blanks));

  const everyone = [...thrown, ...toThrow].sort((a, b) => a.player - b.player);
  const best = thrown.filter((entry) => entry.best).slice(0, 2);
  const next = toThrow.filter(({ player }) => player === game.turn);
  const entries =
    everyone.length <= MOST ? everyone : [...new Set([...best, ...thrown.slice(-1), ...next])].slice(0, MOST);

  /** @param {Entry} entry */
  function entry({ player, dice: values, value, best }) {
    const leads = best && !asked && !game.alone;
    return el(
      leads ? "div.entry.best" : "div.entry",
      { style: colourOf(game, player) },
      who(game, player),
      el("div.body", dice(values), el("b", value)),
      leads && icon("crown"),
    );
  }
  return el("div.piece.contest", entries.map(entry));
}
