// Changing the players: an animal, a skipped turn, a name, a latecomer, or one who leaves.

import { ANIMALS } from "../animals.js";
import { el } from "../dom.js";
import { locked } from "../lock.js";
import { msg } from "../messages.js";
import { pawn } from "../players.js";
import { button } from "./buttons.js";
import { closeAfter, openDialog } from "./dialog.js";
import { act, isTeacher, may, table } from "./table.js";
import { name, shortName, who } from "./widgets.js";

/** @typedef {Api.View["absent"][number]} Absent */

const LONGEST_NAME = 60;

/** @type {(action: object, seen?: Api.View | null) => Promise<void>} */
const perform = (action, seen = null) => closeAfter(act(action, seen));

/** @param {Api.View} game */
function turnButtons(game) {
  const { turn, teams, thrower } = game;
  if (turn === null) return [];
  const skip = msg("Skip {name}’s turn", { name: shortName(game, turn) });
  const pass = thrower && teams[turn].length > 1 && msg("{name} is away: next in the team", { name: thrower });
  return [
    button({ label: skip, disabled: !may("skip"), run: () => perform({ skip: true }, game) }),
    pass && button({ label: pass, disabled: !may("pass_thrower"), run: () => perform({ pass_thrower: true }, game) }),
  ];
}

export function openPlayers() {
  const game = table.state;
  const here = [...game.players.keys()].filter((player) => !game.left.includes(player));
  const choices = here.map((player) => button({ label: who(game, player), run: () => openPlayer(player) }));
  const latecomer = { label: msg("Add a latecomer…"), disabled: !may("join"), run: locked(addLatecomer) };
  openDialog({
    title: msg("Players"),
    look: here.length > 8 ? "wide" : "",
    content: el("div.choices", choices),
    buttons: [turnButtons(game), isTeacher && button(latecomer)],
  });
}

/** @param {number} player */
export function openPlayer(player) {
  const game = table.state;
  if (!may("pawn")) return;
  const animals = ANIMALS.map(({ name: animalName }, animal) => {
    const owner = game.pawns.indexOf(animal);
    const isTaken = owner >= 0 && owner !== player;
    const label = isTaken
      ? msg("{animal}: swap with {name}", { animal: animalName, name: shortName(game, owner) })
      : animalName;
    const attributes = { type: "button", "aria-label": label, title: label, "aria-current": owner === player };
    const onclick = () => perform({ pawn: { player, animal } });
    return el(isTaken ? "button.bare.taken" : "button.bare", { ...attributes, onclick }, pawn(animal));
  });
  const mayLeave = may("leave") && !game.left.includes(player);
  const isRobot = game.robots.includes(player);
  openDialog({
    title: isRobot ? shortName(game, player) : msg("{name}, choose your animal", { name: shortName(game, player) }),
    look: isRobot ? "" : "wide",
    content: !isRobot && el("div.animals", animals),
    buttons: [
      player === game.turn && turnButtons(game),
      may("rename") && !isRobot && button({ label: msg("Rename…"), run: locked(() => rename(player)) }),
      mayLeave && button({ label: msg("Leave the game"), run: locked(() => perform({ leave: player })) }),
    ],
    close: msg("Cancel"),
  });
}

/** @param {number} player */
function rename(player) {
  const { players, teams, absent } = table.state;
  const old = players[player];
  /** @type {(value: string, label: string, hint: string) => HTMLElement} */
  const option = (value, label, hint) =>
    el(
      "label.check",
      el("input", { type: "radio", name: "child", value, required: true }),
      el("span", label, " ", el("span.hint", hint)),
    );
  // Neither is chosen to begin with: the wrong one would put a child's answers under another's name.
  const which = el(
    "fieldset.stack",
    option("same", msg("Correct the spelling."), msg("It is the same child, in every game and report.")),
    option("other", msg("Another child takes this seat."), msg("Earlier answers stay with {name}.", { name: old })),
  );
  /** @type {(name: string, same_child: boolean) => unknown} */
  const send = (name, same_child) => perform({ rename: { player, name, same_child } });
  askName({
    title: msg("Rename {name}", { name: old }),
    verb: msg("Rename"),
    value: old,
    after: !teams.length && [which, offerAbsent(msg("Or give the seat to:"), absent, ({ name }) => send(name, false))],
    submit: (name, form) => send(name, form.get("child") !== "other"),
  });
}

function addLatecomer() {
  const { teams, players, left, absent } = table.state;
  const open = [...teams.keys()].filter((team) => !left.includes(team));
  const smallestFirst = open.sort((a, b) => teams[a].length - teams[b].length);
  const team =
    open.length > 0 &&
    el(
      "select",
      smallestFirst.map((value) => el("option", { value }, players[value])),
    );
  /** @param {object} child */
  const send = (child) => perform({ join: team ? { ...child, team: Number(team.value) } : child });
  askName({
    title: msg("Add a latecomer"),
    verb: msg("Add"),
    before: [
      team && el("label.field", msg("Team"), team),
      offerAbsent(msg("Who has arrived?"), absent, ({ id }) => send({ child: id })),
    ],
    submit: (name) => send({ name }),
  });
}

/** @type {(heading: string, absent: Absent[], choose: (child: Absent) => unknown) => HTMLElement | false} */
function offerAbsent(heading, absent, choose) {
  const choices = absent.map((child) =>
    button({
      label: el("span.who", child.pawn !== null && pawn(child.pawn), name(child.name)),
      run: () => choose(child),
    }),
  );
  return absent.length > 0 && el("div", el("h3", heading), el("div.choices", choices));
}

/**
 * @param {object} parts
 * @param {string} parts.title
 * @param {string} parts.verb
 * @param {(name: string, form: FormData) => unknown} parts.submit
 * @param {string} [parts.value]
 * @param {import("../dom.js").Child} [parts.before]
 * @param {import("../dom.js").Child} [parts.after]
 */
function askName({ title, verb, submit, value = "", before, after }) {
  const input = el("input", { value, maxlength: LONGEST_NAME, dir: "auto", autofocus: true });
  const form = el("form.stack", { id: "name-form" }, before, el("label.field", msg("Name"), input), after);
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(input.value, new FormData(form));
  };
  openDialog({
    title,
    content: form,
    buttons: el("button.primary", { form: "name-form" }, verb),
    close: msg("Cancel"),
  });
  input.select();
}
