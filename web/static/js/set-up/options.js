// Draws the chosen game's options.

import { $, el, redraw } from "../dom.js";
import { msg } from "../messages.js";
import { ownValues, setOwn, sharedValue } from "./choice.js";
import { inWords, optionRow, ownControl } from "./controls.js";

/** @typedef {import("./choice.js").Typed} Typed */
/** @typedef {import("./choice.js").Value} Value */

/** @type {Typed | undefined} */
let shown;
let generation = 0;

/**
 * The controls keep what is typed in them, so they are drawn again only for another `typed` object.
 * @param {Api.Described} game
 * @param {Typed} typed
 * @param {string[]} players those who can have values of their own
 * @param {() => void} changed
 */
export function drawOptions(game, typed, players, changed) {
  if (typed !== shown) generation += 1;
  shown = typed;
  redraw($("#options"), generation, () =>
    game.options.map((option) =>
      optionRow(option, typed.shared[option.name] ?? option.default, (value) => {
        typed.shared[option.name] = value;
        changed();
      }),
    ),
  );

  const theirs = game.options.filter((option) => option.per_player);
  /** @type {(name: string, seat: number) => HTMLElement} */
  const row = (name, seat) =>
    el(
      "tr",
      el("th", { scope: "row" }, el("bdi", name)),
      theirs.map((option) => {
        const value = ownValues(typed, name)[option.name];
        const control = ownControl(option, { name, seat }, value, sharedValue(typed, option), (value) => {
          setOwn(typed, name, option.name, value);
          changed();
        });
        return el("td", control);
      }),
    );
  const headings = [msg("Player"), ...theirs.map(({ label }) => label)];
  const table = () =>
    el(
      "table",
      el("caption", el("b", msg("Each player’s own")), " ", el("span.hint", msg("Fill in only those that differ."))),
      el("thead", el("tr", ...headings.map((text) => el("th", { scope: "col" }, text)))),
      el("tbody", players.map(row)),
    );
  const shared = theirs.map((option) => sharedValue(typed, option));
  redraw($("#own-options"), [generation, players, shared], () => theirs.length > 0 && players.length > 0 && table());
}

/** @type {(game: Api.Described, options: Record<string, Value | Value[]>) => string} */
export const optionsInWords = (game, options) =>
  game.options
    .filter(({ name }) => name in options)
    .map((option) => msg("{option}: {value}", { option: option.label, value: inWords(option, options[option.name]) }))
    .join(" · ");
