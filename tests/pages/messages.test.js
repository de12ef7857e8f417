import assert from "node:assert/strict";
import { test } from "node:test";
import { listed, msg, msgParts, plural } from "../../web/static/js/messages.js";

test("an argument is never read as a placeholder", () => {
  assert.equal(msg("{name} has {score}", { name: "{score}", score: 3 }), "{score} has 3");
});

test("digits are grouped only when asked", () => {
  assert.equal(msg("{score} of {target:,}", { score: 1500, target: 10000 }), "1500 of 10,000");
});

test("plurals and lists", () => {
  assert.deepEqual(
    [0, 1, 2].map((count) => plural("{count} die", "{count} dice", count)),
    ["0 dice", "1 die", "2 dice"],
  );
  assert.equal(listed(["Ada", "Bo", "Cy"]), "Ada, Bo and Cy");
});

test("an argument can be an element", () => {
  const element = {};
  assert.equal(msgParts("Press {key}.", { key: element })[1], element);
});
