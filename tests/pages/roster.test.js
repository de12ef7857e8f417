import assert from "node:assert/strict";
import { test } from "node:test";
import { Roster } from "../../web/static/js/set-up/roster.js";

const numbered = (length) => Array.from({ length }, (_, at) => `C${at}`);
const members = (parts) => parts.map((part) => part.members);
const lastPlayed = (fields) => ({ players: [], teams: [], groups: [], today: true, ...fields });

function rosterOf(names, mode = "alone", choice = {}) {
  const roster = new Roster({ game: "fifty", least: 1, robots: 0, typed: {}, ...choice }, { players: 40, tables: 20 });
  roster.useNames(names);
  roster.setMode(mode);
  return roster;
}

test("any class is divided within the limits, and nobody is lost", () => {
  for (const length of [1, 2, 5, 7, 29, 31, 61, 200]) {
    for (const [size, least] of [2, 3, 8].flatMap((size) => [2, 3].map((least) => [size, least]))) {
      const names = numbered(length);
      const roster = rosterOf(names, "groups", { least });
      roster.groupSize = size;
      roster.divide();
      for (const name of names.filter((_, at) => at % 3 === 0)) roster.setPresent(name, false);
      const groups = members(roster.groupsToday);
      assert.deepEqual(groups.flat().sort(), [...names].sort());
      assert.ok(groups.length <= 20);
      assert.ok(groups.length === 1 || groups.every((group) => group.filter(roster.isPresent).length >= least));
    }
  }
});

test("a group is shared out only if it is too small for its own game and robots", () => {
  const roster = rosterOf(numbered(9), "groups");
  roster.setPresent("C0", false);
  roster.setPresent("C1", false);
  assert.equal(roster.groupsToday.length, 2);
  roster.groups[0].own = { ...roster.choice, robots: 1 };
  assert.equal(roster.groupsToday.length, 3);
  roster.groups[1].own = { ...roster.choice, least: 4 };
  assert.deepEqual(
    roster.groupsToday.map(({ at }) => at),
    [0, 2],
  );
  assert.equal(roster.groups.length, 3);
});

test("groups are dealt by level or mixed, in an order that does not show the levels", () => {
  const names = numbered(9);
  const children = names.map((name, at) => ({ name, level: ["stretch", "support", "core"][at % 3] }));
  const roster = rosterOf([], "groups");
  roster.useClass({ name: "4B", names, children });
  const levels = (dealing) => {
    roster.dealing = dealing;
    roster.divide();
    return members(roster.groups).map((group) => group.map((name) => children[names.indexOf(name)].level));
  };
  assert.ok(roster.hasLevels);
  assert.deepEqual(
    levels("level").map((group) => new Set(group).size),
    [1, 1, 1],
  );
  assert.deepEqual(levels("mixed"), Array(3).fill(["stretch", "support", "core"]));
});

test("absences last for the day, and the class and its groups for longer", () => {
  const saved = {
    name: "4B",
    names: numbered(4),
    groups: [
      ["C0", "C3"],
      ["C1", "C2"],
    ],
  };
  const played = { players: ["C3", "C0", "Visitor"], groups: [["C3", "C0", "Visitor"]] };
  const roster = rosterOf([]);
  roster.useLast(lastPlayed(played), saved);
  assert.deepEqual([roster.absent, roster.present], [["C1", "C2"], played.players]);
  roster.useLast(lastPlayed({ ...played, today: false }), saved);
  assert.deepEqual([roster.className, roster.mode, roster.absent, roster.present], ["4B", "groups", [], saved.names]);
  assert.deepEqual(members(roster.groups), saved.groups);
});

test("typed teams come back with their names", () => {
  const roster = rosterOf([]);
  const lineUp = { players: ["Owls", "Team 1"], teams: [["Bo", "Di"], ["Ada"]] };
  roster.useLast(lastPlayed({ ...lineUp, today: false }));
  assert.deepEqual(roster.lineUp(), lineUp);
});

test("a corrected name keeps its team and absence, and a newcomer joins the smallest team", () => {
  const roster = rosterOf([]);
  roster.useClass({ name: "4B", names: ["Ada", "Zoe", "Cy"], teams: [["Ada", "Zoe"], ["Cy"]] });
  roster.setPresent("Zoe", false);
  roster.followClass({ name: "4B", names: ["Ada", "Zoë", "Cy"] });
  roster.followClass({ name: "4B", names: ["Ada", "Zoë", "Cy", "Di"] });
  assert.deepEqual(
    [members(roster.teams), roster.absent],
    [
      [
        ["Ada", "Zoë"],
        ["Cy", "Di"],
      ],
      ["Zoë"],
    ],
  );
});

test("a shuffled order outlasts an edit", (context) => {
  let next = 1;
  context.mock.method(Math, "random", () => (next /= 2));
  const roster = rosterOf(["Ada", "Bo", "Cy", "Di"]);
  roster.shuffle();
  roster.useNames(["Ada", "Cy", "Di", "Ed", "Flo"]);
  assert.deepEqual(roster.lineUp().players, ["Di", "Cy", "Ada", "Ed", "Flo"]);
});

test("a class is saved with its absent children, and plays without them", () => {
  const roster = rosterOf(numbered(4), "teams");
  roster.move("C3", 0);
  roster.teams[1].name = "Owls";
  roster.setPresent("C2", false);
  assert.deepEqual(roster.lineUp(), { players: ["Team 1", "Owls"], teams: [["C0", "C3"], ["C1"]] });
  assert.deepEqual(roster.arrangement(roster.names).teams.teams, [["C0", "C3"], ["C1"], ["C2"]]);
});

test("too many for one table, robots included, or nobody here, cannot start", () => {
  assert.equal(rosterOf(numbered(40)).fault, "");
  assert.match(rosterOf(numbered(40), "alone", { robots: 1 }).fault, /there are 41/);
  assert.equal(rosterOf(numbered(41), "teams").fault, "");
  const roster = rosterOf(["Ada"]);
  roster.setPresent("Ada", false);
  assert.match(roster.fault, /absent/);
});
