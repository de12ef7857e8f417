// Draws the children as they will play, each with a tick for being here.

import { $, el, fill } from "../dom.js";
import { redrawControls } from "../focus.js";
import { msg, plural } from "../messages.js";
import { pawn } from "../players.js";

/** @typedef {import("./roster.js").Roster} Roster */
/** @typedef {import("./roster.js").Mode} Mode */

/**
 * @typedef {object} Looks what the page shows besides the roster
 * @property {boolean} arranging whether children can be moved, and tables given games of their own
 * @property {number | null} table the group whose own game is being chosen
 * @property {boolean} longWait whether the chosen game keeps a class waiting for its turns
 */

const LARGEST_GROUP = 8;

/**
 * Returns the function that draws them.
 * @param {Roster} roster
 * @param {Looks} looks
 * @param {Api.Described[]} games
 * @param {() => void} changed
 */
export function playersCard(roster, looks, games, changed) {
  /** @type {(change: (control: HTMLInputElement) => unknown) => (event: {target: any}) => void} */
  const edit = (change) => (event) => {
    change(event.target);
    changed();
  };
  /** As `edit`, where the groups may become other groups. @type {typeof edit} */
  const regroup = (change) =>
    edit((control) => {
      looks.table = null;
      change(control);
    });
  /** @type {(key: string, label: string, onclick: (event: any) => void, more?: object) => HTMLElement} */
  const button = (key, label, onclick, more) =>
    el("button.small", { type: "button", "data-key": key, onclick, ...more }, label);
  /** @param {Mode} mode */
  const switchTo = (mode) => regroup(() => roster.setMode(mode));

  /** @param {Mode} chosen */
  function modes(chosen) {
    /** @type {[Mode, string, string][]} */
    const all = [
      ["alone", msg("Everyone"), msg("One table, and each plays for themselves")],
      ["teams", msg("Teams"), msg("One table, and a team’s members take turns to throw")],
      ["groups", msg("Groups"), msg("A table for each group, on its own device")],
    ];
    return all.map(([mode, label, title]) => {
      const radio = { type: "radio", name: "mode", "data-key": mode, checked: mode === chosen };
      return el("label", { title }, el("input", { ...radio, onchange: switchTo(mode) }), label);
    });
  }

  function howMany() {
    const inTeams = roster.mode === "teams";
    const least = inTeams ? 2 : roster.leastIn();
    const most = inTeams ? Math.min(roster.names.length, roster.limits.players) : LARGEST_GROUP;
    const now = inTeams ? roster.teams.length || roster.teamCount : Math.max(roster.groupSize, least);
    const numbers = Array.from({ length: Math.max(most, now) }, (_, less) => less + 1);
    const choices = numbers
      .filter((number) => number >= least || number === now)
      .map((count) => {
        const label = inTeams ? plural("{count} team", "{count} teams", count) : msg("Groups of {count}", { count });
        return new Option(label, String(count), false, count === now);
      });
    const onchange = regroup(({ value }) => {
      roster[inTeams ? "teamCount" : "groupSize"] = Number(value);
      roster.divide();
    });
    return el("select", { "aria-label": msg("How many"), "data-key": "how-many", onchange }, choices);
  }

  function dealing() {
    const ways = { list: msg("As listed"), level: msg("By level"), mixed: msg("Mixed levels") };
    const onchange = regroup(({ value }) => {
      roster.dealing = /** @type {keyof typeof ways} */ (value);
      roster.divide();
    });
    const choices = Object.entries(ways).map(([way, label]) => new Option(label, way, false, way === roster.dealing));
    return el("select", { "aria-label": msg("How to deal the groups"), "data-key": "dealing", onchange }, choices);
  }

  function tools() {
    const { mode, names, hasLevels } = roster;
    const arrange = regroup(() => (looks.arranging = !looks.arranging));
    const shuffle = regroup(() => roster.shuffle());
    return [
      mode !== "alone" && howMany(),
      mode === "groups" && hasLevels && dealing(),
      roster.absent.length > 0 &&
        button(
          "all",
          msg("All here"),
          regroup(() => (roster.absent = [])),
        ),
      names.length > 1 && button("shuffle", msg("Shuffle"), shuffle),
      mode !== "alone" &&
        names.length > 1 &&
        button("arrange", msg("Arrange"), arrange, { "aria-pressed": String(looks.arranging) }),
    ];
  }

  const advice = () => [
    el("p", msg("With {count} players, each waits a long time for a turn.", { count: roster.present.length })),
    el(
      ".row",
      button("teams", msg("Play in teams"), switchTo("teams")),
      button("groups", msg("Play in groups"), switchTo("groups")),
    ),
  ];

  /** @type {(name: string, at?: number) => HTMLElement} */
  function child(name, at) {
    const tick = el("input", {
      type: "checkbox",
      checked: roster.isPresent(name),
      "aria-label": msg("{name} is here", { name }),
      "data-key": `here ${name}`,
      onchange: edit(({ checked }) => roster.setPresent(name, checked)),
    });
    return el("span.child", el("label", tick, el("bdi", name)), looks.arranging && at !== undefined && mover(name, at));
  }

  /** @type {(name: string, at: number) => HTMLElement} */
  function mover(name, at) {
    const [parts, most] =
      roster.mode === "teams" ? [roster.teams, roster.limits.players] : [roster.groups, roster.limits.tables];
    const onchange = regroup(({ value }) => roster.move(name, Number(value)));
    return el(
      "select",
      { "aria-label": msg("Move {name} to", { name }), "data-key": `move ${name}`, onchange },
      parts.map((_, to) => new Option(String(to + 1), String(to), false, to === at)),
      parts.length < most && new Option(msg("New"), String(parts.length)),
    );
  }

  /** @type {(team: import("./divide.js").Part, at: number) => HTMLElement} */
  function team({ name = "", members }, at) {
    const number = at + 1;
    const input = el("input", {
      value: name,
      placeholder: msg("Team {number}", { number }),
      "aria-label": msg("Name of team {number}", { number }),
      dir: "auto",
      oninput: edit(({ value }) => {
        roster.teams[at].name = value;
        roster.arranged = true;
      }),
    });
    const title = el("span.team", looks.arranging ? el("b.number", number) : pawn(at), input);
    return el("li", title, el("span.members", ...members.map((member) => child(member, at))));
  }

  /** @type {(group: Roster["groupsToday"][number], place: number) => HTMLElement} */
  function group({ members, own, at }, place) {
    const choose = edit(() => {
      roster.groups[at].own ??= structuredClone(roster.choice);
      roster.arranged = true;
      Object.assign(looks, { table: at, arranging: true });
    });
    const name = games.find(({ id }) => id === own?.game)?.name;
    const label = name && own?.robots ? msg("{game}, with a robot", { game: name }) : name;
    const state = { class: "own-game", "aria-pressed": String(looks.table === at) };
    return el(
      "li",
      el("b.number", { title: msg("Table {number}", { number: place + 1 }) }, place + 1),
      el(
        "span.members",
        members.map((member) => child(member, at)),
        (own || looks.arranging) && button(`game ${at}`, label ?? msg("Its own game"), choose, state),
      ),
    );
  }

  function list() {
    if (roster.mode === "teams") return roster.teams.map(team);
    if (roster.mode === "alone") return roster.order.map((name) => el("li", child(name)));
    return (looks.arranging ? roster.groups.map((each, at) => ({ ...each, at })) : roster.groupsToday).map(group);
  }

  return function draw() {
    const { mode, present, teams } = roster;
    redrawControls($("#mode"), mode, modes);
    // What is typed is left out, so that a team's field is not replaced while its name is typed in.
    const shown = JSON.stringify([{ ...roster, teams: teams.map(({ members }) => members) }, looks], (key, value) =>
      ["typed", "arranged", "longWait"].includes(key) ? undefined : value,
    );
    redrawControls($("#tools"), shown, tools);
    redrawControls($("#players"), shown, list);
    redrawControls(
      $("#advice"),
      [looks.longWait, mode, present.length],
      () => looks.longWait && mode === "alone" && advice(),
    );
    $("#players").className = mode;
    fill($("#headcount"), headcount(roster));
  };
}

/** @param {Roster} roster */
function headcount({ mode, names, present, absent, groups, groupsToday }) {
  if (!names.length)
    return mode === "groups"
      ? msg("Each group plays at a table of its own.")
      : msg("You can also start with no names.");
  const who = absent.length
    ? msg("{here} here, {absent} absent.", { here: present.length, absent: absent.length })
    : plural("{count} player.", "{count} players. Untick anyone absent.", present.length);
  const merged = mode === "groups" && groupsToday.length < groups.length;
  return merged ? [who, " ", msg("A group that is too small joins the others.")] : who;
}
