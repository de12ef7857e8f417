// The dialog that shows a class list as a grid, with the guessed rows and columns ticked for the teacher to change.

import { post } from "../api.js";
import { $, $$, count, el, fill } from "../dom.js";

const dialog = $("#list");

/** Resolves to the names, or to null if it is cancelled. `open(sheet)` gives the `text`, and a workbook's `sheets`. */
export async function checkGrid(open, known) {
  let text, found;
  let asked = 0;

  async function load(chosen) {
    const { sheet, sheets = [], ...contents } = await open(chosen);
    found = await post("/api/names/read", { text: contents.text, known });
    text = contents.text;
    fill($("#sheet"), sheets.map((name) => new Option(name, name, false, name === sheet)));
    $("#sheet").hidden = sheets.length < 2;
    fill($("#doubts"), found.doubts.slice(0, 4).map((doubt) => el("p", doubt.text)));
    drawGrid(found);
    drawNames(found);
  }

  async function ticked() {
    const mine = ++asked;
    const numbers = (selector) => $$(selector, dialog).map((box) => Number(box.value));
    const ticks = { columns: numbers("thead :checked"), skipped: numbers("tbody input:not(:checked)") };
    const layout = $("#layout :checked").value;
    const answer = await post("/api/names/read", { text, known, layout, ...ticks });
    if (mine === asked) drawNames((found = answer));
  }

  await load();
  dialog.onchange = ({ target }) => {
    $("#use-names").disabled = true;
    (target.id === "sheet" ? load(target.value) : ticked()).catch((error) => fill($("#list-problem"), error.message));
  };
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((closed) => (dialog.onclose = closed));
  return dialog.returnValue === "use" ? found.names : null;
}

function drawGrid({ grid, columns, skipped, layout, doubts }) {
  const across = Array.from({ length: Math.max(0, ...grid.map((row) => row.length)) }, (_, column) => column);
  const tick = (what, value, checked) =>
    el("label", el("input", { type: "checkbox", value, checked, "aria-label": `${what} ${value + 1}` }));
  const row = (cells, at) =>
    el(
      "tr",
      { class: doubts.some((doubt) => doubt.row === at) && "doubted" },
      el("th", { scope: "row" }, tick("Row", at, !skipped.includes(at))),
      across.map((column) => el("td", { dir: "auto" }, cells[column])),
    );
  const headings = across.map((column) => el("th", { scope: "col" }, tick("Column", column, columns.includes(column))));
  fill($("#grid"), el("table", el("thead", el("tr", el("td"), headings)), el("tbody", grid.map(row))));
  $(`#layout [value=${layout}]`).checked = true;
}

function drawNames({ names, columns, skipped }) {
  $$("#grid tbody tr").forEach((row, at) =>
    $$("td", row).forEach((cell, column) => cell.classList.toggle("used", columns.includes(column) && !skipped.includes(at))),
  );
  $("#layout").hidden = columns.length < 2;
  fill($("#found"), names.map((name) => el("li", el("bdi", name))));
  fill($("#list-problem"));
  $("#use-names").textContent = `Use ${count(names.length, "name")}`;
  $("#use-names").disabled = !names.length;
}
