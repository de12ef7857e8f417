// Chooses the next game, with its options and robots, for one table or for all.

import { get, post } from "../api.js";
import { submitted } from "../confirm.js";
import { el, fill } from "../dom.js";
import { msg, number } from "../messages.js";
import { optionRow } from "../set-up/controls.js";
import { gamePicker } from "../set-up/games.js";

const MOST_ROBOTS = 3;

/**
 * What the teacher leaves alone stays as each table has it.
 * @param {Api.RoomView} room
 * @param {string} [id] the table, if only one
 */
export async function askNextGame(room, id) {
  /** @type {{games: Api.Described[]}} */
  const { games } = await get("/api/catalogue");
  const tables = room.tables.filter((table) => !id || table.id === id);
  const races = tables.flatMap(({ race }) => race ?? []);
  const current = games.find((game) => races.length && races.every((race) => race.game === game.id));
  /** @type {Api.NextAtTables} */
  const asked = { table: id };
  const [picker, rows, note] = [el("div"), el(".stack"), el("p.hint")];

  /**
   * @param {Api.Described} game
   * @param {Record<string, any>} [preset]
   */
  function choose(game, preset) {
    const kept = game === current ? Object.entries(races[0].options).filter(([, value]) => !Array.isArray(value)) : [];
    const options = { ...Object.fromEntries(kept), ...preset };
    Object.assign(asked, { game: game.id, options: preset ? options : null });
    const optionRows = game.options.map((option) =>
      optionRow(option, options[option.name] ?? option.default, (value) => {
        options[option.name] = value === "" ? option.default : value;
        asked.options = options;
      }),
    );
    const shorter = el("input", {
      type: "checkbox",
      checked: Boolean(preset),
      onchange: () => choose(game, preset ? undefined : game.short),
    });
    fill(
      rows,
      Object.keys(game.short).length > 0 && el("label.check", shorter, msg("Make it shorter")),
      optionRows.length > 0 && el("details", el("summary", msg("Options")), el(".stack", optionRows)),
    );
    const isSmall = races.some(({ players }) => players.length < game.min_players);
    const least = { least: game.min_players };
    const advice = id
      ? msg("This game needs {least} players. Add a robot.", least)
      : msg("A group of fewer than {least} joins the others.", least);
    fill(note, isSmall && advice);
  }

  const disabled = games
    .filter((game) => races.some(({ players }) => players.length > game.max_players))
    .map(({ id }) => id);
  gamePicker(picker, { games, disabled, chosen: current?.id ?? null, onChoose: (game) => choose(game) });
  if (current) choose(current);
  else fill(note, msg("With no game chosen, each table plays its own again."));

  const counts = new Set(races.map(({ players }) => players.filter(({ robot }) => robot).length));
  /** @type {HTMLSelectElement} */
  const robots = el(
    "select",
    { onchange: () => Object.assign(asked, { robots: robots.value === "" ? null : Number(robots.value) }) },
    counts.size > 1 && new Option(msg("As they are"), ""),
    Array.from({ length: Math.max(MOST_ROBOTS, ...counts) + 1 }, (_, count) => {
      return new Option(number(count), String(count), false, counts.size === 1 && counts.has(count));
    }),
  );
  const fields = [
    picker,
    rows,
    el("label.robots", msg("Robots"), robots),
    note,
    races.some(({ over }) => !over) && el("p.hint", msg("An unfinished game stays saved.")),
  ];
  const heading = id ? msg("Next game at {table}", { table: tables[0].name }) : msg("Next game for all");
  return submitted(heading, fields, msg("Start"), () => post("/api/room", { next_game: asked }));
}
