// The cheering: stickers, confetti and stars. It lies over the board, takes no taps, and goes when play moves on.

import { $, el, fill } from "../dom.js";
import { msg } from "../messages.js";
import { colour } from "../players.js";
import { redraw } from "./regions.js";
import { icon, isStill, pawnOf } from "./widgets.js";

const SHOWN_MS = 5000;
const WORDY = 24; // characters
/** @type {Record<string, number>} */
const CONFETTI = { win: 110, arrival: 50, comeback: 50, advance: 30, right: 16 };
const FALLING_STARS = 60;

let timer = 0;

/**
 * @param {Api.View} game
 * @param {import("./cheers.js").Cheer[]} cheers
 */
export function celebrate(game, cheers) {
  /** @param {import("./cheers.js").Cheer} cheer */
  const sticker = ({ kind, player, text }) =>
    el(
      `p.sticker.${kind}`,
      { class: text.length > WORDY ? "wordy" : null },
      player !== null && pawnOf(game, player),
      el("span", text),
      kind === "right" ? icon("tick") : ["star", "goal"].includes(kind) && icon("star"),
    );
  const kinds = isStill() ? [] : cheers.map(({ kind }) => kind);
  const confetti = Math.max(0, ...kinds.map((kind) => CONFETTI[kind] ?? 0));
  fill(
    $("#celebration"),
    // The banner tells of a win, and goes on telling.
    cheers
      .filter(({ kind }) => kind !== "win")
      .slice(0, 2)
      .map(sticker),
    kinds.includes("star") && el("div.new-star", icon("star")),
    Array.from({ length: confetti }, (_, index) => falling("i.confetto", index)),
    kinds.includes("goal") &&
      Array.from({ length: FALLING_STARS }, (_, index) => falling("i.falling-star", index, icon("star"))),
  );
  clearTimeout(timer);
  timer = setTimeout(() => fill($("#celebration")), SHOWN_MS);
}

/** @type {(spec: string, index: number, content?: Element) => HTMLElement} */
function falling(spec, index, content) {
  const path = {
    "--x": Math.random(),
    "--drift": Math.random() - 0.5,
    "--late": (Math.random() * index) / CONFETTI.win,
  };
  return el(spec, { style: { ...path, ...colour(index) } }, content);
}

/**
 * The bar that the whole class's stars fill. It is not redrawn, so that it is seen to grow.
 * @param {Api.View} game
 */
export function drawGoal({ goal, seats, table }) {
  const meter = $("#goal");
  meter.hidden = !(goal.stars || table.think_first || seats) || table.mode === "example";
  meter.style.setProperty("--share", String(goal.stars / goal.of));
  meter.setAttribute("aria-label", msg("Our stars: {stars} of {goal}", { stars: goal.stars, goal: goal.of }));
  redraw(meter, goal, ({ stars, of }) => [icon("star"), el("b", stars), el("span.to-reach", icon("flag"), of)]);
}
