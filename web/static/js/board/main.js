// The board: draws every state that the table publishes.

import { $ } from "../dom.js";
import { drawGameView } from "./game_view.js";
import { drawBanner, drawHeading } from "./banner.js";
import { call } from "./speech.js";
import { celebrate } from "./celebration.js";
import { listenToKeys } from "./keys.js";
import { drawNotices } from "./notices.js";
import { drawPicture } from "./picture.js";
import { drawCameraStatus } from "./camera_status.js";
import { drawRecent } from "./recent.js";
import { stayAwake } from "./screen.js";
import { connect, mayPlay, table, watch } from "./table.js";
import { drawToolbar } from "./toolbar.js";
import { drawTray } from "./tray.js";

watch((state, previous) => {
  $("#connecting").hidden = true;
  $("#welcome").hidden = Boolean(state.id);
  $("#board").hidden = !state.id;
  drawNotices(state);
  drawToolbar(state);
  drawPicture(state, table.connected && Boolean(state.id));
  if (!state.id) return;
  drawGameView(state, previous);
  drawBanner(state);
  drawHeading(state);
  drawTray(state, previous);
  if (mayPlay) drawCameraStatus(state);
  drawRecent(state);
  celebrate(state, previous);
  call(state, previous);
});

connect();
listenToKeys();
stayAwake();
