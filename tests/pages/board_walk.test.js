import assert from "node:assert/strict";
import { test } from "node:test";
import { NOT_STARTED, spent, stepBack, sumsOf, tapDie } from "../../web/static/js/board/walk.js";

const course = { dice: [1, 2, 5], ahead: [1, 2, 3, 4, 5], reuse: true };
const after = (taps, on = course) => taps.reduce((walk, die) => tapDie(walk, on, die), NOT_STARTED);

test("a step is made as soon as the tapped dice add up to the next number", () => {
  assert.equal(sumsOf(after([]), course).next, "▢ = 1");
  assert.equal(sumsOf(after([0, 1, 0]), course).next, "1 + ▢ = 3");
  assert.deepEqual(sumsOf(after([0, 1, 0, 1]), course), { made: ["1", "2", "1 + 2 = 3"], missed: "", next: "▢ = 4" });
});

test("dice that make too much, or too little with none left, are put back", () => {
  const walk = after([0, 1, 0, 2]);
  assert.deepEqual([walk.steps.length, walk.picked, sumsOf(walk, course).missed], [2, [], "1 + 5 ≠ 3"]);
  const far = { ...course, ahead: [12] };
  assert.equal(sumsOf(after([0, 1, 2], far), far).missed, "1 + 2 + 5 ≠ 12");
});

test("one die cannot be added to itself", () => {
  assert.deepEqual(after([0, 0, 0]), { steps: [[0]], picked: [], missed: [] });
});

test("without reuse a die makes one step, until that step is taken back", () => {
  const once = { ...course, reuse: false };
  const walk = after([0, 1], once);
  assert.equal(tapDie(walk, once, 0), walk);
  assert.deepEqual(spent(stepBack(walk), once), [0]);
});

test("going back puts the chosen dice down before it takes a step back", () => {
  assert.deepEqual(stepBack(after([0, 1, 0])), after([0, 1]));
});

test("nothing is walked past the end of the track", () => {
  const last = { ...course, ahead: [1] };
  assert.deepEqual(after([0, 0, 1], last), after([0], last));
});
