// The child lock. While it is on, the teacher's pages and controls open only after a button or a key is held down.
// It stops a stray tap by a young child. It is not a password.

import { el } from "./dom.js";
import { msg } from "./messages.js";
import { remembered } from "./remembered.js";

const HOLD_MS = 2000;
const SHOWN_TO_THE_CLASS = /^\/($|remote|room|table\/|seat)/;
const HARMLESS = /^\/(j$|join|rules)/;

export const childLock = remembered("child-lock", false);
const opened = remembered("child-lock-opened", false, "sessionStorage");

/**
 * Resolves to whether the teacher may go on: at once if the lock is off, else after it has been held open.
 * @returns {Promise<boolean>}
 */
export function unlocked() {
  if (!childLock.value) return Promise.resolve(true);
  let timer = 0;
  const press = () => {
    timer ||= setTimeout(() => dialog.close("opened"), HOLD_MS);
    button.classList.add("held");
  };
  const release = () => {
    clearTimeout(timer);
    timer = 0;
    button.classList.remove("held");
  };
  const button = el(
    "button.primary.hold",
    {
      type: "button",
      autofocus: true,
      style: { "--hold": `${HOLD_MS}ms` },
      onpointerdown: press,
      onkeydown: ({ key }) => [" ", "Enter"].includes(key) && press(),
      ...Object.fromEntries(["pointerup", "pointerleave", "keyup", "blur"].map((event) => [`on${event}`, release])),
      oncontextmenu: (event) => event.preventDefault(),
    },
    msg("Hold to unlock"),
  );
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog.lock",
    { "aria-label": msg("Locked") },
    el("h2", msg("This is for the teacher")),
    el("p", msg("Hold the button, or the space bar, for two seconds.")),
    el("footer", el("button", { type: "button", onclick: () => dialog.close() }, msg("Back")), button),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      release();
      ignoreHeldKey();
      dialog.remove();
      resolve(dialog.returnValue === "opened");
    };
  });
}

/**
 * `run`, behind the lock.
 * @param {() => unknown} run
 */
export const locked = (run) => async () => (await unlocked()) && run();

/** The key that opened the lock is still down, and must not press what comes next. */
function ignoreHeldKey() {
  const lifted = new AbortController();
  addEventListener("keydown", (event) => event.repeat && event.preventDefault(), {
    capture: true,
    signal: lifted.signal,
  });
  addEventListener("keyup", () => lifted.abort(), { once: true });
}

// Once opened, the lock stays open among the teacher's pages, and closes when the class's page is back.
if (SHOWN_TO_THE_CLASS.test(location.pathname)) opened.value = false;
else if (!HARMLESS.test(location.pathname) && !opened.value && childLock.value) {
  unlocked().then((yes) => {
    opened.value = yes;
    if (!yes) location.assign("/");
  });
}
