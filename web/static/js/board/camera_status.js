// What the camera is doing, in plain words.

import { mountDeviceCamera } from "../device-camera/main.js";
import { dice } from "../dice.js";
import { $, el } from "../dom.js";
import { msg } from "../messages.js";
import { button } from "./buttons.js";
import { canSaveClip, saveClip } from "./clips.js";
import { tapInThrow } from "./edit.js";
import { redraw } from "./regions.js";
import { command, isLaptops, may, role, tableId } from "./table.js";

/**
 * @typedef {object} Report
 * @property {"fault" | "off" | "none" | "asking" | "watching"} look
 * @property {string} [says]
 * @property {string} [more]
 * @property {(number | null)[]} [dice]
 * @property {import("./buttons.js").Control | false} [offer]
 */

/** @param {Api.View} view */
export function drawCameraStatus(view) {
  const report = reportOf(view);
  $("#camera").dataset.look = report.look;
  const offersClip = view.table.offer_clip && canSaveClip(view);
  redraw($("#camera-status"), [report, offersClip], () => [
    el("p.says", report.says),
    report.dice && dice(report.dice),
    report.more && el("p.more", report.more),
    report.offer && button(report.offer),
    offersClip && button({ id: "clip", label: msg("Save this throw as a clip"), run: saveClip }),
    report.look === "fault" && role === "host" && isLaptops && el("a", { href: "/camera" }, msg("Camera set-up")),
  ]);
}

export function showDeviceCamera() {
  if (!$("#device-camera").hasChildNodes()) mountDeviceCamera($("#device-camera"), tableId);
}

/** @type {(view: Api.View) => Report} */
function reportOf({ hiding, over, table: { camera, mode, progress, wanted, doubt, forward } }) {
  if (camera.state === "fault") return { look: "fault", says: msg("Camera trouble"), more: camera.message };
  if (camera.state === "opening") return { look: "off", says: msg("Starting the camera"), more: camera.message };
  if (camera.state === "ended") return { look: "off", says: msg("The video has ended"), more: camera.message };
  if (camera.state === "none") return { look: "none" };
  if (doubt) return { look: "asking", says: msg("I’m not sure") };
  if (progress.landed.length) {
    const missing = Array(Math.max(0, wanted - progress.landed.length)).fill(null);
    const offer = may("throw") && { id: "rest", label: msg("Throw the rest in, or enter it"), run: tapInThrow };
    return { look: "asking", says: progress.message, dice: [...progress.landed, ...missing], offer };
  }
  const inGame = mode !== "lab";
  if (inGame && hiding) return { look: "watching", says: msg("New throws will wait") };
  if (progress.lying.length) {
    const [key, run] = [forward === "accept" ? "Enter" : "A", () => command({ accept: true })];
    const offer = may("accept") && { id: "lying", label: msg("Play them"), key, primary: true, run };
    return { look: "asking", says: msg("Dice already lie there"), dice: progress.lying, offer };
  }
  return {
    look: "watching",
    says: inGame && over ? msg("The game is over") : progress.message || msg("Watching the table"),
  };
}
