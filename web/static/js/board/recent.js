// The last few throws. Choosing one offers to fix or remove it.

import { dice } from "../dice.js";
import { $, el } from "../dom.js";
import { shortened, who } from "./widgets.js";
import { fixThrow } from "./edit.js";
import { redraw } from "./regions.js";
import { isTeacher } from "./table.js";

const list = $("#recent ol");

export function drawRecent(game) {
  const { recent, players, pawns } = game;
  $("#recent h2").hidden = !recent.length;
  const row = (thrown) => {
    const content = [who(game, thrown.player), dice(thrown.dice), el("span.outcome", shortened(game, thrown.result))];
    const attributes = { type: "button", title: "Fix or remove this throw", onclick: () => fixThrow(thrown) };
    return el("li", isTeacher ? el("button.bare.throw", attributes, content) : el("div.throw", content));
  };
  if (redraw(list, [recent, players, pawns], () => recent.map(row))) hideOverflow();
}

/** Shows only whole rows. */
function hideOverflow() {
  const { bottom } = list.getBoundingClientRect();
  for (const row of list.children) row.classList.toggle("beyond", row.getBoundingClientRect().bottom > bottom + 1);
}

new ResizeObserver(hideOverflow).observe(list);
