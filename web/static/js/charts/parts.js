// What every chart has: a key, and its figures as a table behind a fold.

import { $, $$, el, fill } from "../dom.js";
import { msg } from "../messages.js";

/** Each entry is the class of its sample, and its name. @param {string[][]} entries */
export const key = (entries) =>
  el(
    "p.key",
    entries.map(([kind, name]) => el("span", el(`i.${kind}`), name)),
  );

/** @param {string[]} headings @param {string[][]} rows */
export const figuresTable = (headings, rows) =>
  el(
    "table",
    el(
      "thead",
      el(
        "tr",
        headings.map((text) => el("th", { scope: "col" }, text)),
      ),
    ),
    el(
      "tbody",
      rows.map(([first, ...rest]) =>
        el(
          "tr",
          el("th", { scope: "row" }, first),
          rest.map((cell) => el("td", cell)),
        ),
      ),
    ),
  );

/** A chart's card. Its fold stays as it is, open and in focus, while the figures change. */
export function chartCard(summary = msg("Show the figures")) {
  const [head, plot, figures] = [el(".row"), el(".plot"), el("div")];
  const card = el("section.card.chart", head, plot, el("details", el("summary", summary), figures));
  return {
    card,
    /** @param {{title: string, head: import("../dom.js").Child, plot: Element, figures: import("../dom.js").Child}} parts */
    draw(parts) {
      card.ariaLabel = parts.title;
      fill(head, parts.head);
      $(":scope > .row + *", card).replaceWith(parts.plot);
      fill(figures, parts.figures);
    },
  };
}

// Paper has no folds.
addEventListener("beforeprint", () => {
  const closed = /** @type {HTMLDetailsElement[]} */ ($$(".chart details:not([open])"));
  for (const fold of closed) fold.open = true;
  addEventListener(
    "afterprint",
    () => {
      for (const fold of closed) fold.open = false;
    },
    { once: true },
  );
});
