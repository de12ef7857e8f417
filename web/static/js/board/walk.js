// Playing one throw along a track, a step at a time: the child taps the dice that make the next number.

/**
 * @typedef {object} Course
 * @property {number[]} dice
 * @property {number[]} ahead the numbers on the spaces still to come
 * @property {boolean} reuse whether a die may be used for more than one step
 *
 * @typedef {object} Walk dice are given by their places in the throw
 * @property {number[][]} steps the dice that made each step so far
 * @property {number[]} picked those chosen towards the next
 * @property {number[]} missed the last choice, if it could not make the number
 */

/** @type {Walk} */
export const NOT_STARTED = { steps: [], picked: [], missed: [] };

/** @type {(walk: Walk, course: Course) => number[]} */
export const spent = ({ steps }, { reuse }) => (reuse ? [] : steps.flat());

/**
 * The walk after a tap on a die. A second tap on a die puts it back.
 * @param {Walk} walk
 * @param {Course} course
 * @param {number} die
 * @returns {Walk}
 */
export function tapDie(walk, course, die) {
  const [{ steps }, used] = [walk, spent(walk, course)];
  const needed = course.ahead[steps.length];
  if (needed === undefined || used.includes(die)) return walk;
  if (walk.picked.includes(die)) return { ...walk, picked: walk.picked.filter((other) => other !== die) };
  const picked = [...walk.picked, die];
  const total = picked.reduce((sum, index) => sum + course.dice[index], 0);
  if (total === needed) return { steps: [...steps, picked], picked: [], missed: [] };
  const isMiss = total > needed || picked.length + used.length === course.dice.length;
  return isMiss ? { steps, picked: [], missed: picked } : { steps, picked, missed: [] };
}

/**
 * Puts the chosen dice back or, with none chosen, takes the last step back.
 * @type {(walk: Walk) => Walk}
 */
export const stepBack = ({ steps, picked }) => ({ ...NOT_STARTED, steps: picked.length ? steps : steps.slice(0, -1) });

/**
 * The sum of each step that was made, and the one that is being made, with a box for what it lacks.
 * @param {Walk} walk
 * @param {Course} course
 */
export function sumsOf({ steps, picked, missed }, { dice, ahead }) {
  /** @param {number[]} hand */
  const values = (hand) => hand.map((index) => dice[index]);
  const needed = ahead[steps.length];
  return {
    made: steps.map((hand, step) =>
      hand.length > 1 ? `${values(hand).join(" + ")} = ${ahead[step]}` : `${ahead[step]}`,
    ),
    missed: missed.length ? `${values(missed).join(" + ")} ≠ ${needed}` : "",
    next: needed === undefined ? "" : `${[...values(picked), "▢"].join(" + ")} = ${needed}`,
  };
}
