// What the test throws have shown so far, and what to do next.

import { dice } from "../dice.js";
import { el } from "../dom.js";
import { msg } from "../messages.js";

/**
 * `advice` is the picture check's first complaint, if it has one.
 * @param {Pick<Api.CameraReport, "test" | "confirmed"> & {advice?: string}} state
 */
export function testState({ test, confirmed, advice }) {
  if (!test) {
    const link = el("a", { href: "/" }, msg("Go to the board"));
    return confirmed && el("p.notice.good", msg("This set-up is confirmed."), " ", link);
  }
  const last = test.throws.at(-1);
  const tally = el("p.hint", msg("{right} of {needed} right in a row.", { right: test.streak, needed: test.needed }));
  if (last?.right === null)
    return [tally, el("p", dice(last.values)), el("p", el("b", msg("Is that what you threw?")))];
  const setback = last?.right === false && [last.doubt || msg("That one was misread."), advice, msg("Throw again.")];
  return [tally, setback && el("p.notice", setback.filter(Boolean).join(" ")), el("p", el("b", test.hint))];
}
