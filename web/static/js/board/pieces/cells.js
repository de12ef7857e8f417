// Four in a Row's grid. Finding the cell is the sum, so none is pointed at until the question has been answered.

import { el } from "../../dom.js";
import { msg } from "../../messages.js";
import { answer, isAsking } from "../answer.js";
import { act, may, table } from "../table.js";
import { colourOf, pawnOf } from "../widgets.js";

/** @type {import("./index.js").Draw<Api.CellsPiece>} */
export function cells({ size, cells, to_find: toFind }, { game, asked, takesMoves }) {
  const isQuestion = isAsking(game) && game.question?.kind === "cell";
  const known = toFind && !asked && game.table.think_first ? toFind[0] * toFind[1] : null;

  /** @param {Api.NumberedCell} cell */
  async function tap({ x, y, number, player }) {
    if (isQuestion) {
      const isRight = (await answer(number)) && table.state.table.answer?.right;
      if (!isRight || player !== null || !may("claim")) return;
    }
    act({ claim: { x, y } });
  }

  /** @param {Api.NumberedCell} cell */
  function draw(cell) {
    const { x, y, number, player, in_line: inLine } = cell;
    const isTappable = isQuestion || (takesMoves && toFind && player === null);
    const look = inLine ? "taken in-line" : player !== null ? "taken" : number === known ? "found" : null;
    return el(
      isTappable ? "button.square" : "div.square",
      {
        class: look,
        style: player !== null && colourOf(game, player),
        "data-control": `cell-${x}-${y}`,
        title: player !== null && game.players[player],
        onclick: isTappable && (() => tap(cell)),
      },
      player !== null && pawnOf(game, player),
      el("b", number),
    );
  }

  const attributes = { role: "group", "aria-label": msg("The grid"), style: { "--size": size } };
  return el("div.numbered-grid", attributes, cells.map(draw));
}
