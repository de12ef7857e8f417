// Short names that differ across the whole room, so that two children called Christopher can each find their table.

import { shortNames } from "../players.js";

export const namesAt = ({ race }) => race?.players.map(({ name }) => name) ?? [];

/** Returns a function that gives the short form of any of these names. */
export function shortener(names) {
  const everyone = [...new Set(names)];
  const forms = shortNames(everyone);
  return (name) => forms[everyone.indexOf(name)];
}
