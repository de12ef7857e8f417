// The class and the dates that every part of Results shares. They live in the address, so a reload keeps them.

import { $, $$, fill } from "../dom.js";
import { daysAgo } from "../when.js";

const given = new URLSearchParams(location.search);
export const filters = { class: given.get("class") ?? "", from: given.get("from") ?? "", to: given.get("to") ?? "" };

/**
 * The filters that are set, and any `more` parameters, as a query string.
 * @param {Record<string, string | number>} [more]
 */
export function query(more = {}) {
  const set = Object.entries({ ...filters, ...more }).filter(([, value]) => value);
  return new URLSearchParams(set.map(([name, value]) => [name, String(value)])).toString();
}

/**
 * Calls `load` now and whenever the filters change. Returns a function that calls it again.
 * @param {() => Promise<unknown>} load
 */
export function followFilters(load) {
  const form = $("#filters", document, HTMLFormElement);
  /** @type {HTMLInputElement[]} */
  const controls = $$("[name]", form);
  const reload = () => trying(load);

  function show() {
    for (const control of controls) {
      const value = filters[/** @type {keyof typeof filters} */ (control.name)];
      if (control.value !== value) control.value = value; // setting a date again would restart its typing
    }
    for (const link of /** @type {HTMLAnchorElement[]} */ ($$("a[data-filtered]"))) link.search = query();
    reload();
  }

  /** @param {Partial<typeof filters>} changed */
  function set(changed) {
    Object.assign(filters, changed);
    history.replaceState(null, "", `?${query()}`);
    show();
  }

  // A date is not valid while its year is still being typed.
  for (const control of controls)
    control.onchange = () => control.checkValidity() && set({ [control.name]: control.value });
  form.onsubmit = (event) => event.preventDefault();
  for (const button of $$("[data-days]", form)) {
    const days = Number(button.dataset.days);
    button.onclick = () => set(days ? { from: daysAgo(days - 1), to: daysAgo(0) } : { from: "", to: "" });
  }
  show();
  return reload;
}

/**
 * Shows why, if it is refused.
 * @param {() => Promise<unknown>} action
 */
export async function trying(action) {
  try {
    await action();
    fill($("#problem"));
  } catch (error) {
    fill($("#problem"), /** @type {Error} */ (error).message);
  }
}
