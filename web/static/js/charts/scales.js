// How figures are written, and where an axis ends.

import { msg, number } from "../messages.js";

/** @type {(share: number, digits?: number) => string} */
export const percent = (share, digits = 1) =>
  number(share, { style: "percent", minimumFractionDigits: digits, maximumFractionDigits: digits });

/** @param {number | null | undefined} share */
export function shareInTable(share) {
  if (share === null || share === undefined) return "–";
  return share > 0 && share < 0.001 ? msg("under {share}", { share: percent(0.001) }) : percent(share);
}

/** The top of an axis of shares: round, so that it seldom moves. @param {number[]} shares */
export const ceiling = (shares) =>
  [0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8].find((top) => shares.every((share) => share <= top)) ?? 1;

/** The marks of an axis on which each step is ten times the last. @param {number} least @param {number} most */
export function decades(least, most) {
  const marks = [10 ** Math.floor(Math.log10(least))];
  while (marks.length < 2 || marks[marks.length - 1] < most) marks.push(10 * marks[marks.length - 1]);
  return marks;
}
