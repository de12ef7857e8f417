import { msg } from "./messages.js";

/** @type {Record<Api.Level, string>} */
export const LEVEL_NAMES = { support: msg("Support"), core: msg("Core"), stretch: msg("Stretch") };
