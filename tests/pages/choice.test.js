import assert from "node:assert/strict";
import { test } from "node:test";
import { asTyped, followRespelling, optionsFor, setOwn, typedFor } from "../../web/static/js/set-up/choice.js";

const game = {
  id: "knock-out",
  options: [
    { name: "number", default: 7, per_player: true },
    { name: "target", default: 100 },
  ],
};
const choiceOf = (typed, robots = 0) => ({ game: game.id, robots, typed: typed ? { [game.id]: typed } : {} });

test("only what is not as usual is sent", () => {
  assert.deepEqual(optionsFor(choiceOf({ shared: { number: " ", target: "100" }, own: [] }), game, ["Ada"]), {});
  assert.deepEqual(optionsFor(choiceOf({ shared: { target: "1,000" }, own: [] }), game, ["Ada"]), { target: "1,000" });
});

test("the shared value still counts after one player had their own", () => {
  const players = ["Ada", "Bo", "Cy"];
  const typed = asTyped(game, { number: [8, 6, 8], target: 100 }, players);
  assert.equal(typed.shared.number, 8);
  typed.shared.number = 7;
  assert.deepEqual(optionsFor(choiceOf(typed), game, players), { number: [7, 6, 7] });
});

test("a robot takes the shared value, and a corrected name keeps its own", () => {
  const choice = choiceOf(null, 1);
  setOwn(typedFor(choice), "Zoe", "number", 6);
  followRespelling(choice, ["Ada", "Zoe"], ["Ada", "Zoë"]);
  assert.deepEqual(optionsFor(choice, game, ["Ada", "Zoë"]), { number: [7, 6, 7] });
});
