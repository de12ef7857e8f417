// Tells players apart by colour, shape and initial. No two of 32 players share both colour and shape.

import { svg } from "./dom.js";

const COLOURS = 8;
const SHAPES = [
  "M50 5a45 45 0 1 0 .01 0z",
  "M22 8h56q14 0 14 14v56q0 14-14 14H22Q8 92 8 78V22Q8 8 22 8z",
  "M43 4q7-5 14 0l39 39q5 7 0 14L57 96q-7 5-14 0L4 57q-5-7 0-14z",
  "M27 9h46l23 41-23 41H27L4 50z",
  "M10 8h80v44q0 30-40 44Q10 82 10 52z",
  "M50 3 95 40 86 93H14L5 40z",
  "M28 28a22 23 0 0 1 44 0 23 22 0 0 1 0 44 22 23 0 0 1-44 0 23 22 0 0 1 0-44z",
  "M50 20C66-4 100 10 96 42 93 66 68 82 50 96 32 82 7 66 4 42 0 10 34-4 50 20z",
];

/** For a `style`: sets `--player` on an element and all inside it. */
export const colour = (player) => ({ "--player": `var(--player-${player % COLOURS})` });

/** "Ada" is A. "Team 12" and "Ada (2)" are their numbers, which is what tells them from the others. */
export function initial(name) {
  const number = name.match(/(?:^|[\s(])(\d{1,2})\)?$/);
  const letters = Intl.Segmenter ? [...new Intl.Segmenter().segment(name)].map((part) => part.segment) : [...name];
  const letter = letters.find((letter) => /[\p{L}\p{N}\p{Emoji_Presentation}]/u.test(letter)) ?? letters[0] ?? "";
  return number?.[1] ?? letter.toUpperCase();
}

/** It is 1em wide, and stands beside the name, so a screen reader skips it. */
export function pawn(player, name) {
  const mark = initial(name);
  return svg(
    "svg.pawn",
    { viewBox: "0 0 100 100", "aria-hidden": true, style: colour(player) },
    svg("path", { d: SHAPES[(player + Math.floor(player / COLOURS)) % SHAPES.length] }),
    svg("text", { x: 50, y: 51, "font-size": mark.length > 1 ? 44 : 56 }, mark),
  );
}
