// The handful that is being tapped in, or put right after the camera's question. Each step gives a new one.

/**
 * @typedef {object} Handful
 * @property {(number | null)[]} dice null for one that has been left out
 * @property {number[]} unsure the dice still to be told, the next one first
 * @property {boolean} done whether it is ready to be counted
 */

export const MAX_DICE = 40;

/** @type {(dice?: number[], unsure?: number[]) => Handful} */
export const handful = (dice = [], unsure = []) => ({ dice: [...dice], unsure: [...unsure], done: false });

/** @param {Handful} handful */
export const values = ({ dice }) => dice.filter((die) => die !== null);

/**
 * Tells the die that is being asked about (null leaves it out), or else adds one.
 * @param {Handful} before
 * @param {number | null} face
 * @param {number | null} wanted how many dice a throw has, if not any number
 * @returns {Handful}
 */
export function tapped(before, face, wanted) {
  const [asked, ...unsure] = before.unsure;
  const telling = asked !== undefined;
  if (!telling && values(before).length >= MAX_DICE) return before;
  const dice = telling ? before.dice.map((die, index) => (index === asked ? face : die)) : [...before.dice, face];
  const count = dice.filter((die) => die !== null).length;
  return { dice, unsure, done: !unsure.length && (wanted ? count === wanted : telling && count > 0) };
}

/** Asks about this die next. @type {(before: Handful, index: number) => Handful} */
export const chosen = (before, index) => ({
  ...before,
  unsure: [index, ...before.unsure.filter((each) => each !== index)],
});

/** @param {Handful} before */
export const rubbedOut = (before) => handful(values(before).slice(0, -1));
