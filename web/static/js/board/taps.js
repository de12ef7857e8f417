// Tells a finger's bounce from a second tap that was meant.

/** @typedef {{at: number, x: number, y: number, target: unknown}} Tap */

const BOUNCE_MS = 500;
const BOUNCE_PX = 24;

/**
 * The server answers faster than a finger bounces, so by the second tap the control under it may be another one, or
 * be the next child's. What makes it a bounce is therefore where it lands, and not only on what.
 * @param {Tap | null} first
 * @param {Tap} second
 */
export function isBounce(first, second) {
  if (!first || second.at - first.at >= BOUNCE_MS) return false;
  return first.target === second.target || Math.hypot(first.x - second.x, first.y - second.y) <= BOUNCE_PX;
}

/** @type {Tap | null} */
let latest = null;

/** Drops the second tap of every double tap on the page. */
export function ignoreBounces() {
  /** @param {MouseEvent} event */
  function onclick(event) {
    const target = event.target instanceof Element ? event.target : null;
    if (!event.detail || target?.closest("input, select, label")) return; // without `detail`, a key pressed it
    const tap = { at: event.timeStamp, x: event.clientX, y: event.clientY, target: target?.closest("button") ?? {} };
    if (isBounce(latest, tap)) {
      event.preventDefault();
      event.stopPropagation();
    } else latest = tap;
  }
  addEventListener("click", onclick, true);
}

/** For a tap that sent nothing and may be meant twice: a digit, or a die that is not the throw's last. */
export function allowRepeat() {
  latest = null;
}
