// What the test throws have shown so far, and what to do next.

import { dice } from "../dice.js";
import { el } from "../dom.js";

/** `advice` is the picture check's first complaint, if it has one. */
export function testState({ test, confirmed, advice }) {
  if (!test) {
    return confirmed && el("p.notice.good", "This set-up is confirmed. ", el("a", { href: "/" }, "Go to the board"));
  }
  const last = test.throws.at(-1);
  const tally = el("p.hint", `${test.streak} of ${test.needed} right in a row.`);
  if (last?.right === null) return [tally, el("p", dice(last.values)), el("p", el("b", "Is that what you threw?"))];
  const setback = last?.right === false && [last.doubt || "That one was misread.", advice, "Throw again."];
  return [tally, setback && el("p.notice", setback.filter(Boolean).join(" ")), el("p", el("b", test.hint))];
}
