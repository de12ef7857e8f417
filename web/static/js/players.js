// Tells players apart, by an animal pawn and its colour.

import { ANIMALS } from "./animals.js";
import { svg } from "./dom.js";

const COLOURS = 8;
const ROBOT = [
  { kind: "line", d: "M50 26V12" },
  { kind: "gold", d: "M43 9a7 7 0 1 0 14 0a7 7 0 1 0-14 0zM3 48h12v24H3zM85 48h12v24H85z" },
  { kind: "fur", d: "M22 26h56q8 0 8 8v52q0 8-8 8H22q-8 0-8-8V34q0-8 8-8z" },
  { kind: "pale", d: "M25 40h20v20H25zM55 40h20v20H55zM30 71h40v12H30z" },
  { kind: "dark", d: "M31 46h9v9h-9zM60 46h9v9h-9zM41 71h4v12h-4zM55 71h4v12h-4z" },
];

/**
 * For a `style`: sets `--player` to this animal's colour, on an element and all inside it.
 * @param {number} animal
 */
export const colour = (animal) => ({ "--player": `var(--player-${animal % COLOURS})` });

/**
 * It is 1em wide, and stands beside the name, so a screen reader skips it.
 * @param {number} animal
 */
export const pawn = (animal) => drawn(ANIMALS[animal % ANIMALS.length].parts, animal, animal);

/** @param {number} animal whose colour it has */
export const robot = (animal) => drawn(ROBOT, animal, "robot");

/**
 * @param {{kind: string, d: string, mirrored?: boolean}[]} parts
 * @param {number} animal
 * @param {number | string} id
 */
const drawn = (parts, animal, id) =>
  svg(
    "svg.pawn",
    { viewBox: "0 0 100 100", "aria-hidden": true, "data-animal": id, style: colour(animal) },
    parts.map(({ kind, d, mirrored }) => svg(`path.${kind}`, { d, transform: mirrored && "matrix(-1 0 0 1 100 0)" })),
  );
