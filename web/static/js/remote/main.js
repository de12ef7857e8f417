// The phone: the board's banner, throw and controls, in a column for one thumb.

import { drawBanner } from "../board/banner.js";
import { piece, who } from "../board/widgets.js";
import { button } from "../board/buttons.js";
import { controls } from "../board/controls.js";
import { drawNotices } from "../board/notices.js";
import { faces } from "../board/pad.js";
import { drawWaitingRectangle, grid } from "../board/pieces/grid.js";
import { drawCameraStatus } from "../board/camera_status.js";
import { redraw } from "../board/regions.js";
import { stayAwake } from "../board/screen.js";
import { connect, mayPlay, shown, table, watch } from "../board/table.js";
import { drawTray } from "../board/tray.js";
import { type } from "../board/typing.js";
import { $, el } from "../dom.js";

const BUTTONS = ["undo", "redo", "correct", "pause", "think", "lesson"];

watch((state, previous) => {
  $("#connecting").hidden = true;
  $("#welcome").hidden = Boolean(state.id);
  $("#remote").hidden = !state.id;
  drawNotices(state);
  if (!state.id) return;
  drawBanner(state);
  drawScores(shown(state));
  if (!mayPlay) return;
  drawTray(state, previous);
  drawCameraStatus(state);
  drawGrid(shown(state));
  const buttons = BUTTONS.map((id) => controls(state)[id]);
  redraw($("#controls"), buttons, () => buttons.map(button));
});

function drawScores({ title, players, scores, score_label, turn, left }) {
  const row = (name, player) =>
    el(
      "li",
      { "aria-current": player === turn },
      who(table.state, player),
      left.includes(player) && el("span.hint", "left"),
      el("b", scores[player]),
    );
  redraw($("#scores"), [title, players, scores, turn, left], () => [
    el("h2", `${title}: ${score_label}`),
    el("ol", players.map(row)),
  ]);
}

function drawGrid(game) {
  const squares = piece(game, "grid");
  $("#pieces").hidden = !squares;
  redraw($("#pieces"), [squares, game.turn, game.players], () => squares && grid(squares, { game }));
  drawWaitingRectangle(game);
}

$("#pad")?.append(faces(type));
connect();
stayAwake();
