// New game: draws the form, and has the server check it as it is filled in.

import { ApiError, get, post } from "../api.js";
import { saveAsClass } from "../class/saving.js";
import { $, $$, el, fill, redraw } from "../dom.js";
import { redrawControls } from "../focus.js";
import { msg, plural } from "../messages.js";
import { followRespelling, optionsFor, typedFor } from "./choice.js";
import { box, discardDraft, games, gameWith, opening, roster, savedClass } from "./draft.js";
import { gamePicker } from "./games.js";
import { namesBox } from "./names.js";
import { drawOptions, optionsInWords } from "./options.js";
import { playersCard } from "./players.js";
import { estimateOf, ownPlayers, playersOf, playing, start } from "./start.js";

const TYPING_MS = 200;

const looks = {
  arranging: false,
  /** @type {number | null} */
  table: null,
  longWait: false,
};
let optionsOpen = false;
let thinkFirst = Boolean(opening.think_first);
/** @type {ApiError | null} */
let problem = null;
/** @type {Api.Estimate | null} of the form as it was last checked */
let estimate = null;
/** @type {{players: number, estimates: Record<string, Api.Estimate | null>}} every game's, with its usual options */
let usual = { players: 0, estimates: {} };
let knownPlayers = ownPlayers();
let [edits, checkedEdits, timer] = [0, 0, 0];
let starting = false;
let timing = Promise.resolve();

/** What the left card is about: everyone's game, or one table's own. */
const current = () => (looks.table === null ? undefined : roster.groups[looks.table]?.own) ?? roster.choice;
const seats = () => playersOf(current()).players.length + current().robots;

const names = namesBox(box, changed, (found) => {
  roster.useNames(found);
  looks.table = null;
  draw();
});
const drawPlayers = playersCard(roster, looks, games, changed);
const markTiles = gamePicker($("#wall"), {
  games,
  chosen: roster.choice.game,
  onChoose: ({ id, min_players }) => {
    Object.assign(current(), { game: id, least: min_players });
    estimate = null;
    changed();
  },
});

function changed() {
  edits += 1;
  clearTimeout(timer);
  timer = setTimeout(check, TYPING_MS);
  draw();
}

/** @type {(label: string, change: () => unknown, more?: object) => HTMLElement} */
function button(label, change, more) {
  const onclick = async () => {
    await change();
    changed();
  };
  return el("button.small", { type: "button", onclick, "data-key": label, ...more }, label);
}

function draw() {
  followRespelling(roster.choice, knownPlayers, ownPlayers());
  knownPlayers = ownPlayers();
  drawGame();
  drawClass();
  drawPlayers();
  drawRobots();
  drawFooter();
  for (const control of $$("[data-field]")) control.ariaInvalid = String(control === refusedControl());
}

function drawGame() {
  const choice = current();
  const game = gameWith(choice.game);
  const { options } = playing(choice);
  markTiles({ chosen: game.id, notes: Object.fromEntries(games.map((each) => [each.id, noteFor(each)])) });
  $("#wall").hidden = optionsOpen;
  $("#options-panel").hidden = !optionsOpen;
  fill($("#open-options"), optionsOpen ? msg("Back to the games") : msg("Options")).ariaExpanded = String(optionsOpen);
  fill($("#game-name"), game.name);
  fill($("#summary"), game.summary);
  fill($("#about"), [game.dice, game.skill].join(" · "));
  fill($("#chosen-options"), optionsInWords(game, options) || null);
  $("#how-to-play").setAttribute(
    "href",
    `/rules/${game.id}?${new URLSearchParams({ options: JSON.stringify(options) })}`,
  );
  drawOptions(game, typedFor(choice), ownPlayers(), changed);
  $("#usual").hidden = !Object.keys(options).length;
  redrawControls($("#own-game"), looks.table, (table) => table !== null && ownGameBar(table));
}

/** @param {Api.Described} game */
function noteFor(game) {
  if (roster.names.length && seats() < game.min_players) return msg("needs {count}", { count: game.min_players });
  if (seats() > game.max_players) return msg("at most {count}", { count: game.max_players });
  const isUsual = usual.players === seats() && !Object.keys(optionsFor(current(), game, ownPlayers())).length;
  const known = game.id === current().game ? estimate : isUsual && usual.estimates[game.id];
  return known ? known.brief : "";
}

/** @param {number} table */
function ownGameBar(table) {
  const done = () => {
    looks.table = null;
    $("#start").focus();
  };
  const same = () => {
    roster.groups[table].own = undefined;
    done();
  };
  return [
    el("b", msg("Choose the game for table {number}", { number: table + 1 })),
    button(msg("Same as the others"), same),
    button(msg("Done"), done, { class: "primary" }),
  ];
}

function drawClass() {
  const { className } = roster;
  const all = opening.classes.map(({ name }) => name);
  names.element.hidden = className !== null;
  redrawControls($("#class-tools"), [all, className, roster.names.length > 1], () => [
    all.length > 0 &&
      el(
        "select",
        { "aria-label": msg("Class"), "data-key": "class", onchange: ({ target }) => chooseClass(target.value) },
        new Option(className ? msg("Other names") : msg("Choose a class"), ""),
        all.map((name) => new Option(name, name, false, name === className)),
      ),
    className
      ? el("a.button.small", { href: `/classes?${new URLSearchParams({ class: className })}` }, msg("Edit"))
      : roster.names.length > 1 && button(msg("Save"), save, { "aria-label": msg("Save as a class") }),
  ]);
}

/** @param {string} name */
function chooseClass(name) {
  const saved = savedClass(name) ?? { names: [] };
  roster.useClass(saved);
  if ("teams" in saved && !saved.groups && roster.mode === "alone") roster.setMode("teams");
  names.set(roster.names);
  looks.table = null;
  changed();
}

async function save() {
  const saved = await saveAsClass(opening.classes, msg("Save as a class"), null, async () => {
    await names.read();
    const { teams, groups } = roster.arrangement(roster.names);
    return { names: roster.names, ...teams, ...groups };
  });
  if (!saved) return;
  opening.classes = saved.school.classes;
  roster.followClass(savedClass(saved.name) ?? { names: roster.names });
}

function drawRobots() {
  const choice = current();
  const { robots } = choice;
  const forAll = roster.mode === "groups" && choice === roster.choice;
  const lone = roster.mode === "alone" && roster.present.length === 1 && !robots;
  const { min_players, max_players } = gameWith(choice.game);
  const room = seats() < (robots ? min_players : max_players);
  const place = looks.table === null ? "#robots" : "#own-robots";
  /** @param {number} more */
  const add = (more) => () => (current().robots += more);
  for (const region of ["#robots", "#own-robots"]) {
    redrawControls($(region), region === place && [robots, forAll, lone, room], (here) =>
      !here
        ? null
        : [
            lone && el("span", msg("Playing alone?")),
            robots > 0 &&
              el(
                "b",
                forAll
                  ? plural("{count} robot at each table", "{count} robots at each table", robots)
                  : plural("{count} robot plays too", "{count} robots play too", robots),
              ),
            robots > 0 && button(msg("Remove"), add(-1), { "aria-label": msg("Remove a robot"), "data-key": "robot" }),
            room && button(msg("Add a robot"), add(1), { class: lone && "primary", "data-key": "robot" }),
          ],
    );
  }
}

function drawFooter() {
  const tables = roster.groupsToday.length;
  const label = tables ? plural("Open {count} table", "Open {count} tables", tables) : msg("Open the tables");
  fill(
    $("#start"),
    roster.mode === "groups" ? label : msg("Start {game}", { game: gameWith(roster.choice.game).name }),
  );
  redraw($("#problem"), problem?.message, (sentence) => sentence);
  $("#length").ariaBusy = String(edits !== checkedEdits);
  const count = seats();
  const who =
    roster.mode === "teams"
      ? plural("{count} team", "{count} teams", count)
      : plural("{count} player", "{count} players", count);
  redraw($("#length"), estimate && [who, estimate.text], (shown) => shown && [shown[0], " · ", el("b", shown[1])]);
  redrawControls($("#short"), estimate?.short, (short) => {
    if (!short) return null;
    const title = optionsInWords(gameWith(current().game), short.options);
    return button(msg("Make it shorter: {length}", { length: short.text }), () => retype(short.options), { title });
  });
}

/**
 * Lays these options over the typed ones, or with null goes back to the usual. The button that did it then goes.
 * @param {import("./choice.js").Values | null} options
 */
function retype(options) {
  const { shared, own } = typedFor(current());
  current().typed[current().game] = options ? { shared: { ...shared, ...options }, own } : { shared: {}, own: [] };
  estimate = null;
  $("#start").focus();
}

/** A player who has no value of their own was given the shared one, so that is the one at fault. */
function refusedControl() {
  const [field, shared, seat] = problem?.field?.match(/^(options\.\w+)(?:\[(\d+)\])?$/) ?? [];
  if (!field) return null;
  const own = typedFor(current()).own.find(({ player }) => player === ownPlayers()[Number(seat)]);
  const isOwn = Object.entries(own?.values ?? {}).some(([name, value]) => `options.${name}` === shared && value !== "");
  return $(`[data-field="${isOwn ? field : shared}"]`);
}

async function checkNames() {
  await names.read();
  const unread = !roster.names.length && box.text.trim() && msg("No name was found. Type one on each line.");
  if (unread || roster.fault) throw new ApiError(unread || roster.fault, 400, "players");
}

async function check() {
  const before = edits;
  let [found, refusal] = /** @type {[typeof estimate, typeof problem]} */ ([null, null]);
  try {
    await checkNames();
    found = await estimateOf(current());
  } catch (error) {
    const isEmpty = roster.mode === "groups" && !roster.names.length && !box.text.trim(); // which is not yet a mistake
    if (!isEmpty) refusal = /** @type {ApiError} */ (error);
  }
  if (edits !== before) return;
  [estimate, problem, checkedEdits] = [found, refusal, edits];
  looks.longWait = found?.long_wait ?? seats() > gameWith(current().game).max_players;
  draw();
  // Timing every game keeps the server busy, so it is done for one number of players at a time.
  timing = timing.then(timeEveryGame).catch(() => {});
}

async function timeEveryGame() {
  const players = seats();
  if (players === usual.players || players < 1 || players > roster.limits.players) return;
  usual = { players, estimates: await get(`/api/estimates?players=${players}`) };
  draw();
}

/** @param {unknown} error */
function refuse(error) {
  clearTimeout(timer);
  checkedEdits = ++edits; // so that no check still under way clears the refusal
  problem = /** @type {ApiError} */ (error);
  optionsOpen ||= Boolean(problem.field?.startsWith("options."));
  draw();
  refusedControl()?.focus();
}

async function rememberThinkFirst() {
  if (thinkFirst !== opening.think_first) await post("/api/table", { think_first: thinkFirst });
  opening.think_first = thinkFirst;
}

async function showMe() {
  const { game, options } = playing(current());
  await post("/api/table", { show_me: { game, options } });
  location.assign("/");
}

/** Checks each table's choice first, so that a refusal can be shown on the right table's options. */
async function checkTables() {
  for (const { own, at } of roster.groupsToday.filter(({ own }, place) => own || !place)) {
    await estimateOf(own ?? roster.choice).catch((error) => {
      looks.table = own ? at : null;
      throw error;
    });
  }
  looks.table = null;
}

/** @param {Event} event */
async function submit(event) {
  event.preventDefault();
  if (starting) return;
  starting = true;
  try {
    await checkNames();
    if (roster.mode === "groups") await checkTables();
    await rememberThinkFirst();
    const next = await start(thinkFirst);
    if (next) {
      discardDraft();
      return location.assign(next);
    }
  } catch (error) {
    refuse(error);
  }
  starting = false;
}

/**
 * In a list of fields Enter goes on to the next, rather than starting the game with the list half filled in.
 * @param {KeyboardEvent} event
 */
function enter(event) {
  if (event.ctrlKey || event.metaKey) return submit(event);
  const field = event.target;
  if (!(field instanceof HTMLInputElement) || !field.closest("#players, #own-options")) return;
  event.preventDefault();
  const fields = $$("input:not([type=checkbox]), select", field.closest("#players, #own-options") ?? undefined);
  if (fields.includes(field)) (fields[fields.indexOf(field) + 1] ?? $("#start")).focus();
}

$("#names-box").replaceWith(names.element);
$("#show-me").onclick = () => showMe().catch(refuse);
$("#open-options").onclick = () => {
  optionsOpen = !optionsOpen;
  draw();
};
$("#usual").onclick = () => {
  retype(null);
  changed();
};
$("#think-first").onchange = () => {
  thinkFirst = !thinkFirst;
  rememberThinkFirst().catch(refuse);
};
$("#set-up").onsubmit = submit;
$("#set-up").onkeydown = (event) => void (event.key === "Enter" && !event.isComposing && enter(event));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
changed();
$("#start").removeAttribute("disabled");
(roster.names.length ? $("#start") : names.input).focus({ preventScroll: true });
