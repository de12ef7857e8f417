// The games as picture tiles: six for the chosen age, and the rest under More or by a search. It needs css/tiles.css.

import { el, fill, redraw } from "../dom.js";
import { redrawControls } from "../focus.js";
import { msg } from "../messages.js";
import { remembered } from "../remembered.js";
import { SKILL_NAMES } from "../skills.js";
import { byAge, LEADING, leading, matching } from "./find.js";

const AGES = [4, 5, 6, 7, 8, 9, 10, 11, 12];

const age = remembered("age", /** @type {number | null} */ (null));

/** @param {Api.Described[]} games */
export const firstGame = (games) => byAge(games, age.value)[0];

/**
 * @typedef {object} Marks
 * @property {string | null} [chosen] the id of the game to mark, if there is one
 * @property {Record<string, string>} [notes] a few words for each tile, by the game's id
 * @property {string[]} [disabled] the ids of games that cannot be chosen
 */

/**
 * Fills the element with the tiles. Returns a function that changes their marks.
 * @param {HTMLElement} element
 * @param {Marks & {games: Api.Described[], onChoose: (game: Api.Described) => void}} given
 */
export function gamePicker(element, { games, onChoose, ...marks }) {
  const filter = { search: "", skill: "", more: false };
  // The leading tiles stay where they are while the teacher taps among them.
  let pinned = marks.chosen ?? null;
  const all = new Map(games.map((game) => [game, tile(game, choose)]));

  function shown() {
    const sorted = byAge(games, age.value);
    if (filter.search.trim()) return matching(sorted, filter.search);
    if (!filter.more) return leading(sorted, pinned);
    return sorted.filter(({ skills }) => !filter.skill || skills.some((skill) => skill === filter.skill));
  }

  /** @param {Api.Described} game */
  function choose(game) {
    if (marks.disabled?.includes(game.id)) return;
    if ("chosen" in marks) mark({ chosen: game.id });
    onChoose(game);
  }

  /** @param {Marks} changed */
  function mark(changed) {
    Object.assign(marks, changed);
    if (!leading(byAge(games, age.value), pinned).some(({ id }) => id === marks.chosen)) pinned = marks.chosen ?? null;
    const found = shown();
    // A tile is marked in place, since one that was replaced under a finger would lose the tap.
    for (const game of found) all.get(game)?.show(marks);
    const none = el("p.hint", { role: "status" }, msg("No game matches. Try another name or skill."));
    const ids = found.map(({ id }) => id);
    redrawControls(tiles, ids, () => (found.length ? found.map((game) => all.get(game)?.button) : none));
    const searching = filter.search.trim() !== "";
    element.classList.toggle("few", found.length <= LEADING);
    skills.hidden = searching || !filter.more;
    more.hidden = searching;
    more.ariaExpanded = String(filter.more);
    redraw(more, filter.more, (open) => (open ? msg("Fewer games") : msg("More games")));
  }

  /** @param {Partial<typeof filter>} changed */
  function narrow(changed) {
    Object.assign(filter, changed);
    mark({});
  }

  const ages = el(
    "select",
    {
      "aria-label": msg("Age"),
      onchange: ({ target }) => {
        age.value = Number(target.value) || null;
        pinned = null;
        mark({});
      },
    },
    new Option(msg("Any age"), ""),
    AGES.map((years) => {
      const label = years === AGES.at(-1) ? msg("Age {years} and up", { years }) : msg("Age {years}", { years });
      return new Option(label, String(years), false, years === age.value);
    }),
  );
  const search = el("input", {
    type: "search",
    "aria-label": msg("Find a game or a skill"),
    placeholder: msg("Find a game or a skill"),
    oninput: ({ target }) => {
      narrow({ search: target.value });
      // Where a choice is only marked, it follows the search, so that Start never starts a game that is out of sight.
      if ("chosen" in marks && target.value.trim() && shown().length) choose(shown()[0]);
    },
    onkeydown: (event) => {
      if (event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      tiles.querySelector("button")?.focus();
    },
  });
  const skills = el(
    "select",
    { "aria-label": msg("Skill"), onchange: ({ target }) => narrow({ skill: target.value }) },
    new Option(msg("Any skill"), ""),
    Object.entries(SKILL_NAMES).map(([skill, name]) => new Option(name, skill)),
  );
  const more = el("button.small", { type: "button", onclick: () => narrow({ more: !filter.more }) });
  const tiles = el(".tiles", { role: "group", "aria-label": msg("Choose a game") });
  element.classList.add("game-picker");
  fill(element, el(".finding", ages, search, skills, more), tiles);
  mark({});
  return mark;
}

/**
 * @param {Api.Described} game
 * @param {(game: Api.Described) => void} choose
 */
function tile(game, choose) {
  const note = el("span.note");
  const button = el(
    "button.tile",
    { type: "button", title: game.skill, "data-key": game.id, onclick: () => choose(game) },
    el("img", { src: `/static/img/games/${game.id}.svg`, alt: "" }),
    el("b", game.name),
    el("span.hint", el("span", msg("Ages {ages}", { ages: game.ages_text })), note),
  );
  return {
    button,
    /** @param {Marks} marks */
    show({ chosen, notes, disabled = [] }) {
      button.ariaPressed = chosen === undefined ? null : String(game.id === chosen);
      button.disabled = disabled.includes(game.id);
      redraw(note, notes?.[game.id], (text) => text);
    },
  };
}
