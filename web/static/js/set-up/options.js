// The chosen game's options. Each game keeps what was typed for it while another is looked at.

import { $, $$, el, fill } from "../dom.js";
import { pawn } from "../players.js";
import { inWords, optionRow, ownControl } from "./controls.js";
import { draft, opening } from "./draft.js";

let game, onChange;
let players = [];

const isBlank = (value) => String(value ?? "").trim() === "";

/** `shared` has the values set for everyone, and `own` has a `{player, values}` for each player with any of theirs. */
const typed = (game) => (draft.options[game.id] ??= game.id === opening.game ? lastPlayed(game) : { shared: {}, own: [] });

export function setUpOptions(changed) {
  onChange = changed;
  $("#usual").onclick = () => {
    draft.options[game.id] = { shared: {}, own: [] };
    redraw();
  };
}

export function showOptions(chosen) {
  game = chosen;
  const { shared } = typed(game);
  const row = (option) =>
    optionRow(option, shared[option.name] ?? option.default, (value) => {
      shared[option.name] = value;
      if (option.per_player) drawOwn();
      edited();
    });
  fill($("#options"), game.options.map(row));
  drawOwn();
  $("#usual").hidden = isUsual(game);
}

/** Those who can have values of their own: nobody, when the class is in groups. */
export function setPlayers(names) {
  if (JSON.stringify(names) === JSON.stringify(players)) return;
  const gone = players.filter((name) => !names.includes(name));
  const come = names.filter((name) => !players.includes(name));
  if (gone.length === 1 && come.length === 1) respell(gone[0], come[0]);
  players = names;
  drawOwn();
}

/** The options that are not as usual, ready to send. */
export function optionsFor(game) {
  const { own } = typed(game);
  const options = {};
  for (const option of game.options) {
    const shared = sharedValue(game, option);
    const theirs = players.map((name) => own.find(({ player }) => player === name)?.values[option.name]);
    if (!theirs.every(isBlank)) options[option.name] = theirs.map((value) => (isBlank(value) ? shared : value));
    else if (String(shared) !== String(option.default)) options[option.name] = shared;
  }
  return options;
}

export const isUsual = (game) => Object.keys(optionsFor(game)).length === 0;

/** The options that are not as usual, in a few words. */
export function optionsInWords(game) {
  const chosen = optionsFor(game);
  const said = (option, value) => (Array.isArray(value) ? "each player's own" : inWords(option, value));
  return game.options.filter(({ name }) => name in chosen).map((option) => `${option.label}: ${said(option, chosen[option.name])}`);
}

export function offerShort(short) {
  if (!short) return fill($("#short"));
  const changes = game.options
    .filter((option) => option.name in short.options)
    .map((option) => `${option.label}: ${inWords(option, short.options[option.name])}`);
  const onclick = () => {
    Object.assign(typed(game).shared, short.options);
    redraw();
  };
  const offer = el("button.small", { type: "button", onclick, title: changes.join(" · ") }, `Make it shorter: ${short.text}`);
  if (offer.textContent !== $("#short").textContent) fill($("#short"), offer); // the same offer keeps its focus
}

/** The control that a refusal is about, if any, and the refusal in the form's own words. */
export function blame(sentence) {
  const named = game.options.find((option) => sentence.startsWith(`The option ${option.name} `));
  const quoted = sentence.match(/“(.+?)…?”/)?.[1].trim();
  const suspects = $$(named ? `[data-option="${named.name}"]` : ".distance input, [data-player]");
  const holding = (test) => quoted && suspects.find((control) => test(control.value.trim()));
  const control = holding((value) => value === quoted) ?? holding((value) => value.startsWith(quoted)) ?? (named && suspects[0]);
  if (named) sentence = sentence.replace(`The option ${named.name}`, `“${named.label}”`);
  return { control, sentence: control?.dataset.player ? `For ${control.dataset.player}: ${sentence}` : sentence };
}

function sharedValue(game, option) {
  const value = typed(game).shared[option.name];
  return isBlank(value) ? option.default : value;
}

/** A game keeps only each player's value. The commonest is taken as the shared one, and the others as their own. */
function lastPlayed(game) {
  const shared = { ...opening.options };
  const own = opening.players.map((player) => ({ player, values: {} }));
  for (const { name, default: usual } of game.options) {
    const values = shared[name];
    if (!Array.isArray(values)) continue;
    const times = (value) => values.filter((other) => other === value).length;
    shared[name] = values.reduce((best, value) => (times(value) > times(best) ? value : best), usual);
    values.forEach((value, player) => value !== shared[name] && (own[player].values[name] = value));
  }
  return { shared, own };
}

/** A player whose name is corrected keeps their own values. */
function respell(old, name) {
  for (const { own } of Object.values(draft.options)) {
    const theirs = own.find(({ player }) => player === old);
    if (theirs && !own.some(({ player }) => player === name)) theirs.player = name;
  }
}

function drawOwn() {
  const options = game.options.filter((option) => option.per_player);
  if (!options.length || !players.length) return fill($("#own-options"));
  const heading = (text) => el("th", { scope: "col" }, text);
  const table = el(
    "table",
    el("caption", el("b", "Each player's own "), el("span.hint", "Fill in only those that differ.")),
    el("thead", el("tr", heading("Player"), options.map((option) => heading(option.label)))),
    el("tbody", players.map((name, index) => ownRow(name, index, options))),
  );
  fill($("#own-options"), table);
}

function ownRow(name, index, options) {
  const { own } = typed(game);
  const theirs = own.find(({ player }) => player === name) ?? { player: name, values: {} };
  const control = (option) =>
    ownControl(option, name, theirs.values[option.name], sharedValue(game, option), (value) => {
      theirs.values[option.name] = value;
      if (!own.includes(theirs)) own.push(theirs);
      edited();
    });
  const player = el("th", { scope: "row" }, el("span", pawn(index), el("bdi", { title: name }, name)));
  return el("tr", player, options.map((option) => el("td", control(option))));
}

function edited() {
  $("#usual").hidden = isUsual(game);
  onChange();
}

/** After a button that sets several options at once, and is then gone. */
function redraw() {
  showOptions(game);
  offerShort(null);
  $("#start").focus();
  onChange();
}
