// Full screen, and keeping the screen awake.

import { toast } from "./toast.js";

export async function toggleFullScreen() {
  try {
    await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  } catch {
    toast("This browser would not go full screen. Try its own menu, or F11.");
  }
}

/** The browser lets go of the lock whenever the tab is hidden, and may refuse it on a low battery. */
export function stayAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  ask();
}
