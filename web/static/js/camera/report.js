// The camera's report, fetched twice a second for every part of a page that sets the camera up.
// While such a page is in view, throws are not played.

import { post } from "../api.js";

const ROUTE = "/api/camera";
const REPORT_EVERY_MS = 500;

const listeners = [];
let queue = Promise.resolve();

/** Calls `draw` with each report, and `trouble` with a sentence when there is none. */
export function followReport(draw, trouble = () => {}) {
  if (listeners.push({ draw, trouble }) === 1) poll();
}

/** Posts a request, and has its report drawn. One at a time, so that an old report never overwrites a newer one. */
export async function act(request) {
  const answer = queue.then(() => post(ROUTE, request));
  queue = answer.catch(() => {});
  const report = await answer;
  listeners.forEach(({ draw }) => draw(report));
  return report;
}

async function poll() {
  if (!document.hidden) {
    await act({ mute: true }).catch((error) => listeners.forEach(({ trouble }) => trouble(error.message)));
  }
  setTimeout(poll, REPORT_EVERY_MS);
}

// Both would lapse by themselves in a few seconds, but the next throw may come sooner.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden || !listeners.length) return;
  for (const request of [{ test: null }, { mute: false }]) {
    const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
    fetch(ROUTE, { method: "POST", ...json, keepalive: true }).catch(() => {});
  }
});
