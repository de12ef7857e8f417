// The set-up page: has the server check the form as it is filled in, and starts the game.

import { get, post } from "../api.js";
import { $, $$, count, el, fill } from "../dom.js";
import { setUpClasses } from "./classes.js";
import { discardDraft, draft, opening } from "./draft.js";
import { listGames, showMinutes } from "./games.js";
import { blame, isUsual, offerShort, optionsFor, setPlayers, setUpOptions, showOptions } from "./options.js";
import { lineUp, playerNames, setUpRoster } from "./roster.js";

const TYPING_MS = 200;

const { games, limits } = opening.catalogue;
let game = games.find(({ id }) => id === (opening.chosen ?? draft.game)) ?? games[0];
let timer, timedFor, starting;
let edits = 0;
let timing = Promise.resolve();

function choose(chosen) {
  game = chosen;
  draft.game = game.id;
  history.replaceState(null, "", `?game=${game.id}`);
  fill($("#game-name"), game.name);
  fill($("#summary"), game.summary);
  fill($("#start"), `Start ${game.name}`);
  fill($("#length"));
  $("#how-to-play").href = `/rules/${game.id}`;
  showOptions(game);
  offerShort(null);
  $("#options-card").scrollTop = 0;
  changed();
}

function changed() {
  edits += 1;
  clearTimeout(timer);
  timer = setTimeout(check, TYPING_MS);
}

async function check() {
  const before = edits;
  let who;
  try {
    who = await present();
    const estimate = await post("/api/estimates", body(game, who));
    if (edits !== before) return;
    showProblem(null);
    showLength(who, estimate);
  } catch (error) {
    if (edits !== before) return;
    showProblem(error);
    showLength(who);
  }
  // Timing every game keeps the server busy, so it is done for one number of players at a time.
  if (who) timing = timing.then(() => edits === before && timeTheOthers(who)).catch(() => {});
}

async function present() {
  const who = await lineUp();
  setPlayers(who.players);
  return who;
}

const body = (game, who) => ({ game: game.id, ...who, options: optionsFor(game) });

function showLength(who, estimate) {
  const size = estimate && count(who.players.length, who.teams.length ? "team" : "player");
  fill($("#length"), estimate && [el("span", `${size}, `), el("b", estimate.text)]);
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

async function rememberThinkFirst() {
  const on = $("#think-first").checked;
  if (on !== opening.think_first) await post("/api/table", { think_first: on });
  opening.think_first = on;
}

async function start(event) {
  event.preventDefault();
  if (starting) return;
  starting = true;
  try {
    const who = await present();
    await rememberThinkFirst();
    await post("/api/games", body(game, who));
    discardDraft();
    location.assign("/");
  } catch (error) {
    clearTimeout(timer);
    edits += 1; // so that no check still under way clears the refusal
    showProblem(error)?.focus();
    starting = false;
  }
}

/** In a list of fields Enter goes on to the next, rather than starting the game with the list half filled in. */
function enter(event) {
  if (event.ctrlKey || event.metaKey) return start(event);
  const list = event.target.closest("#players, #own-options");
  if (!list || !event.target.matches("input")) return;
  event.preventDefault();
  const fields = $$("input, select", list);
  (fields[fields.indexOf(event.target) + 1] ?? $("#start")).focus();
}

setUpRoster(limits, changed);
setUpClasses();
setUpOptions(playerNames(), changed);
listGames(games, game, choose);
choose(game);

$("#think-first").onchange = () => rememberThinkFirst().catch(showProblem);
$("#set-up").onsubmit = start;
$("#set-up").addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && enter(event));
addEventListener("pageshow", ({ persisted }) => persisted && starting && location.reload());
$("#start").disabled = false;
$($("#names").value ? "#start" : "#names").focus();
