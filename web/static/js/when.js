// Dates, in the page's language.

import { language } from "./messages.js";

// The browser's own region, such as en-US, decides the order of day and month where it is of the same language.
const locale = globalThis.navigator?.languages?.find((each) => each.split("-")[0] === language) ?? language;

/** @param {string} time in ISO 8601 */
export const when = (time) => new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {string} date such as 2026-09-30
 * @param {Intl.DateTimeFormatOptions} [style]
 */
export const day = (date, style = { dateStyle: "medium" }) =>
  new Date(`${date}T12:00`).toLocaleDateString(locale, style);

/**
 * Such as 2026-09-30, on this computer's clock.
 * @param {number} days
 */
export function daysAgo(days, date = new Date()) {
  const then = new Date(date.getFullYear(), date.getMonth(), date.getDate() - days);
  return [then.getFullYear(), then.getMonth() + 1, then.getDate()]
    .map((part) => String(part).padStart(2, "0"))
    .join("-");
}
