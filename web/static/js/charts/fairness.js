// Whether dice look fair: the verdict in plain words, and the test behind a fold.

import { el } from "../dom.js";
import { msg } from "../messages.js";

const VERDICTS = {
  "too few": msg("Too few throws to tell"),
  fair: msg("They look fair"),
  uneven: msg("They look uneven"),
};

/** @param {Api.Fairness} fairness */
export const verdict = ({ verdict, text }) => [
  el("p.verdict", { "data-verdict": verdict }, VERDICTS[verdict]),
  el("p", text),
];
