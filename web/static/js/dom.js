// Builds elements. Strings become text nodes, so nothing that a user typed is ever read as markup.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

/**
 * `el("button.primary", { onclick, disabled: false, style: { "--x": 2 } }, "Go")`. The attributes are optional.
 * Attributes and children that are null, undefined or false are left out, and children may be nested lists.
 */
export function el(spec, ...rest) {
  return build((tag) => document.createElement(tag || "div"), spec, rest);
}

export function svg(spec, ...rest) {
  return build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), spec, rest);
}

/** Replaces an element's children, given as for `el`. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

const isPresent = (value) => value !== null && value !== undefined && value !== false;

function build(create, spec, rest) {
  const [tag, ...classes] = spec.split(".");
  const element = create(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes).filter(([, value]) => isPresent(value))) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    // The content security policy forbids the style attribute, but not this.
    else if (name === "style") Object.entries(value).forEach((pair) => element.style.setProperty(...pair));
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  return fill(element, rest);
}
