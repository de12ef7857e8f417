// What the camera is doing, in plain words.

import { mountDeviceCamera } from "../device-camera/main.js";
import { dice } from "../dice.js";
import { $, el } from "../dom.js";
import { button } from "./buttons.js";
import { canSaveClip, saveClip } from "./clips.js";
import { tapInThrow } from "./edit.js";
import { redraw } from "./regions.js";
import { command, isLaptops, role, tableId } from "./table.js";

export function drawCameraStatus(state) {
  const report = reportOf(state);
  $("#camera").dataset.look = report.look;
  const offersClip = state.table.offer_clip && canSaveClip(state);
  redraw($("#camera-status"), [report, offersClip], () => [
    el("p.says", report.says),
    report.dice && dice(report.dice),
    report.more && el("p.more", report.more),
    report.offer && button(report.offer),
    offersClip && button({ id: "clip", label: "Save this throw as a clip", run: saveClip }),
    report.look === "fault" && role === "host" && isLaptops && el("a", { href: "/camera" }, "Camera set-up"),
  ]);
}

export function showDeviceCamera() {
  if (!$("#device-camera").hasChildNodes()) mountDeviceCamera($("#device-camera"), tableId);
}

function reportOf({ hiding, over, table: { camera, progress, wanted, doubt, forward } }) {
  if (camera.state === "fault") return { look: "fault", says: "Camera trouble", more: camera.message };
  if (camera.state === "opening") return { look: "off", says: "Starting the camera", more: camera.message };
  if (camera.state === "ended") return { look: "off", says: "The video has ended", more: camera.message };
  if (camera.state === "none") return { look: "none" };
  if (doubt) return { look: "asking", says: "I’m not sure" };
  if (progress.landed.length) {
    const missing = Array(wanted - progress.landed.length).fill(null);
    const offer = { id: "rest", label: "Throw the rest in, or enter it", run: tapInThrow };
    return { look: "asking", says: progress.message, dice: [...progress.landed, ...missing], offer };
  }
  if (hiding) return { look: "watching", says: "New throws will wait" };
  if (progress.lying.length) {
    const key = forward === "accept" ? "Enter" : "A";
    const offer = { id: "lying", label: "Play them", key, primary: true, run: () => command({ accept: true }) };
    return { look: "asking", says: "Dice already lie there", dice: progress.lying, offer };
  }
  return { look: "watching", says: over ? "The game is over" : progress.message || "Watching the table" };
}
