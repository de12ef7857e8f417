// The board: draws every state that the table publishes. A group's page and the remote are the same board.

import { deviceCameraIsOn } from "../device-camera/main.js";
import { $ } from "../dom.js";
import { drawBanner, drawHeading } from "./banner.js";
import { drawCameraStatus, showDeviceCamera } from "./camera_status.js";
import { celebrate } from "./celebration.js";
import { closeDialog } from "./dialog.js";
import { playExample } from "./example.js";
import { drawGameView } from "./game_view.js";
import { listenToKeys } from "./keys.js";
import { drawToolbar } from "./menu.js";
import { drawNotices } from "./notices.js";
import { drawOffers } from "./offers.js";
import { drawPad } from "./pad.js";
import { drawPicture } from "./picture.js";
import { drawRecent } from "./recent.js";
import { stayAwake } from "./screen.js";
import { playSounds } from "./sounds.js";
import { call } from "./speech.js";
import { connect, layout, mayPlay, table, tableId } from "./table.js";
import { drawTray } from "./tray.js";

connect((state, previous) => {
  const page = table.closed ? "closed" : !state ? "connecting" : state.id ? "board" : "welcome";
  for (const id of ["closed", "connecting", "board", "welcome"]) $(`#${id}`).hidden = id !== page;
  $("#notices").hidden = table.closed;
  if (table.closed) closeDialog();
  if (!state) return;
  drawNotices(state);
  drawPicture(state, table.connected && page === "board");
  if (page !== "board") return;
  drawToolbar(state);
  if (mayPlay) {
    drawPad(state);
    drawOffers(state);
    drawCameraStatus(state);
  }
  drawGameView(state, previous);
  drawBanner(state);
  drawHeading(state);
  drawTray(state, previous);
  drawRecent(state);
  celebrate(state, previous);
  playSounds(state, previous);
  call(state, previous);
  playExample(state);
});

listenToKeys();
stayAwake();
if (mayPlay && (layout === "device" || deviceCameraIsOn(tableId))) showDeviceCamera();
