// Who plays, and how: each alone, in teams or in groups. players.js draws it.

import { msg } from "../messages.js";
import { respelling } from "./choice.js";
import { cut, dealt, groupCount, playable, shuffled, withChildren } from "./divide.js";

/** @typedef {import("./choice.js").Choice} Choice */
/** @typedef {import("./divide.js").Part} Part */
/** @typedef {"alone" | "teams" | "groups"} Mode */
/** @typedef {"list" | "level" | "mixed"} Dealing */
/** @typedef {Partial<Api.SavedClass> & {names: string[]}} NameList a saved class, or names in the same form */

const LEVELS = ["support", "core", "stretch"];

/** Its fields are plain data, so that a draft can keep them. */
export class Roster {
  /** @type {string[]} as listed */
  names = [];
  /** @type {string[]} in the order of play */
  order = [];
  /** @type {string[]} */
  absent = [];
  /** @type {string | null} */
  className = null;
  /** @type {{name: string, level: string}[]} */
  levels = [];
  /** @type {Mode} */
  mode = "alone";
  /** @type {Part[]} */
  teams = [];
  teamCount = 4;
  /** @type {Part[]} */
  groups = [];
  groupSize = 3;
  /** @type {Dealing} */
  dealing = "list";
  /** Until the teacher has arranged them, teams and groups follow a list that is still growing. */
  arranged = false;

  /**
   * @param {Choice} choice what everyone plays, but for the groups that have their own
   * @param {{players: number, tables: number}} limits
   */
  constructor(choice, limits) {
    this.choice = choice;
    this.limits = limits;
  }

  /** @param {string} name */
  isPresent = (name) => !this.absent.includes(name);

  /** @param {Part} [group] */
  leastIn = (group) => {
    const { least, robots } = group?.own ?? this.choice;
    return Math.max(1, Math.max(2, least) - robots);
  };

  get present() {
    return this.order.filter(this.isPresent);
  }

  get groupsToday() {
    return playable(this.groups, this.isPresent, this.leastIn);
  }

  get hasLevels() {
    return new Set(this.levels.map(({ level }) => level)).size > 1;
  }

  /** @param {number} team */
  teamName(team) {
    return this.teams[team].name?.trim() || msg("Team {number}", { number: team + 1 });
  }

  /** @param {NameList} list */
  useClass({ name, names, children = [], teams = [], team_names = [], groups = [] }) {
    Object.assign(this, { names, order: names, absent: [], dealing: "list" });
    this.followClass({ name, names, children });
    const named = teams.map((members, team) => ({ name: team_names[team], members }));
    this.teams = withChildren(named, names);
    const unnamed = groups.map((members) => ({ members }));
    this.groups = withChildren(unnamed, names);
    if (teams.length) this.teamCount = teams.length;
    if (groups.length) this.groupSize = Math.round(names.length / groups.length);
    this.setMode(this.mode);
  }

  /**
   * After the class was saved or edited. Its absences and its arrangement stay.
   * @param {NameList} list
   */
  followClass({ name, names, children = [] }) {
    this.className = name ?? null;
    this.levels = children.map(({ name, level }) => ({ name, level }));
    if (String(names) !== String(this.names)) this.useNames(names);
  }

  /**
   * The players of the latest game or lesson, with the rest of their class. Those who missed it are absent that day only.
   * @param {Pick<Api.LastPlayed, "players" | "teams" | "groups" | "today">} last
   * @param {NameList} [saved] their class
   */
  useLast({ players, teams, groups, today }, saved) {
    const played = teams.length ? teams.flat() : players;
    const names = saved && !today ? saved.names : [...new Set([...(saved?.names ?? []), ...played])];
    this.useClass({ teams, team_names: players, groups, ...saved, names });
    if (today && played.length) {
      this.absent = names.filter((name) => !played.includes(name));
      this.order = [...new Set([...played, ...names])];
    }
    this.arranged = teams.length + groups.length > 0;
    this.setMode(groups.length ? "groups" : teams.length ? "teams" : "alone");
  }

  /**
   * After the list was edited. A few changes leave everyone else where they were; a new list starts afresh.
   * @param {string[]} names
   */
  useNames(names) {
    const respell = respelling(this.names, names);
    /** @param {string[]} list */
    const staying = (list) => list.map(respell).filter((name) => names.includes(name));
    const isNew = staying(this.names).length < names.length / 2;
    const afresh = isNew || (names.length > this.names.length && !this.arranged && !this.className);
    /** @param {Part[]} parts */
    const kept = (parts) => (afresh ? [] : parts.map((part) => ({ ...part, members: staying(part.members) })));
    const wasShuffled = this.order.some((name, at) => name !== this.names[at]);
    this.order = wasShuffled ? [...new Set([...staying(this.order), ...names])] : names;
    this.absent = staying(this.absent);
    this.teams = withChildren(kept(this.teams), names);
    this.groups = withChildren(kept(this.groups), names);
    this.names = names;
    this.setMode(this.mode);
  }

  /** @param {Mode} mode */
  setMode(mode) {
    this.mode = mode;
    if (mode !== "alone" && !this[mode].length) this.divide();
  }

  /** @type {(name: string, present: boolean) => void} */
  setPresent(name, present) {
    this.absent = [...this.absent.filter((other) => other !== name), ...(present ? [] : [name])];
  }

  /** Deals the teams or groups again. Each keeps its name and its game. */
  divide() {
    if (this.mode === "alone") return;
    const before = this[this.mode];
    const here = this.present.length ? this.present : this.names;
    const parts = this.mode === "teams" ? dealt(here, Math.min(this.teamCount, here.length)) : this.#grouped(here);
    const carried = parts.map((part, at) => ({ ...before[at], ...part }));
    this[this.mode] = withChildren(carried, this.names);
  }

  /** @param {string[]} here */
  #grouped(here) {
    const count = groupCount(here.length, this.groupSize, this.leastIn(), this.limits.tables);
    if (this.dealing === "list") return cut(here, count);
    /** @param {string} child */
    const rank = (child) => LEVELS.indexOf(this.levels.find(({ name }) => name === child)?.level ?? "core");
    const sorted = [...here].sort((a, b) => rank(a) - rank(b));
    const groups = this.dealing === "level" ? cut(sorted, count) : dealt(sorted, count);
    // The order within a group must not give the levels away.
    return groups.map(({ members }) => ({ members: here.filter((name) => members.includes(name)) }));
  }

  shuffle() {
    this.order = shuffled(this.names);
    this.arranged = true;
    this.divide();
  }

  /**
   * @param {string} name
   * @param {number} to a team or group, which may be one past the last
   */
  move(name, to) {
    if (this.mode === "alone") return;
    const parts = this[this.mode].map((part) => ({ ...part, members: part.members.filter((other) => other !== name) }));
    parts[to] ??= { members: [] };
    parts[to].members.push(name);
    this[this.mode] = parts.filter((part) => part.members.length);
    this.teamCount = this.teams.length || this.teamCount;
    this.arranged = true;
  }

  /** The `players` and `teams` of a game at one table. */
  lineUp() {
    if (this.mode !== "teams") return { players: this.present, teams: [] };
    const teams = this.#teamsOf(this.present);
    return { players: teams.team_names, teams: teams.teams };
  }

  /** Why nobody can start yet, or "". */
  get fault() {
    const { names, present, mode, limits, choice } = this;
    if (names.length && !present.length) return msg("Everyone is marked absent. Tick those who are here.");
    if (mode === "groups" && !names.length) return msg("To make groups, choose a class or paste its names.");
    const count = present.length + choice.robots;
    if (mode !== "alone" || count <= limits.players) return "";
    return msg("A game takes up to {most} players, and there are {count}. Choose Teams or Groups.", {
      most: limits.players,
      count,
    });
  }

  /**
   * The teams and groups as a class with these names saves them, absent children included.
   * @param {string[]} names
   */
  arrangement(names) {
    const groups = this.groups.map(({ members }) => members.filter((name) => names.includes(name)));
    return { teams: this.#teamsOf(names), groups: { groups: groups.filter((members) => members.length) } };
  }

  /** @param {string[]} names */
  #teamsOf(names) {
    const teams = this.teams
      .map(({ members }, team) => ({ name: this.teamName(team), members: members.filter((n) => names.includes(n)) }))
      .filter(({ members }) => members.length);
    return { teams: teams.map(({ members }) => members), team_names: teams.map(({ name }) => name) };
  }
}
