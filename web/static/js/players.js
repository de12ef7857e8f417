// Tells players apart: by an animal pawn, its colour, and the shortest name that is theirs alone.

import { ANIMALS } from "./animals.js";
import { svg } from "./dom.js";

export { shortNames } from "./short_names.js";

const COLOURS = 8;

/** For a `style`: sets `--player` to this animal's colour, on an element and all inside it. */
export const colour = (animal) => ({ "--player": `var(--player-${animal % COLOURS})` });

/** It is 1em wide, and stands beside the name, so a screen reader skips it. */
export function pawn(animal) {
  const { name, parts } = ANIMALS[animal % ANIMALS.length];
  return svg(
    "svg.pawn",
    { viewBox: "0 0 100 100", "aria-hidden": true, "data-animal": name, style: colour(animal) },
    parts.map(({ kind, d, mirrored }) => svg(`path.${kind}`, { d, transform: mirrored && "matrix(-1 0 0 1 100 0)" })),
  );
}
