// Builds elements. Strings become text nodes, so nothing that a user typed is ever read as markup.

/** @typedef {Node | string | number | null | undefined | false | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {{[name: string]: unknown} & {[handler: `on${string}`]: ((event: any) => unknown) | null | false | undefined}} Attributes */

/**
 * An element that the template is known to have. Name its type where it matters: `$("#name", document, HTMLInputElement)`,
 * or assign it to a variable that has one.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @param {new () => T} [_type]
 * @returns {T}
 */
export const $ = (selector, within = document, _type = undefined) => /** @type {T} */ (within.querySelector(selector));

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
export const $$ = (selector, within = document) => /** @type {T[]} */ ([...within.querySelectorAll(selector)]);

/**
 * @template {string} Spec
 * @typedef {Spec extends `${infer Tag}.${string}` ? ElementFor<Tag>
 *   : Spec extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Spec] : HTMLElement} ElementFor
 */

/**
 * `el("button.primary", { onclick, disabled: false, style: { "--x": 2 } }, "Go")`. The attributes are optional.
 * Attributes and children that are null, undefined or false are left out, and children may be nested lists.
 * @template {string} Spec
 * @param {Spec} spec
 * @param {...(Attributes | Child)} rest
 */
export const el = (spec, ...rest) =>
  /** @type {ElementFor<Spec>} */ (build((tag) => document.createElement(tag || "div"), spec, rest));

/**
 * @param {string} spec
 * @param {...(Attributes | Child)} rest
 */
export const svg = (spec, ...rest) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), spec, rest);

/**
 * Replaces an element's children, given as for `el`.
 * @template {Element} T
 * @param {T} element
 * @param {Children} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {any[]} */ (children).flat(Infinity).filter(isPresent));
  return element;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills the element with `draw(data)`, unless it already shows that data. So `draw` must depend on nothing else.
 * @template Data
 * @param {Element} element
 * @param {Data} data anything that JSON can hold
 * @param {(data: Data) => Child} draw
 * @returns {boolean} whether it was drawn
 */
export function redraw(element, data, draw) {
  const written = JSON.stringify([data]);
  if (drawnFrom.get(element) === written) return false;
  drawnFrom.set(element, written);
  fill(element, draw(data));
  return true;
}

/** @param {unknown} value */
const isPresent = (value) => value !== null && value !== undefined && value !== false;

/**
 * @template {HTMLElement | SVGElement} T
 * @param {(tag: string) => T} create
 * @param {string} spec
 * @param {any[]} rest
 */
function build(create, spec, rest) {
  const [tag, ...classes] = spec.split(".");
  const element = create(tag);
  /** @type {Record<string, any>} */
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes).filter(([, value]) => isPresent(value))) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    // The content security policy forbids the style attribute, but not this.
    else if (name === "style") for (const property in value) element.style.setProperty(property, value[property]);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  return fill(element, rest);
}
