// The pages' side of the catalogue. The server puts the page's translations in the page; English needs none.

/** @typedef {Record<string, string | number>} Args */
/** @type {{forms: Record<string, string[]>, form_for: number[]}} */
const catalogue = JSON.parse(globalThis.document?.getElementById("catalogue")?.textContent ?? '{"forms": {}}');

/** The page's language, for `Intl` and for speech. */
export const language = globalThis.document?.documentElement.lang || "en";
const locale = language === "en" ? "en-GB" : language; // the product's English has no comma before "and"

/**
 * `msg("Score {points}", { points })`. Pass a literal, so that it reaches the catalogue. `{most:,}` groups digits.
 * @param {string} english
 * @param {Args} [args]
 */
export const msg = (english, args) => msgParts(english, args).join("");

/**
 * The same as children for `el`, so that an argument can be an element.
 * @template T
 * @param {string} english
 * @param {Record<string, T | string | number>} [args]
 */
export const msgParts = (english, args) => filled(catalogue.forms[english]?.[0] ?? english, args);

/**
 * `plural("{count} die", "{count} dice", 3)`.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Args} [args]
 */
export function plural(one, many, count, args) {
  const size = Math.abs(count);
  const translated = catalogue.forms[one]?.[catalogue.form_for[size < 100 ? size : 100 + (size % 100)]];
  return filled(translated ?? (size === 1 ? one : many), { count, ...args }).join("");
}

/**
 * Such as "Ada, Bo and Cy".
 * @param {(string | number)[]} items
 * @param {"and" | "or"} [last]
 */
export const listed = (items, last = "and") =>
  new Intl.ListFormat(locale, { type: last === "or" ? "disjunction" : "conjunction" }).format(items.map(String));

/**
 * With this language's decimal mark and grouping.
 * @param {number} value
 * @param {Intl.NumberFormatOptions} [options]
 */
export const number = (value, options) => value.toLocaleString(locale, options);

/**
 * Digits and signs alone, such as "4 × 0.5 = 2", with this language's ×, ÷ and decimal mark.
 * @param {string} written
 */
export const maths = (written) =>
  written.replaceAll(".", number(0.5)[1]).replaceAll("×", msg("×")).replaceAll("÷", msg("÷"));

/**
 * @template T
 * @param {string} template
 * @param {Record<string, T | string | number>} [args]
 * @returns {(T | string)[]}
 */
function filled(template, args = {}) {
  return template.split(/\{(\w+(?::,)?)\}/).map((part, index) => {
    if (index % 2 === 0) return part;
    const [name, grouped] = part.split(":");
    const value = args[name];
    return typeof value === "number" ? number(value, { useGrouping: Boolean(grouped) }) : value;
  });
}
