// The list of games: choosing one, searching, and how long each should take.

import { $, el, fill } from "../dom.js";

const rows = new Map();

export function listGames(games, chosen, choose) {
  for (const game of games) {
    const radio = el("input", { type: "radio", name: "game", value: game.id, onchange: () => choose(game) });
    radio.checked = game === chosen;
    const label = el(
      "label",
      radio,
      el("b", game.name),
      el("span.minutes"),
      el("span.hint", `${game.dice} · ${game.skill}`),
      game.aliases.length > 0 && el("span.hint.aliases", `Also ${game.aliases.join(", ")}`),
    );
    rows.set(game, { radio, label });
  }
  fill($("#games"), [...rows.values()].map((row) => row.label));
  rows.get(chosen).label.scrollIntoView({ block: "center" });
  $("#search").oninput = search;
  $("#search").onkeydown = (event) => {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
    event.preventDefault(); // or a search that found nothing would start some other game
    $("#games label:not([hidden]) :checked")?.focus();
  };
}

/** An estimate is null when there are too few players for the game, and undefined when it is not known. */
export function showMinutes(game, estimate) {
  const text = estimate === null ? `needs ${game.min_players} players` : estimate?.text.replace("about ", "");
  const short = estimate?.short && el("span.short", ` (short: ${estimate.short.minutes})`);
  fill($(".minutes", rows.get(game).label), text, short);
}

function search() {
  const typed = $("#search").value;
  const wanted = words(typed).join("");
  const has = (text) => words(text).some((_, first, all) => all.slice(first).join("").startsWith(wanted));
  const named = [...rows.keys()].filter((game) => [game.name, ...game.aliases].some(has));
  const found = [...named, ...[...rows.keys()].filter((game) => has(game.skill) || has(game.dice))];
  for (const [game, { label }] of rows) label.hidden = !found.includes(game);
  $("#no-match").textContent = found.length ? "" : `No game matches “${typed}”.`;
  if (wanted && found.length) rows.get(found[0]).radio.click();
  $("#games label:not([hidden]):has(:checked)")?.scrollIntoView({ block: "nearest" });
}

const words = (text) => text.normalize("NFKC").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
