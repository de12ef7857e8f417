// The last few throws. Choosing one offers to fix or remove it.

import { dice } from "../dice.js";
import { $, el } from "../dom.js";
import { who } from "./widgets.js";
import { fixThrow } from "./edit.js";
import { redraw } from "./regions.js";
import { mayPlay, shown, table } from "./table.js";

const list = $("#recent ol");

export function drawRecent(state) {
  const { recent, players } = shown(state);
  $("#recent h2").hidden = !recent.length;
  const row = (thrown) => {
    const content = [who(table.state, thrown.player), dice(thrown.dice), el("span.outcome", thrown.result)];
    const attributes = { type: "button", title: "Fix or remove this throw", onclick: () => fixThrow(thrown) };
    return el("li", mayPlay ? el("button.bare.throw", attributes, content) : el("div.throw", content));
  };
  if (redraw(list, [recent, players], () => recent.map(row))) hideOverflow();
}

/** Shows only whole rows. */
function hideOverflow() {
  const { bottom } = list.getBoundingClientRect();
  for (const row of list.children) row.classList.toggle("beyond", row.getBoundingClientRect().bottom > bottom + 1);
}

new ResizeObserver(hideOverflow).observe(list);
