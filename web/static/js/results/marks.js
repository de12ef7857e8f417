// How answers are summed up on the page and on paper.

import { maths, number } from "../messages.js";

const NEEDS_HELP = 0.6; // a share right below this is marked
const FEWEST_TO_MARK = 3;
const OFTEN = 1 / 3; // a fact that is missed at least this share of the time
const [FACES, LARGEST] = [6, 12];

/** @param {number} share */
export const percent = (share) => number(share, { style: "percent" });

/** @param {Api.Marks} marks */
export const needsHelp = ({ right, asked }) => asked >= FEWEST_TO_MARK && right / asked < NEEDS_HELP;

/**
 * The facts with this sign as a square, from 1 up to the largest that was asked, or null if none was. It goes at least
 * to 6 and at most to 12. The server writes the larger number first.
 * @param {Api.FactMarks[]} facts
 * @param {string} sign
 */
export function factSquare(facts, sign) {
  const byText = new Map(facts.map((each) => [each.fact, each]));
  const all = Array.from({ length: LARGEST }, (_, less) => less + 1);
  const square = all.map((a) => all.map((b) => byText.get(`${Math.max(a, b)} ${sign} ${Math.min(a, b)}`)));
  const largest = square.findLastIndex((row) => row.some(Boolean)) + 1;
  const size = Math.max(FACES, largest);
  return largest ? square.slice(0, size).map((row) => row.slice(0, size)) : null;
}

/**
 * A square's cell, in at most five letters.
 * @param {Api.FactMarks} fact
 */
export const factCell = ({ missed, asked }) => ({
  text: asked < 100 ? `${missed}/${asked}` : percent(missed / asked),
  look: missed === 0 ? "known" : missed / asked >= OFTEN ? "often" : "sometimes",
});

/** @param {Api.FactMarks} fact */
export const timesMissed = ({ fact, missed }) => (missed > 1 ? `${maths(fact)} (${missed})` : maths(fact));
