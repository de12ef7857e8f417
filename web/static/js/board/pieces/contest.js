// One round's throws side by side. In a large round, the best so far and the latest stand for the rest.

import { dice } from "../../dice.js";
import { el } from "../../dom.js";
import { colourOf, icon, who } from "../widgets.js";

const MOST = 3;

export function contest({ throws, settled, to_throw }, { game, asked }) {
  const unknown = (player, values) => ({ player, dice: values, value: "?" });
  const thrown = asked
    ? [...(settled ? [] : throws), ...asked.map(({ player, dice }) => unknown(player, dice))]
    : throws;
  const toThrow = to_throw
    .filter((player) => !thrown.some((entry) => entry.player === player))
    .map((player) => unknown(player, Array(game.dice).fill(null)));

  const everyone = [...thrown, ...toThrow].sort((a, b) => a.player - b.player);
  const best = thrown.filter((entry) => entry.best).slice(0, 2);
  const next = toThrow.filter(({ player }) => player === game.turn);
  const entries =
    everyone.length <= MOST ? everyone : [...new Set([...best, ...thrown.slice(-1), ...next])].slice(0, MOST);

  const entry = ({ player, dice: values, value, best }) =>
    el(
      best && !asked ? "div.entry.best" : "div.entry",
      { style: colourOf(game, player) },
      who(game, player),
      el("div.body", dice(values), el("b", value)),
      best && !asked && icon("crown"),
    );
  return el(
    "div.piece.contest",
    entries.map((each, index) => [index > 0 && el("span.versus", "v"), entry(each)]),
  );
}
