import assert from "node:assert/strict";
import { test } from "node:test";
import { isBounce } from "../../web/static/js/board/taps.js";

const first = { at: 1000, x: 100, y: 100, target: "tick" };

test("a quick second tap is a bounce on the same control, or on whatever has taken its place", () => {
  assert.ok(isBounce(first, { at: 1300, x: 140, y: 100, target: "tick" }));
  assert.ok(isBounce(first, { at: 1300, x: 105, y: 96, target: "a die" }));
});

test("a tap elsewhere, or a later one, is meant", () => {
  assert.ok(!isBounce(first, { at: 1100, x: 100, y: 140, target: "the next child" }));
  assert.ok(!isBounce(first, { ...first, at: 1600 }));
  assert.ok(!isBounce(null, first));
});
