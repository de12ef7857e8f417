// The how-to-play screen: the largest type that fits, and keys for its links.

import { $ } from "../dom.js";

const SMALLEST = 0.4;

function fit() {
  const screen = $("main");
  const overflows = () => screen.scrollHeight > screen.clientHeight || screen.scrollWidth > screen.clientWidth;
  for (let size = 1; size >= SMALLEST; size -= 0.025) {
    screen.style.setProperty("--fit", size);
    if (!overflows()) break;
  }
}

fit();
document.fonts.ready.then(fit);
addEventListener("resize", fit);
addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
  if (!altKey && !ctrlKey && !metaKey) $(`[aria-keyshortcuts="${CSS.escape(key)}"]`)?.click();
});
