// Full screen, and keeping the screen awake.

import { el } from "../dom.js";
import { msg } from "../messages.js";
import { toast } from "./toast.js";

export async function toggleFullScreen() {
  try {
    await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  } catch {
    toast(msg("This browser would not go full screen. Try its own menu, or F11."));
  }
}

/** The browser lets go whenever the tab is hidden, and Safari agrees only after a gesture. */
export function stayAwake() {
  const ask = navigator.wakeLock ? byWakeLock() : byVideo();
  for (const event of ["visibilitychange", "pointerup", "keydown"]) {
    document.addEventListener(event, () => document.hidden || ask(), true);
  }
  if (navigator.wakeLock) ask();
}

function byWakeLock() {
  /** @type {WakeLockSentinel | null} */
  let lock = null;
  return async () => {
    if (lock?.released !== false) lock = await navigator.wakeLock.request("screen").catch(() => null);
  };
}

/** Plain HTTP has no wake lock, but browsers stay awake for a live video in view. Safari wants it to have sound too. */
function byVideo() {
  const style = { position: "fixed", left: 0, bottom: 0, width: "1px", height: "1px", "pointer-events": "none" };
  const video = el("video.stay-awake", { playsinline: true, "aria-hidden": true, style });
  return () => {
    if (!video.isConnected) document.body.append(Object.assign(video, { srcObject: blankStream() }));
    if (video.paused) video.play().catch(() => {}); // tried again at the next tap
  };
}

function blankStream() {
  const canvas = el("canvas", { width: 16, height: 16 });
  const context = canvas.getContext("2d");
  const silence = new AudioContext().createMediaStreamDestination().stream;
  const stream = new MediaStream([...canvas.captureStream().getTracks(), ...silence.getTracks()]);
  const draw = () => context?.fillRect(0, 0, canvas.width, canvas.height); // or the canvas sends no frame
  setInterval(draw, 1000);
  draw();
  return stream;
}
