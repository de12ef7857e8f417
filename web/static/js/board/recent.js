// The last few throws, under a blank one for the next. A tap on one enters, fixes or removes it.

import { dice } from "../dice.js";
import { $, el } from "../dom.js";
import { msg } from "../messages.js";
import { fixThrow, tapInThrow } from "./edit.js";
import { redraw } from "./regions.js";
import { may } from "./table.js";
import { icon, personOf, whoFor } from "./widgets.js";

/** @param {Api.View} game */
export function drawRecent(game) {
  const isWatched = game.table.camera.state === "live"; // without a camera, the pad enters the throws
  const data = {
    wanted: isWatched && may("throw") ? game.table.wanted : 0,
    throws: game.recent.map((thrown) => ({ thrown, person: personOf(game, thrown.player) })),
    mayFix: may("remove"),
  };
  redraw($("#recent ol"), data, ({ wanted, throws, mayFix }) => [
    wanted > 0 &&
      el(
        "li",
        el(
          "button.bare.throw.next",
          { type: "button", onclick: tapInThrow },
          dice(Array(wanted).fill(null)),
          el("span.outcome", icon("pencil"), msg("Enter dice")),
        ),
      ),
    throws.map(({ thrown, person }) => {
      const content = [whoFor(person), dice(thrown.dice), el("span.outcome", thrown.result)];
      const attributes = { type: "button", title: msg("Fix or remove this throw"), onclick: () => fixThrow(thrown) };
      return el("li", mayFix ? el("button.bare.throw", attributes, content) : el("div.throw", content));
    }),
  ]) && hideOverflow();
}

/** Shows only whole rows. */
function hideOverflow() {
  const list = $("#recent ol");
  const { bottom } = list.getBoundingClientRect();
  for (const row of list.children) row.classList.toggle("beyond", row.getBoundingClientRect().bottom > bottom + 1);
}

new ResizeObserver(hideOverflow).observe($("#recent ol"));
