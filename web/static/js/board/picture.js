// The live picture. It asks for one JPEG at a time, because a stream of them piles up in buffers and lags.

import { $ } from "../dom.js";

const PAUSE_MS = 125;
const RETRY_MS = 1000;
const PATIENCE_MS = 5000;

/** @type {HTMLImageElement | null} */
const picture = $("#picture img");
let wanted = false;
let asking = false;

/** @type {(view: Api.View, connected: boolean) => void} */
export function drawPicture({ table: { camera, camera_hidden } }, connected) {
  if (!picture) return;
  const running = connected && ["live", "demo"].includes(camera.state);
  wanted = running && !camera_hidden;
  $("#picture").hidden = !wanted;
  $("#simulated").hidden = camera.state !== "demo";
  if (wanted) poll();
  else picture.removeAttribute("src");
}

async function poll() {
  if (asking || !picture) return;
  asking = true;
  while (wanted && !document.hidden) {
    const loaded = await load(picture);
    await new Promise((done) => setTimeout(done, loaded ? PAUSE_MS : RETRY_MS));
  }
  asking = false;
}

/**
 * It must not wait for `image.decode()`, which may never settle once a camera fault has removed the picture.
 * @param {HTMLImageElement} image
 */
async function load(image) {
  const size = Math.min(960, Math.max(160, Math.round(image.clientWidth * devicePixelRatio)));
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(`/api/camera/picture.jpg?size=${size}`, { signal }).catch(() => null);
  const jpeg = response?.ok && (await response.blob().catch(() => null));
  if (!jpeg || !wanted) return false;
  const address = URL.createObjectURL(jpeg);
  image.src = address;
  setTimeout(() => URL.revokeObjectURL(address), PATIENCE_MS);
  return true;
}

document.addEventListener("visibilitychange", poll);
