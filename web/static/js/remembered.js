// What one browser remembers. Where storage is blocked, a value lasts as long as the page.

/**
 * `{ value }`, which is saved as JSON under `key` whenever it is set.
 * @template T
 * @param {string} key
 * @param {T} initial
 * @param {"localStorage" | "sessionStorage"} [storage]
 * @returns {{value: T}}
 */
export function remembered(key, initial, storage = "localStorage") {
  let value = initial;
  try {
    value = JSON.parse(window[storage].getItem(key) ?? "null") ?? initial;
  } catch {
    // Blocked, or not JSON.
  }
  return {
    get value() {
      return value;
    },
    set value(next) {
      value = next;
      try {
        window[storage].setItem(key, JSON.stringify(next));
      } catch {
        // Blocked or full.
      }
    },
  };
}
