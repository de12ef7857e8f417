// Full screen, and keeping the screen awake.

import { toast } from "./toast.js";

export async function toggleFullScreen() {
  try {
    await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  } catch {
    toast("This browser would not go full screen. Try its own menu, or F11.");
  }
}

/** The browser lets go of the lock whenever the tab is hidden, and Safari grants it only after a gesture. */
export function stayAwake() {
  let lock = null;
  async function ask() {
    if (document.hidden || lock?.released === false) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
  }
  for (const event of ["visibilitychange", "pointerup", "keydown"]) document.addEventListener(event, ask, true);
  ask();
}
