// Whether this browser is a table's camera, remembered so that a reload, or the next page, carries on.

import { remembered } from "../remembered.js";

/** @typedef {{table: string, sender: string, deviceId?: string}} Choice */

// The laptop remembers for good, as it does a webcam. Another device forgets when its tab closes.
const storage = document.body.dataset.role === "host" ? "localStorage" : "sessionStorage";
const stored = () => remembered("device-camera", /** @type {Choice | null} */ (null), storage);

/** @param {string} tableId */
export function savedChoice(tableId) {
  const saved = stored().value;
  return saved?.table === tableId ? saved : null;
}

/** @param {Choice | null} choice */
export function saveChoice(choice) {
  stored().value = choice;
}
