// The set-up page: has the server check the form as it is filled in, and starts the game or opens the groups' tables.

import { get, post } from "../api.js";
import { confirmed } from "../confirm.js";
import { $, $$, count, el, fill } from "../dom.js";
import { drawClasses, keepArrangement, setUpClasses } from "./classes.js";
import { discardDraft, draft, opening } from "./draft.js";
import { listGames, scrollToChosen, showMinutes } from "./games.js";
import { hasText, namesRead, setUpNames } from "./names.js";
import { blame, isUsual, offerShort, optionsFor, optionsInWords, setPlayers, setUpOptions, showOptions } from "./options.js";
import { groupsToday, lineUp, roster, setLeastPlayers, setMode, useLastPlayers, useNames } from "./roster.js";
import { drawRoster, setUpRoster } from "./roster_view.js";

const TYPING_MS = 200;

const { games } = opening.catalogue;
const askedForGroups = new URLSearchParams(location.search).get("groups") === "1";
let game = games.find(({ id }) => id === (opening.chosen ?? draft.game)) ?? games[0];
let timer, timedFor, starting;
let edits = 0;
let timing = Promise.resolve();

function choose(chosen) {
  game = chosen;
  draft.game = game.id;
  history.replaceState(null, "", `?game=${game.id}`);
  fill($("#game-name"), game.name);
  fill($("#about"), [game.dice, game.skill, ...(game.aliases.length ? [`Also called ${game.aliases.join(", ")}`] : [])].join(" · "));
  fill($("#summary"), game.summary);
  fill($("#length"));
  setLeastPlayers(game.min_players);
  showOptions(game);
  offerShort(null);
  redraw();
}

function redraw() {
  drawClasses();
  drawRoster();
  changed();
}

function changed() {
  edits += 1;
  clearTimeout(timer);
  timer = setTimeout(check, TYPING_MS);
  $("#length").ariaBusy = true;
  drawChoices();
}

function drawChoices() {
  const tables = roster.mode === "groups" && (roster.names.length ? count(groupsToday().length, "table") : "tables");
  fill($("#start"), tables ? `Open ${tables}` : `Start ${game.name}`);
  fill($("#chosen-options"), optionsInWords(game).join(" · ") || null);
  $("#how-to-play").href = `/rules/${game.id}?${new URLSearchParams({ options: JSON.stringify(optionsFor(game)) })}`;
}

/** The options take the wall's place while they are open. */
function openOptions(open) {
  $("#open-options").ariaExpanded = open;
  $("#open-options").textContent = open ? "All games" : "Options";
  $("#options-panel").hidden = !open;
  $("#wall").hidden = open;
  scrollToChosen();
}

async function check() {
  const before = edits;
  let who;
  try {
    who = await whoPlays();
    const estimate = await post("/api/estimates", body(game, who));
    if (edits !== before) return;
    showProblem(null);
    showLength(who, estimate);
  } catch (error) {
    if (edits !== before) return;
    showProblem(roster.names.length || hasText() || who ? error : null); // an empty form is not yet a mistake
    showLength(who);
  }
  // Timing every game keeps the server busy, so it is done for one number of players at a time.
  if (who) timing = timing.then(() => edits === before && timeTheOthers(who)).catch(() => {});
}

async function whoPlays() {
  await namesRead();
  if (!roster.names.length && hasText()) throw new Error("No name was found. Type one on each line.");
  const who = lineUp();
  setPlayers(who.groups ? [] : who.players);
  drawChoices();
  return who;
}

const body = (game, { players, teams }) => ({ game: game.id, players, teams, options: optionsFor(game) });

function showLength(who, estimate) {
  const size = estimate && (who.groups ? "Each table" : count(who.players.length, who.teams.length ? "team" : "player"));
  fill($("#length"), estimate && [el("span", `${size}, `), el("b", estimate.text)]);
  $("#length").ariaBusy = false;
  showMinutes(game, who?.players.length < game.min_players ? null : estimate);
  offerShort(estimate?.short);
}

async function timeTheOthers(who) {
  if (who.players.length === timedFor) return;
  timedFor = null;
  for (const other of games) if (other !== game) showMinutes(other);
  const usual = await get(`/api/estimates?players=${who.players.length}`);
  timedFor = who.players.length;
  for (const other of games) {
    let estimate = usual[other.id];
    if (estimate && !isUsual(other)) estimate = await post("/api/estimates", body(other, who)).catch(() => undefined);
    if (other !== game) showMinutes(other, estimate);
  }
}

/** Returns the control at fault, if one is. */
function showProblem(error) {
  const { control, sentence = "" } = error ? blame(error.message) : {};
  for (const marked of $$("[aria-invalid]")) ["aria-invalid", "aria-errormessage"].forEach((name) => marked.removeAttribute(name));
  control?.setAttribute("aria-invalid", "true");
  control?.setAttribute("aria-errormessage", "problem");
  if ($("#problem").textContent !== sentence) $("#problem").textContent = sentence;
  if (control === document.activeElement) control.scrollIntoView({ block: "nearest" }); // the message takes up room
  return control;
}

function refuse(error) {
  clearTimeout(timer);
  edits += 1; // so that no check still under way clears the refusal
  const control = showProblem(error);
  if (control) openOptions(true);
  control?.focus();
}

async function rememberThinkFirst() {
  const on = $("#think-first").checked;
  if (on !== opening.think_first) await post("/api/table", { think_first: on });
  opening.think_first = on;
}

async function showMe(shown) {
  $(`#games [value="${shown.id}"]`).click();
  try {
    await post("/api/table", { show_me: { game: shown.id, options: optionsFor(shown) } });
    location.assign("/");
  } catch (error) {
    refuse(error);
  }
}

async function mayReplaceTables() {
  const playing = (await get("/api/tables")).tables.filter(({ state }) => state.step && !state.over).length;
  const detail = "New tables take their place, with new codes. Their games stay in History.";
  return !playing || confirmed(`Close the ${count(playing, "table")} still in play?`, detail, "Close and go on");
}

async function start(event) {
  event.preventDefault();
  if (starting) return;
  starting = true;
  try {
    const { groups, ...who } = await whoPlays();
    if (groups && !(await mayReplaceTables())) return void (starting = false);
    await rememberThinkFirst();
    await keepArrangement();
    const common = { game: game.id, options: optionsFor(game), class: roster.className ?? undefined };
    if (groups) await post("/api/tables", { ...common, groups, think_first: opening.think_first });
    else await post("/api/games", { ...common, ...who });
    // The form opens with the laptop's last game, which knows nothing of the groups, so their draft is kept.
    if (!groups) discardDraft();
    location.assign(groups ? "/room" : "/");
  } catch (error) {
    refuse(error);
    starting = false;
  }
}

/** In a list of fields Enter goes on to the next, rather than starting the game with the list half filled in. */
function enter(event) {
  if (event.ctrlKey || event.metaKey) return start(event);
  const list = event.target.closest("#players, #own-options");
  if (!list || !event.target.matches("input")) return;
  event.preventDefault();
  const fields = $$("input:not([type=checkbox]), select", list);
  if (fields.includes(event.target)) (fields[fields.indexOf(event.target) + 1] ?? $("#start")).focus();
}

if (!draft.box) useLastPlayers();
if (askedForGroups) setMode("groups");
setUpNames(roster.names, changed, (names) => {
  useNames(names);
  drawClasses();
  drawRoster();
});
setUpRoster(changed);
setUpClasses(redraw);
setUpOptions(changed);
listGames(games, game, choose, showMe);
choose(game);
scrollToChosen();
whoPlays().catch(() => {}); // each player's own options at once; the check says what is wrong

$("#show-me").onclick = () => showMe(game);
$("#open-options").onclick = () => openOptions($("#options-panel").hidden);
$("#think-first").onchange = () => rememberThinkFirst().catch(showProblem);
$("#set-up").onsubmit = start;
$("#set-up").addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && enter(event));
addEventListener("pageshow", ({ persisted }) => persisted && starting && location.reload());
$("#start").disabled = false;
$(roster.names.length ? "#start" : "#names").focus();
