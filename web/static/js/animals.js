// The forty pawns, each drawn in a box of 100 by 100 from back to front. base.css paints each kind of part.

import { msg } from "./messages.js";

/** @typedef {{kind: string, d: string, mirrored?: boolean}[]} Parts */

/** @type {(name: string, ...parts: Parts[]) => {name: string, parts: Parts}} */
const animal = (name, ...parts) => ({ name, parts: parts.flat() });
/** @type {(kind: string) => (d: string) => Parts} */
const part = (kind) => (d) => [{ kind, d }];
const [fur, pale, gold, dark, line] = ["fur", "pale", "gold", "dark", "line"].map(part);
/** @param {string} d */
const limb = (d) => [...part("limb-edge")(d), ...part("limb")(d)];
/** @type {(...parts: Parts[]) => Parts} */
const both = (...parts) => parts.flat().flatMap((each) => [each, { ...each, mirrored: true }]);
/** @type {(x: number, y: number, rx: number, ry?: number) => string} */
const oval = (x, y, rx, ry = rx) => `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;
/** @type {(x: number, y: number) => Parts} */
const eye = (x, y) => dark(oval(x, y, 4.5));
/** @type {typeof eye} */
const eyes = (x, y) => both(eye(x, y));
/** @type {(x: number, y: number, size: number) => Parts} */
const wideEyes = (x, y, size) => both(pale(oval(x, y, size)), eye(x + 1, y));
/** @param {number} y */
const nose = (y, size = 6) => dark(oval(50, y, size, size * 0.75));
/** @param {number} y */
const smile = (y, half = 9) => line(`M${50 - half} ${y}q${half} ${half * 0.9} ${2 * half} 0`);

/**
 * A ring of `lobes` bumps: a mane or a fleece.
 * @type {(x: number, y: number, radius: number, lobes: number) => string}
 */
function frill(x, y, radius, lobes) {
  /** @param {number} index */
  const corner = (index) => {
    const angle = (2 * Math.PI * index) / lobes;
    return `${(x + radius * Math.sin(angle)).toFixed(1)} ${(y - radius * Math.cos(angle)).toFixed(1)}`;
  };
  const bump = ((radius * 3.4) / lobes).toFixed(1);
  return `M${corner(0)}${Array.from({ length: lobes }, (_, index) => `A${bump} ${bump} 0 0 1 ${corner(index + 1)}`).join("")}z`;
}

// The colour follows from the place in this list, so animals of like shape stand where their colours differ.
// biome-ignore format: one animal a line
export const ANIMALS = [
  animal(msg("Fox"), fur("M12 5 38 25h24L88 5l2 38 8 14L50 94 2 57l8-14z"), both(pale("M2 57q34-8 48 37z")), eyes(33, 49), nose(87, 8)),
  animal(msg("Elephant"), both(fur("M36 22C8 2-4 34 6 58q10 20 28 2z")), fur("M26 42a24 26 0 0 1 48 0q0 16-14 24v10q0 6 10 4l2 14Q40 102 40 76V66Q26 58 26 42z"), eyes(39, 42)),
  animal(msg("Frog"), both(fur(oval(27, 28, 18))), fur(oval(50, 61, 46, 30)), wideEyes(27, 28, 10), smile(60, 24)),
  animal(msg("Cat"), fur("M14 6 38 24h24L86 6l4 46C92 104 8 104 10 52z"), eyes(34, 52), nose(65, 5), both(line("M50 68q-4 12-13 5M22 64 2 60M22 72 5 78"))),
  animal(msg("Lion"), fur(frill(50, 50, 39, 11)), gold(oval(50, 51, 27)), eyes(39, 45), nose(57), both(line("M50 60q-3 11-11 5"))),
  animal(msg("Fish"), fur("M66 50 96 22q-8 28 0 56zM30 28Q46 2 62 14l-4 18zM36 72q8 18 20 16V70z"), fur("M3 52C18 14 62 16 76 50 62 86 18 86 3 52z"), eye(25, 46), line("M42 36q10 15 0 30")),
  animal(msg("Pig"), both(fur("M14 44Q0 22 10 10q18 0 30 14z")), fur(oval(50, 56, 41, 37)), pale(oval(50, 66, 19, 14)), both(dark(oval(43, 66, 3.5, 5))), eyes(32, 46)),
  animal(msg("Turtle"), fur("M14 62h18v18q-9 8-18 0zM50 62h18v18q-9 8-18 0z"), fur(oval(83, 48, 14)), fur("M3 66C3 6 76 6 76 66z"), line("M20 66l8-20h24l8 20M28 46l-7-16M52 46l7-16"), eye(86, 45)),
  animal(msg("Crab"), both(limb("M24 66 7 72M30 76 17 90M28 56 17 38"), fur("M16 42C-2 36 0 12 12 8l6 16L28 8c12 12 6 34-12 34z")), fur(oval(50, 66, 31, 21)), wideEyes(40, 48, 9), smile(68)),
  animal(msg("Whale"), line("M36 34V20q-4-12-14-6M36 20q4-12 14-6"), fur("M3 64C3 24 60 24 68 58q10 2 10-14Q64 38 66 22q12 2 16 10 4-8 15-10 2 16-8 24C92 104 3 98 3 64z"), eye(24, 57), line("M6 72q20 8 34-2")),
  animal(msg("Crocodile"), pale("M44 54h48l-6 18H40z"), line("M48 56l6 12 7-12 7 12 7-12 7 12"), fur("M3 84V48l8-12 5 4c0-26 32-26 32-2h30q8-14 16-2l3 18H40q-8 8 0 15h52q0 15-16 15z"), pale(oval(32, 36, 8)), eye(33, 36)),
  animal(msg("Snail"), line("M78 40 72 20M88 40l5-20"), dark(oval(72, 18, 5) + oval(93, 18, 5)), pale("M3 88q10-14 30-14h36V50c0-20 28-20 28 0q0 38-24 38z"), fur(oval(39, 48, 31)), line("M40 50c-8-6 2-14 9-8 12 14-10 28-21 15-10-14 2-28 16-28"), eye(86, 51)),
  animal(msg("Giraffe"), both(line("M41 24 38 10"), dark(oval(37, 8, 6)), fur("M32 40Q10 44 4 24q20-4 30 6z")), fur("M28 44c0-34 44-34 44 0l-3 30H31z"), pale(oval(50, 79, 23, 17)), both(dark(oval(42, 77, 3))), eyes(39, 49), dark(oval(50, 32, 6, 4))),
  animal(msg("Penguin"), both(fur("M26 38Q4 52 5 74l20-8z"), gold(oval(35, 91, 13, 6))), fur("M22 40c0-48 56-48 56 0q16 50-28 50T22 40z"), pale("M50 28c14-18 24 4 16 18q14 38-16 38T34 46c-8-14 2-36 16-18z"), eyes(41, 34), gold("M42 43h16l-8 11z")),
  animal(msg("Rabbit"), both(fur("M32 52C10 14 20 2 30 3s18 20 16 46z")), fur(oval(50, 69, 31, 27)), eyes(38, 64), nose(74, 4.5), pale("M44 82h12v10H44z")),
  animal(msg("Owl"), fur("M14 5 36 16h28L86 5q8 50-4 72-32 36-64 0Q6 55 14 5z"), wideEyes(33, 40, 16), gold("M42 54h16l-8 15z"), both(line("M14 60q18 6 18 26"))),
  animal(msg("Ladybird"), both(line("M42 16Q38 4 28 5M16 44 4 38M12 62H2M20 80 9 90")), dark(oval(50, 27, 21, 17)), fur(oval(50, 61, 38, 35)), line("M50 26v70"), both(dark(oval(33, 49, 7) + oval(33, 74, 7)), pale(oval(41, 19, 6)))),
  animal(msg("Mouse"), both(fur(oval(23, 28, 21)), pale(oval(23, 28, 10))), fur("M22 56c0-34 56-34 56 0Q74 76 50 92 26 76 22 56z"), eyes(39, 58), nose(88, 7), both(line("M36 78 14 76M39 84 20 92"))),
  animal(msg("Dinosaur"), gold("M14 58l2-18 12 6 6-16 12 10 10-12 6 20z"), fur("M2 52q10 10 20 0 18-16 38-6V22C60-2 98 0 97 20q-1 10-17 10 4 34-8 46v18H58V82H42v12H28V78Q8 74 2 52z"), eye(77, 16)),
  animal(msg("Octopus"), both(limb("M30 54Q20 76 7 64M38 60q-2 32-20 26M46 62q2 24-5 30")), fur("M20 42c0-50 60-50 60 0q0 24-30 24T20 42z"), eyes(38, 38), smile(50, 7)),
  animal(msg("Monkey"), both(fur(oval(14, 50, 12))), fur(oval(50, 50, 34, 38)), pale("M50 36c16-20 36 6 18 22q14 28-18 28T32 58c-18-16 2-42 18-22z"), eyes(39, 45), nose(59, 4), smile(68, 11)),
  animal(msg("Koala"), both(fur(frill(20, 32, 15, 7))), fur(oval(50, 59, 35, 31)), dark(oval(50, 62, 9, 14)), eyes(31, 55)),
  animal(msg("Butterfly"), both(line("M48 28Q46 12 38 7"), fur("M48 54C10 44 6 90 24 90q18 0 24-24z"), fur("M48 42C26-2-4 12 4 38q6 22 44 18z"), pale(oval(22, 35, 8))), gold(oval(50, 54, 7, 28))),
  animal(msg("Duck"), gold("M24 24Q4 24 3 34q10 8 24 4z"), fur("M28 48C8 30 24 6 42 8s24 24 12 40q26 8 42-8c4 66-88 64-80 26q2-12 12-18z"), eye(37, 26), line("M42 64q16 18 34-2")),
  animal(msg("Hen"), line("M42 82v14h-9M58 82v14h-9"), fur(frill(32, 18, 10, 5)), gold("M18 28 2 37l17 7z"), fur("M16 38c0-26 34-26 34 0q8 14 20 2l4-22 10 8 12-2C104 102 8 100 16 38z"), eye(30, 34), pale("M40 58q18 26 36-2z")),
  animal(msg("Dog"), fur("M24 38c0-36 52-36 52 0l2 30c0 30-56 30-56 0z"), both(fur("M34 14C6 8-4 56 8 66q18 4 26-52z")), pale(oval(50, 71, 19, 16)), eyes(39, 44), nose(64, 8), both(line("M50 68q-2 12-10 8"))),
  animal(msg("Snake"), line("M82 22h10l5-5M92 22l5 5"), fur("M3 70q14 8 40 6h22c10 0 10-12 0-12H36C2 64 4 22 36 22h8C50-2 86 4 84 22 82 40 54 42 46 36H36c-10 0-10 12 0 12h30c38 0 38 46 0 46H40Q10 92 3 70z"), eye(66, 19)),
  animal(msg("Bat"), both(fur("M40 42Q22 38 12 20-2 44 4 70q10-12 16 2 10-10 20 4z")), fur("M32 14 44 28h12l12-14 2 36Q68 84 50 84T30 50z"), eyes(42, 46), pale("M42 58h16l-3 9-5-7-5 7z")),
  animal(msg("Hedgehog"), line("M30 80v12M62 80v12"), fur("M10 82 2 66l10-4-8-16 14-1-2-17 15 5 5-18 12 12 13-13 4 17 16-4-3 17-8 38z"), pale("M54 82q-6-36 20-36 8 14 22 22-8 14-42 14z"), eye(72, 62), dark(oval(94, 67, 5.5))),
  animal(msg("Starfish"), fur("M50 3q8 8 14 30 24 0 33 6-4 10-24 22 8 24 6 33-12 0-29-16-17 16-29 16-2-9 6-33Q7 49 3 39q9-6 33-6Q42 11 50 3z"), eyes(41, 48), smile(59, 7)),
  animal(msg("Flamingo"), line("M56 66v31h-9M62 68l16 10-20 8"), fur("M36 44q22-20 42-4l16 16C60 84 18 70 24 44l10-22-12 2C12 0 56-4 48 22z"), gold("M22 12Q4 18 10 36l14-12z"), dark(oval(33, 13, 3.5))),
  animal(msg("Bee"), pale(oval(40, 24, 13, 19)), pale(oval(62, 26, 13, 17)), dark("M84 54l15 8-15 8z"), fur(oval(46, 62, 41, 28)), dark("M38 35h12v55H38zM62 37l11 5v40l-11 5z"), eye(21, 57), line("M20 40Q16 26 7 26")),
  animal(msg("Shark"), fur("M36 38Q44 12 62 8l-2 34z"), fur("M2 52Q40 20 78 48L97 26 92 54l5 26-20-18Q66 72 56 74l4 16-20-14Q14 74 2 52z"), pale("M10 60h28q-2 12-16 10z"), eye(26, 48), line("M48 48v12M56 48v12")),
  animal(msg("Rhino"), fur("M16 36Q2 18 10 8q16 2 20 22z"), pale("M70 52Q86 38 86 8q18 26 6 56zM52 42l10-18 6 26z"), fur("M4 56C4 20 40 20 56 42q44 6 40 30T40 88Q4 84 4 56z"), eye(38, 52), line("M92 76H68")),
  animal(msg("Caterpillar"), line("M70 22 64 6M84 22l6-16M14 84v10M34 80v14M56 84v10"), fur(oval(15, 73, 13)), fur(oval(34, 66, 15)), fur(oval(56, 70, 16)), fur(oval(70, 58, 14)), fur(oval(77, 36, 20)), eye(71, 33), eye(86, 33), line("M72 44q6 5 12 0")),
  animal(msg("Sheep"), line("M36 80v16M64 80v16"), fur(frill(50, 45, 35, 10)), both(pale("M36 36Q14 32 8 48q16 6 28-2z")), pale("M32 40q18-20 36 0 0 36-18 36T32 40z"), eyes(42, 48), nose(64, 4.5)),
  animal(msg("Deer"), both(limb("M40 38Q22 26 22 7M28 26 8 20M34 30l6-20"), fur("M32 58Q10 60 6 42q18-4 28 6z")), fur("M28 52c0-26 44-26 44 0Q68 96 50 96T28 52z"), eyes(40, 59), nose(85, 8)),
  animal(msg("Jellyfish"), both(limb("M24 52q-10 12 0 20t-4 20M42 52q-8 12 0 22t-2 19")), fur("M8 52C4-10 96-10 92 52q-10 10-21 2-10 10-21 0-11 10-21 0Q18 62 8 52z"), eyes(36, 31), smile(39, 6)),
  animal(msg("Cow"), both(gold("M32 26Q12 22 16 3q8 12 24 12z"), fur("M26 48Q4 52 2 34q16-6 26 0z")), fur("M24 40c0-34 52-34 52 0v30H24z"), dark("M54 15q22 4 22 25-22 0-22-25z"), pale(oval(50, 76, 33, 20)), both(dark(oval(38, 74, 4))), eyes(38, 46)),
  animal(msg("Bear"), both(fur(oval(21, 22, 15))), fur(oval(50, 56, 41, 38)), pale(oval(50, 70, 18, 15)), eyes(34, 48), nose(65, 7), line("M50 68v10")),
];
