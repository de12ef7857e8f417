import assert from "node:assert/strict";
import { test } from "node:test";
import { byAge, leading, matching } from "../../web/static/js/set-up/find.js";

const game = (id, ages, more) => ({ id, name: id, ages, aliases: [], skills: [], skill: "", ...more });
const games = [
  ...["a", "b", "c", "d", "e", "f"].map((id) => game(id, [4, 7])),
  game("farkle", [8, 12], { aliases: ["Ten Thousand", "Décision"] }),
  game("martinetti", [6, 99], { aliases: ["Round Dozen"] }),
  game("four-in-a-row", [7, 12], { skills: ["times tables"] }),
  game("place-it", [6, 12], { skills: ["decimals"] }),
];
const ids = (found) => found.map(({ id }) => id);

test("six games lead for an age, the nearest making up the number", () => {
  assert.deepEqual(ids(leading(byAge(games, 4), null)), ["a", "b", "c", "d", "e", "f"]);
  assert.deepEqual(ids(leading(byAge(games, 11), null)), [
    "martinetti",
    "four-in-a-row",
    "place-it",
    "farkle",
    "a",
    "b",
  ]);
  assert.equal(byAge(games, null)[0].id, "martinetti");
});

test("the chosen game is always among the six", () => {
  assert.deepEqual(ids(leading(byAge(games, 4), "farkle")), ["a", "b", "c", "d", "e", "farkle"]);
});

test("a game is found by the start of any name or skill, and names come first", () => {
  assert.deepEqual(ids(matching(games, "ROUND-doz")), ["martinetti"]);
  assert.deepEqual(ids(matching(games, "times table")), ["four-in-a-row"]);
  assert.deepEqual(ids(matching(games, "deci")), ["farkle", "place-it"]);
  assert.deepEqual(ids(matching(games, "ozen")), []);
});
