import assert from "node:assert/strict";
import { test } from "node:test";
import { chosen, handful, tapped, values } from "../../web/static/js/lab/handful.js";

test("a throw of a set size is done at its last die, and one of any size waits", () => {
  assert.equal(tapped(tapped(handful(), 3, 2), 3, 2).done, true);
  assert.equal(tapped(tapped(handful(), 3, null), 3, null).done, false);
});

test("one tap tells an unsure die, or leaves it out", () => {
  const asked = handful([1, 2, 3], [1]);
  assert.deepEqual([values(tapped(asked, 5, null)), tapped(asked, 5, null).done], [[1, 5, 3], true]);
  assert.deepEqual([values(tapped(asked, null, null)), tapped(asked, null, null).done], [[1, 3], true]);
});

test("no unsure die is counted before it has been told", () => {
  const told = tapped(chosen(handful([1, 2, 3], [1]), 0), 6, null);
  assert.deepEqual([told.dice, told.unsure, told.done], [[6, 2, 3], [1], false]);
});

test("leaving a die out of a throw that needs it waits for another", () => {
  const short = tapped(handful([1, 2], [0]), null, 2);
  assert.equal(short.done, false);
  assert.deepEqual([values(tapped(short, 4, 2)), tapped(short, 4, 2).done], [[2, 4], true]);
});
