// Divides a class into teams or groups, which keep their absent members.

/**
 * @typedef {object} Part a team or a group
 * @property {string[]} members
 * @property {string} [name] a team's
 * @property {import("./choice.js").Choice} [own] what a group plays, if it differs from the rest
 */

/**
 * Children next to each other in the list go to different parts.
 * @param {string[]} names
 * @param {number} count
 * @returns {Part[]}
 */
export const dealt = (names, count) =>
  Array.from({ length: count }, (_, part) => ({ members: names.filter((_, at) => at % count === part) }));

/**
 * Children next to each other in the list sit together.
 * @param {string[]} names
 * @param {number} count
 * @returns {Part[]}
 */
export function cut(names, count) {
  /** @param {number} part */
  const edge = (part) => Math.ceil((part * names.length) / count);
  return Array.from({ length: count }, (_, part) => ({ members: names.slice(edge(part), edge(part + 1)) }));
}

/**
 * How many groups come nearest to `size`, with at least `least` in each and at most `most` groups.
 * @type {(children: number, size: number, least: number, most: number) => number}
 */
export const groupCount = (children, size, least, most) =>
  Math.max(1, Math.min(Math.round(children / size), Math.floor(children / least), most));

/**
 * With just these children. Nobody who stays is moved, and each newcomer joins the smallest.
 * @param {Part[]} parts
 * @param {string[]} names
 */
export function withChildren(parts, names) {
  const kept = parts
    .map((part) => ({ ...part, members: part.members.filter((name) => names.includes(name)) }))
    .filter((part) => part.members.length);
  const placed = kept.flatMap((part) => part.members);
  for (const name of kept.length ? names : []) {
    if (!placed.includes(name)) smallest(kept, () => true).members.push(name);
  }
  return kept;
}

/**
 * For today alone: a group with too few present is shared among the others. `at` is each one's place in `groups`.
 * @param {Part[]} groups
 * @param {(name: string) => boolean} isPresent
 * @param {(group: Part) => number} least
 */
export function playable(groups, isPresent, least) {
  const today = groups.map((group, at) => ({ ...group, at, members: [...group.members] }));
  while (today.length > 1) {
    const short = today.filter((group) => group.members.filter(isPresent).length < least(group));
    if (!short.length) break;
    const fewest = smallest(short, isPresent);
    today.splice(today.indexOf(fewest), 1);
    for (const name of fewest.members) smallest(today, isPresent).members.push(name);
  }
  return today;
}

/** @param {string[]} names */
export function shuffled(names) {
  const keyed = names.map((name) => ({ key: Math.random(), name }));
  return keyed.sort((a, b) => a.key - b.key).map(({ name }) => name);
}

/**
 * @template {Part} T
 * @param {T[]} parts
 * @param {(name: string) => boolean} counts
 */
function smallest(parts, counts) {
  /** @param {Part} part */
  const size = (part) => part.members.filter(counts).length;
  return parts.reduce((least, part) => (size(part) < size(least) ? part : least));
}
