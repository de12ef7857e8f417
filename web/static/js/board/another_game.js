// Choosing another game for the same players, from the same picture tiles as New game.

import { get } from "../api.js";
import { el } from "../dom.js";
import { unlocked } from "../lock.js";
import { msg } from "../messages.js";
import { gamePicker } from "../set-up/games.js";
import { closeAfter, openDialog } from "./dialog.js";
import { command, isLaptops, role, table } from "./table.js";
import { complain } from "./toast.js";

export async function chooseGame() {
  const catalogue = (await unlocked()) && (await get("/api/catalogue").catch(complain));
  if (!catalogue) return;
  const { demo, standings } = table.state;
  /** @type {Api.Described[]} */
  const games = catalogue.games;
  const unfit = games.filter((game) => standings.length < game.min_players || standings.length > game.max_players);
  const tiles = el("div");
  gamePicker(tiles, {
    games,
    disabled: unfit.map(({ id }) => id),
    onChoose: ({ id }) => closeAfter(command({ rematch: { game: id } }, null)),
  });
  openDialog({
    title: demo ? msg("Which game shall the demo play?") : msg("Another game, with the same players"),
    look: "wide",
    content: tiles,
    buttons: role === "host" && isLaptops && !demo && el("a.button", { href: "/set-up" }, msg("Choose options too…")),
    close: msg("Cancel"),
  });
}
