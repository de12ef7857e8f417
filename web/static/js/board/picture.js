// The live picture. It asks for one JPEG at a time, because a stream of them piles up in buffers and lags.

import { $ } from "../dom.js";

const PAUSE_MS = 125;
const RETRY_MS = 1000;

const picture = $("#picture img");
let wanted = false;
let asking = false;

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
  if (asking) return;
  asking = true;
  while (wanted && !document.hidden) {
    const size = Math.min(960, Math.max(160, Math.round(picture.clientWidth * devicePixelRatio)));
    const loaded = await load(`/api/camera/picture.jpg?size=${size}`);
    await new Promise((done) => setTimeout(done, loaded ? PAUSE_MS : RETRY_MS));
  }
  asking = false;
}

async function load(address) {
  const response = await fetch(address, { signal: AbortSignal.timeout(5000) }).catch(() => null);
  const jpeg = response?.ok && (await response.blob().catch(() => null));
  if (!jpeg || !wanted) return false;
  const old = picture.src;
  picture.src = URL.createObjectURL(jpeg);
  await picture.decode().catch(() => {});
  URL.revokeObjectURL(old);
  return true;
}

document.addEventListener("visibilitychange", poll);
