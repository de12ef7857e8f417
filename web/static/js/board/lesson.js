// Choosing an earlier throw to fix, or another game for the same players.

import { get } from "../api.js";
import { dice } from "../dice.js";
import { el } from "../dom.js";
import { button } from "./buttons.js";
import { closeAfter, openDialog } from "./dialog.js";
import { fixThrow } from "./edit.js";
import { command, isLaptops, role, table } from "./table.js";
import { toast } from "./toast.js";
import { shortened, who } from "./widgets.js";

export async function chooseThrow() {
  const answer = await get(`/api/games/${table.state.id}/throws`).catch((error) => toast(error.message));
  if (!answer) return;
  const game = table.state;
  const choice = (thrown) =>
    button({
      label: [who(game, thrown.player), dice(thrown.dice), el("span.hint", shortened(game, thrown.result))],
      run: () => fixThrow(thrown),
    });
  const seen = answer.throws.filter((thrown) => thrown.throw <= game.step); // later ones hold hidden results
  const content = [el("p.hint", "The newest is first."), el("div.choices.throws", seen.map(choice))];
  openDialog({ title: "Which throw?", content, close: "Cancel" });
}

export async function chooseGame() {
  const catalogue = await get("/api/catalogue").catch((error) => toast(error.message));
  if (!catalogue) return;
  const { standings, demo } = table.state;
  const choice = (game) =>
    button({
      label: [el("b", game.name), el("span.hint", game.skill)],
      run: () => closeAfter(command({ rematch: { game: game.id } }, null)),
      disabled: standings.length < game.min_players,
    });
  openDialog({
    title: demo ? "Which game shall the demo play?" : "Another game, with the same players",
    look: "wide",
    content: el("div.choices.games", catalogue.games.map(choice)),
    buttons: role === "host" && isLaptops && !demo && el("a.button", { href: "/set-up" }, "Choose options too…"),
    close: "Cancel",
  });
}
