// The class and dates of History, Statistics and the report. They live in the address, so a reload keeps them.

import { $, $$ } from "./dom.js";

const form = $("#filters");
const NAMES = ["class", "from", "to"];

/** The filters that are set, and any `more` parameters, as a query string. */
export function query(more = {}) {
  const chosen = [...new FormData(form), ...Object.entries(more)];
  return new URLSearchParams(chosen.filter(([, value]) => value)).toString();
}

export const chosen = (name) => form.elements[name].value;

export function onFiltersChanged(listener) {
  const changed = () => {
    if (!form.checkValidity()) return; // a year is still being typed
    const address = new URL(location);
    NAMES.forEach((name) => (chosen(name) ? address.searchParams.set(name, chosen(name)) : address.searchParams.delete(name)));
    history.replaceState(null, "", address);
    listener();
  };
  form.onchange = changed;
  form.onsubmit = (event) => event.preventDefault();
  for (const button of $$("[data-days]", form)) {
    button.onclick = () => {
      const days = Number(button.dataset.days);
      form.elements.from.value = days ? daysAgo(days - 1) : "";
      form.elements.to.value = days ? daysAgo(0) : "";
      changed();
    };
  }
}

function daysAgo(days) {
  const day = new Date();
  day.setDate(day.getDate() - days);
  return [day.getFullYear(), day.getMonth() + 1, day.getDate()].map((part) => String(part).padStart(2, "0")).join("-");
}

const given = new URLSearchParams(location.search);
NAMES.forEach((name) => (form.elements[name].value = given.get(name) ?? ""));
