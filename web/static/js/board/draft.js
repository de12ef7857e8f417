// Works out the throw that some typed dice amount to.

/**
 * @typedef {{typed: number[], landed: number[]}} Entry the dice typed, and those that the camera saw land before them
 * @typedef {Pick<Api.View["table"], "doubt" | "wanted" | "also">} Wanting
 */

/**
 * Whether the typed dice join those that the camera saw land. More than are missing start a whole new throw.
 * @type {(entry: Entry, table: Wanting) => boolean}
 */
export const completes = ({ typed, landed }, { wanted }) => landed.length > 0 && landed.length + typed.length <= wanted;

/**
 * The throw so far, with null for each die still to come. A few digits replace just the dice in doubt.
 * @param {Entry} entry
 * @param {Wanting} table
 * @returns {(number | null)[]}
 */
export function draftOf(entry, table) {
  const [{ typed, landed }, { doubt, wanted }] = [entry, table];
  if (doubt && typed.length <= doubt.unsure.length) {
    return doubt.dice.map((value, index) => typed[doubt.unsure.indexOf(index)] ?? value);
  }
  const known = completes(entry, table) ? [...landed, ...typed] : typed;
  const length = doubt?.corrects ? doubt.dice.length : wanted;
  return Array.from({ length }, (_, index) => known[index] ?? null);
}

/**
 * The draft, if it is a throw: all the dice that are wanted, or another number that the game allows.
 * @param {Entry} entry
 * @param {Wanting} table
 */
export function throwOf(entry, table) {
  const draft = draftOf(entry, table);
  const dice = draft.filter((value) => value !== null);
  const isAllowed = dice.length === draft.length || table.also.includes(dice.length);
  return isAllowed && dice.length ? dice : null;
}

/**
 * Whether the die just entered plays the throw. A digit that would complete a partial throw may be the first of a
 * whole new one, so it waits for Enter, unless it was tapped beside the dice that it joins.
 * @type {(entry: Entry, table: Wanting, tapped: boolean) => boolean}
 */
export const isLastDie = (entry, table, tapped) =>
  entry.typed.length + (tapped && completes(entry, table) ? entry.landed.length : 0) >= draftOf(entry, table).length;
