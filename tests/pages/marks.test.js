import assert from "node:assert/strict";
import { test } from "node:test";
import { factCell, factSquare, needsHelp } from "../../web/static/js/results/marks.js";
import { daysAgo } from "../../web/static/js/when.js";

const facts = (...texts) => texts.map((fact) => ({ fact, asked: 3, missed: 1 }));

test("a square of facts grows from 6 to 12 with what was asked, and holds each both ways round", () => {
  assert.equal(factSquare(facts("10 − 3", "40 + 7"), "+"), null);
  assert.equal(factSquare(facts("3 + 2", "12 × 7"), "+").length, 6);
  const square = factSquare(facts("12 × 7", "13 × 2"), "×");
  assert.deepEqual([square.length, square[6][11].fact, square[11][6].fact], [12, "12 × 7", "12 × 7"]);
  assert.equal(square.flat().filter(Boolean).length, 2);
});

test("a fact is marked from a third missed, and a large count becomes a share", () => {
  assert.deepEqual(factCell({ missed: 1, asked: 3 }), { text: "1/3", look: "often" });
  assert.deepEqual(factCell({ missed: 0, asked: 99 }), { text: "0/99", look: "known" });
  assert.deepEqual(factCell({ missed: 120, asked: 1200 }), { text: "10%", look: "sometimes" });
});

test("under 60% of three or more answers needs help", () => {
  assert.equal(needsHelp({ right: 0, asked: 2 }), false);
  assert.equal(needsHelp({ right: 1, asked: 3 }), true);
  assert.equal(needsHelp({ right: 3, asked: 5 }), false);
});

test("a week ago is counted in days on the calendar", () => {
  assert.equal(daysAgo(6, new Date(2026, 2, 3, 0, 30)), "2026-02-25");
});
