// A page of sheets: the Print button, and the options that the sheet is for.

import { $, $$, fill } from "../dom.js";
import { fit } from "../fit.js";
import { msg } from "../messages.js";
import { optionRow } from "../set-up/controls.js";

const TYPING_MS = 300;

const { declared = "[]", chosen = "{}" } = $("#options")?.dataset ?? {};
const options = JSON.parse(chosen);
let drawn = Promise.resolve(true);
let timer = 0;

function fitSheets() {
  for (const sheet of $$(".sheet")) fit(sheet);
}

/** Draws the sheet again for the options, or says why they make no game. */
async function drawSheet() {
  const address = `${location.pathname}?${new URLSearchParams({ options: JSON.stringify(options) })}`;
  /** @type {{error?: string, field?: string}} */
  let refusal = {};
  try {
    const response = await fetch(address, { headers: { Accept: "application/json" } });
    if (response.ok) {
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      fill($("#paper"), ...$("#paper", page).children);
      fitSheets();
      history.replaceState(null, "", address);
    } else refusal = await response.json();
  } catch {
    refusal = { error: msg("Dice Companion is not answering. Check that it is still running.") };
  }
  fill($("#refusal"), refusal.error);
  for (const control of $$("[data-field]")) control.ariaInvalid = String(control.dataset.field === refusal.field);
  return !refusal.error;
}

function catchUp() {
  if (timer) drawn = drawn.then(drawSheet);
  clearTimeout(timer);
  timer = 0;
  return drawn;
}

for (const option of /** @type {Api.OptionEntry[]} */ (JSON.parse(declared))) {
  const value = options[option.name];
  const row = optionRow(option, Array.isArray(value) ? "" : value, (typed) => {
    options[option.name] = String(typed).trim() ? typed : undefined;
    clearTimeout(timer);
    timer = setTimeout(catchUp, TYPING_MS);
  });
  $("#options").append(row);
}
$("main form")?.addEventListener("submit", (event) => event.preventDefault());
$("#print").onclick = async () => (await catchUp()) && print();
document.fonts.ready.then(fitSheets);
