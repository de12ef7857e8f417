// A page of sheets: the Print button, and the options that the sheet is for.

import { $, $$ } from "../dom.js";

const form = $("#options");

function valueOf(control) {
  if (control.type === "checkbox") return control.checked;
  return control.value.trim() || JSON.parse(control.dataset.empty);
}

/** Draws the sheet again for the options in the form, or says why they make no game. */
async function redraw() {
  const options = Object.fromEntries($$("#options [name]").map((control) => [control.name, valueOf(control)]));
  const address = `${location.pathname}?${new URLSearchParams({ options: JSON.stringify(options) })}`;
  let refusal = "";
  try {
    const response = await fetch(address, { headers: { Accept: "application/json" } });
    if (response.ok) {
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      $("#paper").replaceChildren(...page.querySelector("#paper").children);
      history.replaceState(null, "", address);
    } else refusal = (await response.json()).error;
  } catch {
    refusal = "Dice Companion is not answering. Is it still running?";
  }
  $("#refusal").textContent = refusal.replace(
    /^The option (\w+)/,
    (words, name) => `“${form.elements[name].labels[0].firstElementChild.textContent}”`,
  );
  return !refusal;
}

let drawn = Promise.resolve(true);
form?.addEventListener("change", () => (drawn = drawn.then(redraw)));
form?.addEventListener("submit", (event) => event.preventDefault());
$("#print").onclick = async () => (await drawn) && print();
