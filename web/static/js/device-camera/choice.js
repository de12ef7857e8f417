// Whether this browser is a table's camera, remembered so that a reload, or the next page, carries on.

const KEY = "device-camera";

/** The laptop remembers for good, as it does a webcam. Another device forgets when its tab closes. */
const storage = () => (document.body.dataset.role === "host" ? localStorage : sessionStorage);

/** `{ table, sender, deviceId }`, or null. */
export function savedChoice(tableId) {
  try {
    const saved = JSON.parse(storage().getItem(KEY));
    return saved?.table === tableId ? saved : null;
  } catch {
    return null;
  }
}

export function saveChoice(choice) {
  try {
    storage().setItem(KEY, JSON.stringify(choice));
  } catch {
    // Storage is switched off, so the button must be pressed again after a reload.
  }
}
