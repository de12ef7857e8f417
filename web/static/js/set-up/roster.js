// Who plays, and how: each alone, in teams or in groups. roster_view.js draws it.

import { intoGroups, intoTeams, playable, shuffled, withChildren } from "./divide.js";
import { draft, opening } from "./draft.js";

const { limits } = opening.catalogue;
let leastPlayers = 1;

/** `names` is in the order of the list, and `order` in that of play. `mode` is "alone", "teams" or "groups". */
export const roster = (draft.roster ??= {
  names: [],
  order: [],
  absent: [],
  className: null,
  mode: "alone",
  teams: [],
  teamCount: 4,
  groups: [],
  groupSize: 3,
});

export const savedClass = (wanted) => opening.classes.find(({ name }) => name === wanted);
export const isPresent = (name) => !roster.absent.includes(name);
export const present = () => roster.order.filter(isPresent);
export const leastInGroup = () => Math.max(2, leastPlayers);
export const groupsToday = () => playable(roster.groups, isPresent, leastInGroup());
export const teamName = (team) => roster.teams[team].name?.trim() || `Team ${team + 1}`;

export function setLeastPlayers(least) {
  leastPlayers = least;
}

/** A saved class, or names in the same form. */
export function useClass({ name = null, names, teams = [], team_names = [], groups = [] }) {
  Object.assign(roster, { className: name, names, order: names, absent: [] });
  roster.teams = withChildren(teams.map((members, team) => ({ name: team_names[team], members })), names);
  roster.groups = withChildren(groups.map((members) => ({ members })), names);
  if (teams.length) roster.teamCount = teams.length;
  if (groups.length) roster.groupSize = Math.round(names.length / groups.length);
  divideIfNeeded();
}

/** After the list was edited. A few changes leave everyone else where they were; a new list starts afresh. */
export function useNames(names) {
  if (!roster.names.length && roster.className) useClass(savedClass(roster.className)); // cleared, then pasted again
  const gone = roster.names.filter((name) => !names.includes(name));
  const come = names.filter((name) => !roster.names.includes(name));
  const staying = names.length - come.length;
  const respelled = (list) => list.map((name) => (gone.length === 1 && come.length === 1 && name === gone[0] ? come[0] : name));
  const kept = (parts) => (come.length > staying ? [] : withChildren(parts.map((part) => ({ ...part, members: respelled(part.members) })), names));
  const wasShuffled = String(roster.order) !== String(roster.names);
  roster.order = wasShuffled ? [...new Set([...respelled(roster.order).filter((name) => names.includes(name)), ...names])] : names;
  roster.absent = respelled(roster.absent).filter((name) => names.includes(name));
  // Until the teacher has arranged them, teams and groups follow a list that is still growing.
  const growing = come.length > gone.length && !roster.className && !roster.arranged;
  [roster.teams, roster.groups] = growing ? [[], []] : [kept(roster.teams), kept(roster.groups)];
  if (come.length > staying) roster.className = null;
  roster.names = names;
  divideIfNeeded();
}

export function setMode(mode) {
  roster.mode = mode;
  divideIfNeeded();
}

export function setAbsent(name, absent) {
  roster.absent = [...roster.absent.filter((other) => other !== name), ...(absent ? [name] : [])];
}

/** `number` is how many teams, or how many in a group. */
export function divide(number) {
  const { mode, names, teams } = roster;
  const here = present().length ? present() : names;
  if (mode === "teams") {
    roster.teamCount = number ?? roster.teamCount;
    const dealt = intoTeams(here, Math.min(roster.teamCount, here.length));
    roster.teams = withChildren(dealt.map((team, at) => ({ ...team, name: teams[at]?.name })), names);
  } else if (mode === "groups") {
    roster.groupSize = number ?? roster.groupSize;
    roster.groups = withChildren(intoGroups(here, roster.groupSize, leastInGroup(), limits.tables), names);
  }
}

export function shuffle() {
  roster.order = shuffled(roster.names);
  roster.arranged = true;
  divide();
}

/** To the team or group numbered `to`, which may be one past the last. */
export function move(name, to) {
  const parts = roster[roster.mode].map((part) => ({ ...part, members: part.members.filter((other) => other !== name) }));
  (parts[to] ??= { members: [] }).members.push(name);
  roster[roster.mode] = parts.filter((part) => part.members.length);
  roster.teamCount = roster.teams.length || roster.teamCount;
  roster.arranged = true;
}

/** `players` and `teams` to start with. In groups there are also `groups`, and `players` is the largest. */
export function lineUp() {
  const here = present();
  if (roster.names.length && !here.length) throw new Error("Everyone is marked absent. Tick those who are here.");
  if (roster.mode === "groups") {
    if (!here.length) throw new Error("To make groups, choose a saved class or paste its names.");
    const groups = groupsToday().map(({ members }) => members.filter(isPresent));
    return { groups, teams: [], players: groups.reduce((most, group) => (group.length > most.length ? group : most)) };
  }
  if (roster.mode === "teams" && here.length) {
    const teams = roster.teams.map(({ members }, team) => [teamName(team), members.filter(isPresent)]).filter(([, members]) => members.length);
    return { players: teams.map(([name]) => name), teams: teams.map(([, members]) => members) };
  }
  if (here.length > limits.players) {
    throw new Error(`A game takes up to ${limits.players} players, and there are ${here.length}. Choose Teams or Groups.`);
  }
  return { players: here.length ? here : opening.default_players, teams: [] };
}

/** The teams and groups as a class with these `names` saves them. */
export function arrangement(names) {
  const among = (parts) => parts.map(({ members }) => members.filter((name) => names.includes(name)));
  const teams = among(roster.teams);
  return {
    teams: {
      teams: teams.filter((members) => members.length),
      team_names: teams.flatMap((members, team) => (members.length ? [teamName(team)] : [])),
    },
    groups: { groups: among(roster.groups).filter((members) => members.length) },
  };
}

function divideIfNeeded() {
  if (roster.mode !== "alone" && !roster[roster.mode].length) divide();
}

/** The players of the latest game. If it was a saved class's, the rest of the class is there, marked absent. */
export function useLastPlayers() {
  const { players, teams } = opening;
  const children = teams.length ? teams.flat() : String(players) === String(opening.default_players) ? [] : players;
  const saved = savedClass(opening.class);
  const names = [...new Set([...(saved?.names ?? []), ...children])];
  useClass({ teams, team_names: players, ...saved, names });
  roster.absent = names.filter((name) => !children.includes(name));
  roster.order = [...new Set([...children, ...names])];
  roster.arranged = teams.length > 0;
  setMode(teams.length ? "teams" : "alone");
}
