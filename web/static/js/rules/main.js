// The how-to-play screen: the largest type that fits, keys for its links, and the example on the board.

import { post } from "../api.js";
import { dice } from "../dice.js";
import { $, $$, fill } from "../dom.js";
import { fit } from "../fit.js";

for (const line of $$("[data-dice]:not([data-dice=''])")) {
  const picture = dice([...(line.dataset.dice ?? "")].map(Number));
  picture.ariaHidden = "true"; // the line names them
  line.prepend(picture);
}

/** The steps come first, so that a long example beside them does not shrink them. */
function fitScreen() {
  fit($("main"));
  fit($(".side"));
}

fitScreen();
document.fonts.ready.then(fitScreen);
addEventListener("resize", fitScreen);

$("#show-me")?.addEventListener("click", () => {
  const { table = "", game = "" } = $("#show-me").dataset;
  post(`/api/tables/${encodeURIComponent(table)}/commands`, { show_me: JSON.parse(game) }).then(
    () => $("#board").click(),
    (error) => fill($("#refusal"), error.message),
  );
});
addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
  if (!altKey && !ctrlKey && !metaKey) $(`[aria-keyshortcuts="${CSS.escape(key)}"]`)?.click();
});
