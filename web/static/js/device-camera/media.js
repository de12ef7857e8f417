// Opens this device's cameras, notices when one freezes, and says in plain words why one will not open.

import { msg } from "../messages.js";

const WANTED = { width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 15 } };
const LOOK_MS = 500;
const FROZEN_AFTER_LOOKS = 6; // counted and not timed, so that a page that was busy is not taken for frozen
/** @type {Record<string, string>} */
const REASONS = {
  NotAllowedError: msg(
    "The camera was not allowed. Tap the icon beside the page’s address, allow the camera, and try again.",
  ),
  SecurityError: msg("This browser has cameras switched off."),
  NotFoundError: msg("This device has no camera that the browser can find."),
  NotReadableError: msg("The camera is busy. Close other apps and tabs that use it, and try again."),
};

export const canUseCamera = () => Boolean(navigator.mediaDevices?.getUserMedia);

/** @param {unknown} error */
export const nameOf = (error) => /** @type {Error} */ (error).name;

/** @param {unknown} error */
export const whyNot = (error) =>
  [REASONS[nameOf(error)] ?? msg("The camera would not start."), msg("You can still tap in the dice.")].join(" ");

/**
 * The camera with this id while it is there, and otherwise the one on the back.
 * @param {string} [deviceId]
 */
export async function openCamera(deviceId) {
  /** @param {MediaTrackConstraints} which */
  const open = (which) => navigator.mediaDevices.getUserMedia({ video: { ...WANTED, ...which } });
  try {
    if (deviceId) return await open({ deviceId: { exact: deviceId } });
  } catch (error) {
    if (nameOf(error) === "NotAllowedError") throw error;
  }
  return open({ facingMode: { ideal: "environment" } });
}

export async function cameraIds() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
}

/**
 * An iPad freezes or mutes a camera without ending it, and the video keeps its last frame. Returns a function that
 * stops the watch.
 * @param {HTMLVideoElement} video
 * @param {MediaStreamTrack} track
 * @param {(frozen: boolean) => void} onChange
 */
export function watchForFreezing(video, track, onChange) {
  let looksWithoutFrame = -FROZEN_AFTER_LOOKS; // the first frame may take longer
  let frozen = false;
  let request = 0;

  function awaitFrame() {
    video.cancelVideoFrameCallback(request);
    request = video.requestVideoFrameCallback(() => (looksWithoutFrame = 0));
  }

  const timer = setInterval(() => {
    const canTell = Boolean(video.requestVideoFrameCallback); // not Firefox before 132
    looksWithoutFrame = canTell || video.paused ? looksWithoutFrame + 1 : 0;
    if (canTell) awaitFrame();
    if (frozen !== (track.muted || looksWithoutFrame > FROZEN_AFTER_LOOKS)) {
      frozen = !frozen;
      onChange(frozen);
    }
  }, LOOK_MS);
  return () => clearInterval(timer);
}
