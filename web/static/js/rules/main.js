// The how-to-play screen: the largest type that fits, keys for its links, and the example on the board.

import { post } from "../api.js";
import { dice } from "../dice.js";
import { $, $$ } from "../dom.js";

const SMALLEST = 0.4;

function fit() {
  const screen = $("main");
  const overflows = () => screen.scrollHeight > screen.clientHeight || screen.scrollWidth > screen.clientWidth;
  for (let size = 1; size >= SMALLEST; size -= 0.025) {
    screen.style.setProperty("--fit", size);
    if (!overflows()) break;
  }
}

for (const line of $$("[data-dice]:not([data-dice=''])")) {
  const picture = dice([...line.dataset.dice].map(Number));
  picture.setAttribute("aria-hidden", "true"); // the line names them
  line.prepend(picture);
}
fit();
document.fonts.ready.then(fit);
addEventListener("resize", fit);
$("#show-me")?.addEventListener("click", async ({ currentTarget: { dataset } }) => {
  try {
    await post(`/api/tables/${encodeURIComponent(dataset.table)}/commands`, { show_me: JSON.parse(dataset.game) });
    $("#board").click();
  } catch (error) {
    $("#refusal").textContent = error.message;
  }
});
addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
  if (!altKey && !ctrlKey && !metaKey) $(`[aria-keyshortcuts="${CSS.escape(key)}"]`)?.click();
});
