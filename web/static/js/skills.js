import { msg } from "./messages.js";

/** @type {Record<string, string>} */
export const SKILL_NAMES = {
  addition: msg("Addition"),
  subtraction: msg("Subtraction"),
  multiplication: msg("Multiplication"),
  "times tables": msg("Times tables"),
  "place value": msg("Place value"),
  decimals: msg("Decimals"),
  comparing: msg("Comparing"),
  matching: msg("Matching"),
  probability: msg("Probability"),
};
