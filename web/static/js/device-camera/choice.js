// Whether this browser is a table's camera, remembered so that a reload, or the next page, carries on.

import { remembered } from "../remembered.js";

// The laptop remembers for good, as it does a webcam. Another device forgets when its tab closes.
const stored = () =>
  remembered("device-camera", null, document.body.dataset.role === "host" ? "localStorage" : "sessionStorage");

/** `{ table, sender, deviceId }`, or null. */
export function savedChoice(tableId) {
  const saved = stored().value;
  return saved?.table === tableId ? saved : null;
}

export function saveChoice(choice) {
  stored().value = choice;
}
