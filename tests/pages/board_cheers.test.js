import assert from "node:assert/strict";
import { test } from "node:test";
import { cheersFor } from "../../web/static/js/board/cheers.js";

const asked = { id: "g", step: 0, last: null, question: {}, stars: [0, 0], goal: { stars: 3, of: 10 } };
const revealed = (fields, answer = null) => ({
  ...asked,
  question: null,
  step: 1,
  last: { player: 1, fuss: [] },
  table: { change: "reveal", answer },
  ...fields,
});
const cheered = (game, before = asked) => cheersFor(game, before).map(({ kind, player }) => [kind, player]);

test("a first right answer is a star, a second only right, and a wrong one nothing", () => {
  assert.deepEqual(cheered(revealed({ stars: [0, 1] }, { right: true })), [["star", 1]]);
  assert.deepEqual(cheered(revealed({}, { right: true })), [["right", 1]]);
  assert.deepEqual(cheered(revealed({}, { right: false })), []);
});

test("the star that reaches the class's goal is cheered, and the goal only once", () => {
  const reached = revealed({ stars: [0, 1], goal: { stars: 10, of: 25 } });
  assert.deepEqual(cheered(reached)[0], ["goal", null]);
  assert.deepEqual(cheered({ ...reached, table: { change: "paused" } }, reached), []);
});

test("when everyone answers, the board names nobody, and a seat cheers only its own answer", () => {
  const everyone = {
    stars: [1, 0],
    spread: [
      { count: 1, right: true },
      { count: 1, right: false },
    ],
  };
  assert.deepEqual(cheered(revealed(everyone)), [["star", null]]);
  assert.deepEqual(cheered(revealed({ ...everyone, seat: { player: 0, result: { right: true } } })), [["star", 0]]);
  assert.deepEqual(cheered(revealed({ ...everyone, seat: { player: 1, result: { right: false } } })), []);
});
