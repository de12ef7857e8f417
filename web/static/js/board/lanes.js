// A lane for each player, with their stars and score, always in the order of play: nobody is shown to be last.
// Tapping one opens that player's dialog.

import { $, el } from "../dom.js";
import { msg, plural } from "../messages.js";
import { arrangeLanes, turnPage } from "./lane_layout.js";
import { flyCounters, progressOf } from "./pieces/progress.js";
import { openPlayer } from "./player_dialogs.js";
import { redraw } from "./regions.js";
import { mayPlay, role } from "./table.js";
import { colourOf, hopsOf, icon, nameOf, pawnOf, stars, who } from "./widgets.js";

/** @typedef {import("./game_view.js").Scene} Scene */

const lanes = $("#lanes");
const opensPlayers = mayPlay && role !== "seat";

/**
 * @param {Scene} scene
 * @param {unknown} data all that the lanes depend on
 */
export function drawLanes(scene, data) {
  const { game } = scene;
  if (!redraw(lanes, data, () => [game.players.map((_, player) => lane(player, scene)), pager(game)])) return;
  arrangeLanes(game.seat?.player ?? game.turn ?? game.winners[0]);
  flyCounters(scene, lanes);
}

/** @type {(player: number, scene: Scene) => HTMLElement} */
function lane(player, scene) {
  const { game, before } = scene;
  const { share, from, note, brief, middle } = progressOf(player, scene);
  const isOut = game.out.includes(player) && !brief && !game.over;
  const gone = game.left.includes(player) ? msg("has left") : isOut ? msg("out") : null;
  const changed = before && before.scores[player] !== game.scores[player];
  return el(
    opensPlayers ? "button.lane" : "div.lane",
    {
      class: [gone && "gone", changed && "changed"].filter(Boolean).join(" "),
      "data-player": player,
      "data-control": `lane-${player}`,
      "aria-current": player === game.turn,
      style: { ...colourOf(game, player), "--share": share, "--from": from, "--hops": hopsOf(game, before, player) },
      onclick: opensPlayers && (() => openPlayer(player)),
    },
    pawnOf(game, player),
    stars(game, player),
    nameOf(game, player),
    el("span.note", gone ?? note),
    el("span.brief", gone ?? brief),
    el("span.middle", middle),
    el("span.score", el("b", game.scores[player]), el("small", game.score_units[player])),
  );
}

/**
 * Shown when the lanes take more than one page. It names the leader, who may be on another.
 * @param {Api.View} game
 */
function pager(game) {
  const leaders = game.standings.filter(({ place }) => place === 1).map(({ player }) => player);
  const names = leaders.length === 1 ? who(game, leaders[0]) : plural("{count} leads", "{count} lead", leaders.length);
  const leader = leaders.length < game.standings.length && [icon("crown"), names];
  const title = msg("The next page of scores");
  return el(
    "div.pager",
    el("button", { type: "button", "data-control": "page", title, onclick: turnPage }),
    el("span.leader", leader),
  );
}
