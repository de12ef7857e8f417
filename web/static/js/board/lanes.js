// A lane for each player, with the score. Tapping one answers "who?", or else opens that player's dialog.

import { $, el } from "../dom.js";
import { answer, isAsking } from "./answer.js";
import { arrangeLanes, turnPage } from "./lane_layout.js";
import { flyCounters, progressOf } from "./pieces/progress.js";
import { openPlayer } from "./player_dialogs.js";
import { redraw } from "./regions.js";
import { mayPlay, table } from "./table.js";
import { colourOf, hopsOf, icon, nameOf, ordinal, pawnOf, who } from "./widgets.js";

const lanes = $("#lanes");

export function drawLanes(scene, ended, shows) {
  const { game } = scene;
  const places = new Map(ended ? game.standings.map(({ player, place }) => [player, place]) : []);
  const order = [...new Set([...places.keys(), ...game.players.keys()])];
  const build = () => [order.map((player) => lane(player, places.get(player), scene)), pager(game)];
  if (!redraw(lanes, [shows, game.scores, game.shares, game.chances], build)) return;
  arrangeLanes();
  flyCounters(scene, lanes);
}

function lane(player, place, scene) {
  const { game, before } = scene;
  const { share, from, note, brief, middle } = progressOf(player, scene);
  const gone = game.left.includes(player) ? "left" : game.out.includes(player) && !brief ? "out" : null;
  const changed = before && before.scores[player] !== game.scores[player];
  const score = game.scores[player];
  return el(
    mayPlay ? "button.lane" : "div.lane",
    {
      class: [gone && "gone", changed && "changed"].filter(Boolean).join(" "),
      "data-player": player,
      "data-control": `lane-${player}`,
      "aria-current": player === game.turn,
      style: { ...colourOf(game, player), "--share": share, "--from": from, "--hops": hopsOf(game, before, player) },
      onclick: mayPlay && ((event) => tapLane(player)),
    },
    place && el("span.place", ordinal(place)),
    pawnOf(game, player),
    nameOf(game, player),
    el("span.note", gone ?? note),
    el("span.brief", gone ?? (place ? null : brief)),
    el("span.middle", middle),
    el("span.score", el("b", score), el("small", score === 1 ? game.score_label.replace(/s\b/, "") : game.score_label)),
  );
}

function tapLane(player) {
  const { question } = table.state;
  if (!isAsking()) openPlayer(player);
  else if (question.kind === "player" && question.choices.some(({ value }) => value === player)) answer(player);
}

/** Shown when the lanes take more than one page. It names the leader, who may be on another. */
function pager(game) {
  const leaders = game.standings.filter(({ place }) => place === 1).map(({ player }) => player);
  const names = leaders.length === 1 ? who(game, leaders[0]) : `${leaders.length} lead with`;
  const leader = leaders.length < game.standings.length && [icon("crown"), names, el("b", game.scores[leaders[0]])];
  return el(
    "div.pager",
    el("span.leader", leader),
    el("button", { type: "button", "data-control": "page", title: "The next page of scores", onclick: turnPage }),
  );
}
