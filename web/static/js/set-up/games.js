// The wall of games: choosing one, finding one by name, skill or age, and how long each should take.

import { $, el, fill } from "../dom.js";
import { opening } from "./draft.js";

const tiles = new Map();

export function listGames(games, chosen, choose, showMe) {
  for (const game of games) tiles.set(game, tile(game, game === chosen, choose, showMe));
  fill($("#games"), [...tiles.values()]);

  const skills = [...new Set(games.flatMap((game) => game.skills))];
  const ages = games.flatMap((game) => game.ages);
  const youngest = Math.min(...ages);
  $("#skill").append(...skills.map((skill) => new Option(skill[0].toUpperCase() + skill.slice(1), skill)));
  for (let age = youngest; age <= Math.max(...ages); age++) $("#age").append(new Option(`Age ${age}`, age));

  $("#search").oninput = $("#skill").onchange = $("#age").onchange = filter;
  $("#search").onkeydown = (event) => {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
    event.preventDefault(); // or a search that found nothing would start some other game
    $(".tile:not([hidden]) :checked")?.focus();
  };
}

export const scrollToChosen = () => $(".tile:not([hidden]):has(:checked)")?.scrollIntoView({ block: "nearest" });

/** An estimate is null when there are too few players for the game, and undefined when it is not known. */
export function showMinutes(game, estimate) {
  const text = estimate === null ? `needs ${game.min_players}` : estimate?.text.replace("about ", "").replace(" or more", "+");
  fill($(".minutes", tiles.get(game)), text);
}

function tile(game, checked, choose, showMe) {
  const picture = opening.pictures.includes(game.id) ? game.id : "fallback";
  const label = el(
    "label",
    { title: `${game.skill}. ${game.dice}.` },
    el("input", { type: "radio", name: "game", value: game.id, checked, onchange: () => choose(game) }),
    el("img", { src: `/static/img/games/${picture}.svg`, alt: "" }),
    el("b", game.name),
    el("span.hint", el("span", `Age ${game.ages.join("–")}`), el("span.minutes")),
  );
  // The keyboard has the chosen game's own Show me, so these stay out of its way.
  const name = `Show me ${game.name}`;
  const play = el("button.play", { type: "button", tabindex: -1, title: name, "aria-label": name, onclick: () => showMe(game) });
  return el(".tile", label, play);
}

function filter() {
  const wanted = words($("#search").value).join("");
  const [skill, age] = [$("#skill").value, Number($("#age").value)];
  const has = (text) => words(text).some((_, first, all) => all.slice(first).join("").startsWith(wanted));
  const suits = ({ skills, ages }) => (!skill || skills.includes(skill)) && (!age || (ages[0] <= age && age <= ages[1]));
  const suitable = [...tiles.keys()].filter(suits);
  const named = suitable.filter((game) => [game.name, ...game.aliases].some(has));
  const found = [...named, ...suitable.filter((game) => [...game.skills, game.skill, game.dice].some(has))];
  for (const [game, tile] of tiles) tile.hidden = !found.includes(game);
  $("#no-match").textContent = found.length ? "" : "No game matches. Try another word, skill or age.";
  if (found.length && (wanted || $(".tile[hidden] :checked"))) $("input", tiles.get(found[0])).click();
  scrollToChosen();
}

const words = (text) => text.normalize("NFKC").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
