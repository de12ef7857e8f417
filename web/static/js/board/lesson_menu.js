// What a real lesson needs: skip, rename, leave, last round, finish, another game, and editing an earlier throw.

import { get } from "../api.js";
import { dice } from "../dice.js";
import { el } from "../dom.js";
import { name, who } from "./widgets.js";
import { button } from "./buttons.js";
import { closeAfter, openDialog } from "./dialog.js";
import { fixThrow } from "./edit.js";
import { act, rematch, role, shown, table } from "./table.js";
import { toast } from "./toast.js";

const LONGEST_NAME = 60;

export function openLesson() {
  const seen = table.state;
  const game = shown(seen);
  // These would bring every hidden answer out, and would act on a turn that the class has not seen yet.
  const disabled = game.over || Boolean(seen.shown);
  const doing = (action, when) => () => closeAfter(act(action, when));
  const choices = [
    {
      label: game.over ? "Skip a turn" : ["Skip ", name(game.players[game.turn]), "’s turn"],
      run: doing({ skip: true }, seen),
      disabled,
    },
    { label: "Fix or remove a throw…", run: chooseThrow, disabled: !seen.recent.length },
    { label: "Rename a player…", run: () => choosePlayer("Who has a new name?", rename) },
    { label: "Let a player leave…", run: () => choosePlayer("Who is leaving?", leave), disabled },
    { label: "Call the last round", run: doing({ last_round: true }), disabled: disabled || game.last_round },
    { label: "Finish now, with standings", run: doing({ finish: true }), disabled },
    { label: "Start this game again", run: () => closeAfter(rematch()) },
    { label: "Another game, same players…", run: chooseGame },
  ];
  const hint = seen.shown
    ? "Show the answer first to skip, leave or finish."
    : "Undo takes any of these back. A game that you leave is kept in History.";
  openDialog({ title: "Lesson", content: [el("div.choices", choices.map(button)), el("p.hint", hint)] });
}

function choosePlayer(title, then) {
  const { players, left } = table.state;
  const choice = (text, player) =>
    !left.includes(player) && button({ label: who(table.state, player), run: () => then(player) });
  openDialog({
    title,
    look: players.length > 8 ? "wide" : "",
    content: el("div.choices", players.map(choice)),
    close: "Cancel",
  });
}

const leave = (player) => closeAfter(act({ leave: player }));

function rename(player) {
  const input = el("input", {
    value: table.state.players[player],
    maxlength: LONGEST_NAME,
    dir: "auto",
    autofocus: true,
  });
  const onsubmit = (event) => {
    event.preventDefault();
    closeAfter(act({ rename: { player, name: input.value } }));
  };
  openDialog({
    title: "Rename a player",
    content: el("form", { id: "rename", onsubmit }, el("label.field", "New name", input)),
    buttons: el("button.primary", { form: "rename" }, "Rename"),
    close: "Cancel",
  });
  input.select();
}

async function chooseThrow() {
  const answer = await get(`/api/games/${table.state.id}/throws`).catch((error) => toast(error.message));
  if (!answer) return;
  const choice = (thrown) =>
    button({
      label: [who(table.state, thrown.player), dice(thrown.dice), el("span.hint", thrown.result)],
      run: () => fixThrow(thrown),
    });
  const content = [el("p.hint", "The newest is first."), el("div.choices.throws", answer.throws.map(choice))];
  openDialog({ title: "Which throw?", content, close: "Cancel" });
}

export async function chooseGame() {
  const catalogue = await get("/api/catalogue").catch((error) => toast(error.message));
  if (!catalogue) return;
  const { standings, demo } = table.state;
  const choice = (game) =>
    button({
      label: [el("b", game.name), el("span.hint", game.skill)],
      run: () => closeAfter(rematch({ game: game.id })),
      disabled: standings.length < game.min_players,
    });
  openDialog({
    title: demo ? "Which game shall the demo play?" : "Another game, with the same players",
    look: "wide",
    content: el("div.choices.games", catalogue.games.map(choice)),
    buttons: role === "host" && !demo && el("a.button", { href: "/set-up" }, "Choose options too…"),
    close: "Cancel",
  });
}
