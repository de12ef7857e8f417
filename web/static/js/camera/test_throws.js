// What the test throws have shown so far, and what to do next.

import { dice } from "../dice.js";
import { el } from "../dom.js";

const ADVICE = "Follow the advice in step 4, and throw again.";

export function testState({ test, confirmed }) {
  if (!test) {
    return confirmed && el("p.notice.good", "This set-up is confirmed. ", el("a", { href: "/" }, "Go to the board"));
  }
  const last = test.throws.at(-1);
  const tally = el("p.hint", `${test.streak} of ${test.needed} right in a row. These throws are not played.`);
  if (last?.right === null) return [tally, el("p", dice(last.values)), el("p", el("b", "Is that what you threw?"))];
  const setback = last?.right === false && el("p.notice", `${last.doubt || "That one was misread."} ${ADVICE}`);
  return [tally, setback, el("p", el("b", test.hint))];
}
