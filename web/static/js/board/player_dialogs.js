// Changing the players: an animal, a name, a latecomer, or one who leaves.

import { ANIMALS } from "../animals.js";
import { el } from "../dom.js";
import { pawn } from "../players.js";
import { button } from "./buttons.js";
import { closeAfter, openDialog } from "./dialog.js";
import { act, isTeacher, table } from "./table.js";
import { nameOf, shortName, who } from "./widgets.js";

const LONGEST_NAME = 60;

const doing = (action) => () => closeAfter(act(action, null));

export function openPlayers() {
  const game = table.state;
  const present = [...game.players.keys()].filter((player) => !game.left.includes(player));
  const latecomer = { label: "Add a latecomer…", disabled: game.over || game.hiding, run: addLatecomer };
  openDialog({
    title: "Which player?",
    look: present.length > 8 ? "wide" : "",
    content: el(
      "div.choices",
      present.map((player) => button({ label: who(game, player), run: () => openPlayer(player) })),
    ),
    buttons: isTeacher && button(latecomer),
    close: "Cancel",
  });
}

export function openPlayer(player) {
  const game = table.state;
  const choice = ({ name }, animal) => {
    const owner = game.pawns.indexOf(animal);
    const isTaken = owner >= 0 && owner !== player;
    const label = isTaken ? `${name}: swap with ${shortName(game, owner)}` : name;
    const attributes = { type: "button", "aria-label": label, title: label, "aria-current": owner === player };
    return el(
      isTaken ? "button.bare.taken" : "button.bare",
      { ...attributes, onclick: doing({ pawn: { player, animal } }) },
      pawn(animal),
    );
  };
  const gone = game.over || game.hiding || game.left.includes(player);
  openDialog({
    title: [nameOf(game, player), ", choose your animal"],
    look: "wide",
    content: el("div.animals", ANIMALS.map(choice)),
    buttons: isTeacher && [
      button({ label: "Rename…", run: () => rename(player) }),
      button({ label: "Leave the game", disabled: gone, run: doing({ leave: player }) }),
    ],
    close: "Cancel",
  });
}

function rename(player) {
  askName("Rename a player", "Rename", table.state.players[player], (name) => ({ rename: { player, name } }));
}

function addLatecomer() {
  const { teams, players, left } = table.state;
  const open = [...teams.keys()]
    .filter((team) => !left.includes(team))
    .sort((a, b) => teams[a].length - teams[b].length);
  const team =
    open.length > 0 &&
    el(
      "select",
      open.map((value) => el("option", { value }, players[value])),
    );
  const action = (name) => ({ join: team ? { name, team: Number(team.value) } : { name } });
  askName("Add a latecomer", "Add", "", action, team && el("label.field", "Team", team));
}

function askName(title, verb, value, actionFor, more) {
  const input = el("input", { value, maxlength: LONGEST_NAME, dir: "auto", autofocus: true });
  const onsubmit = (event) => {
    event.preventDefault();
    doing(actionFor(input.value))();
  };
  openDialog({
    title,
    content: el("form.stack", { id: "name-form", onsubmit }, el("label.field", "Name", input), more),
    buttons: el("button.primary", { form: "name-form" }, verb),
    close: "Cancel",
  });
  input.select();
}
