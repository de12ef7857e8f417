// The board: draws every view that the table publishes. A group's page, a seat's and the remote are the same board.

import { deviceCameraIsOn } from "../device-camera/main.js";
import { $, $$ } from "../dom.js";
import { drawLab } from "../lab/table.js";
import { plural } from "../messages.js";
import { drawBanner } from "./banner.js";
import { drawCameraStatus, showDeviceCamera } from "./camera_status.js";
import { celebrate, drawGoal } from "./celebration.js";
import { cheersFor } from "./cheers.js";
import { closeDialog } from "./dialog.js";
import { playExample } from "./example.js";
import { drawGameView } from "./game_view.js";
import { listenToKeys } from "./keys.js";
import { drawToolbar, openMenu } from "./menu.js";
import { drawNotices } from "./notices.js";
import { drawOffers } from "./offers.js";
import { drawPad } from "./pad.js";
import { drawPicture } from "./picture.js";
import { drawQuestion } from "./question.js";
import { drawRecent } from "./recent.js";
import { stayAwake } from "./screen.js";
import { drawSeats } from "./seats.js";
import { playSounds } from "./sounds.js";
import { call } from "./speech.js";
import { command, connect, layout, mayPlay, refresh, role, table, tableId } from "./table.js";
import { ignoreBounces } from "./taps.js";
import { drawTray } from "./tray.js";

const hasCamera = mayPlay && role !== "seat";
let isLessonPutAway = false;

function pageToShow() {
  const game = table.state;
  if (table.closed) return "closed";
  if (!game) return "connecting";
  if (game.table.mode === "lab") return "board";
  if (game.lesson && (game.table.change === "lesson" || !game.id) && !isLessonPutAway) return "lesson";
  return game.id ? "board" : "welcome";
}

/** @param {Api.View | null} previous */
function draw(previous) {
  const [game, page] = [table.state, pageToShow()];
  for (const each of $$("[data-page]")) each.hidden = each.id !== page;
  $("#notices").hidden = table.closed;
  if (table.closed) closeDialog();
  if (!game) return;
  drawNotices(game);
  drawPicture(game, table.connected && page === "board");
  for (const sign of $$(".groups-playing")) {
    sign.hidden = !game.lesson;
    sign.textContent = plural("{count} group is playing", "{count} groups are playing", game.lesson);
  }
  if (page !== "board") return;

  $("#board").dataset.mode = game.table.mode;
  drawToolbar(game);
  if (hasCamera) drawCameraStatus(game);
  if (game.table.mode === "lab") drawLab($("#lab"), game, command);
  else drawGame(game, previous);
}

/** @type {(game: Api.View, previous: Api.View | null) => void} */
function drawGame(game, previous) {
  drawGoal(game);
  drawSeats(game, previous);
  if (mayPlay) {
    drawPad(game);
    drawOffers(game);
  }
  drawQuestion(game);
  drawGameView(game, previous);
  drawBanner(game);
  drawTray(game, previous);
  drawRecent(game);
  playExample(game);
  if (!previous) return;

  const cheers = cheersFor(game, previous);
  celebrate(game, cheers);
  playSounds(game, previous, cheers);
  call(game, cheers);
}

$("#welcome button").onclick = openMenu;
$("#lesson button").onclick = () => {
  isLessonPutAway = true;
  refresh();
};
connect(draw);
ignoreBounces();
listenToKeys();
stayAwake();
if (hasCamera && (layout === "device" || deviceCameraIsOn(tableId))) showDeviceCamera();
