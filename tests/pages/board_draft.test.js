import assert from "node:assert/strict";
import { test } from "node:test";
import { draftOf, isLastDie, throwOf } from "../../web/static/js/board/draft.js";

const three = { wanted: 3, also: [], doubt: null };
const typed = (dice, landed = []) => ({ typed: dice, landed });

test("a throw is played by its last die, and not before", () => {
  assert.deepEqual(draftOf(typed([1, 2]), three), [1, 2, null]);
  assert.equal(throwOf(typed([1, 2]), three), null);
  assert.equal(isLastDie(typed([1, 2]), three, false), false);
  assert.equal(isLastDie(typed([1, 2, 5]), three, false), true);
});

test("fewer dice are a throw where the game allows that many", () => {
  assert.deepEqual(throwOf(typed([1, 2]), { ...three, also: [2] }), [1, 2]);
});

test("a die that completes what the camera saw plays at a tap, but typed it may begin a new throw", () => {
  const entry = typed([4], [1, 2]);
  assert.deepEqual(throwOf(entry, three), [1, 2, 4]);
  assert.deepEqual([isLastDie(entry, three, true), isLastDie(entry, three, false)], [true, false]);
  assert.deepEqual(draftOf(typed([4, 5], [1, 2]), three), [4, 5, null]);
});

test("a few digits replace the dice in doubt, and more replace the throw", () => {
  const table = { ...three, doubt: { dice: [2, 3, 4], unsure: [1], corrects: false } };
  assert.deepEqual(throwOf(typed([6]), table), [2, 6, 4]);
  assert.deepEqual(draftOf(typed([6, 5]), table), [6, 5, null]);
});
