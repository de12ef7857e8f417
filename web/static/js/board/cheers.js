// What there is to cheer in a view that has just arrived. The stickers, the sounds and the caller all go by this.

import { msg, plural } from "../messages.js";

/** @typedef {{kind: string, player: number | null, text: string}} Cheer */

const QUIET_CHANGES = ["undo", "remove", "resume", "start", "rename", "pawn", "join", "lesson"];

/**
 * @param {Api.View} game
 * @param {Api.View} previous
 * @returns {Cheer[]}
 */
export function cheersFor(game, previous) {
  if (game.id !== previous.id || game.question || QUIET_CHANGES.includes(game.table.change)) return [];
  const isNew = game.step !== previous.step || JSON.stringify(game.last) !== JSON.stringify(previous.last);
  const isReached = game.goal.stars > previous.goal.stars && game.goal.stars >= previous.goal.of;
  const goal = { kind: "goal", player: null, text: msg("{stars} stars together!", { stars: previous.goal.of }) };
  return [
    ...(isReached ? [goal] : []),
    ...(previous.question && game.table.change === "reveal" ? forTheAnswer(game, previous) : []),
    ...((isNew && game.last?.fuss) || []),
  ];
}

/**
 * @param {Api.View} game
 * @param {Api.View} previous
 * @returns {Cheer[]}
 */
function forTheAnswer({ seat, spread, stars, last, table }, previous) {
  const text = msg("That’s right!");
  if (seat) return seat.result?.right ? [{ kind: "star", player: seat.player, text }] : [];
  const earners = [...stars.keys()].filter((player) => stars[player] > previous.stars[player]);
  if (spread) {
    const right = spread.reduce((sum, { count, right }) => sum + (right ? count : 0), 0);
    return right
      ? [{ kind: "star", player: null, text: plural("{count} new star!", "{count} new stars!", right) }]
      : [];
  }
  if (earners.length) return [{ kind: "star", player: earners[0], text }];
  return table.answer?.right
    ? [{ kind: "right", player: previous.question?.claim ? null : (last?.player ?? null), text }]
    : [];
}
