// The dialog that shows a class list as a grid, with the guessed rows and columns ticked for the teacher to change.

import { post } from "../api.js";
import { answerTo } from "../confirm.js";
import { el, fill, redraw } from "../dom.js";
import { redrawControls } from "../focus.js";
import { msg, plural } from "../messages.js";

/** @typedef {(sheet?: string) => Promise<Partial<Api.FileContents> & {text: string}>} Opener */
/** @typedef {Pick<Api.ClassList, "columns" | "skipped" | "layout" | "turned">} Ticks */

const MOST_DOUBTS = 4;

/**
 * Resolves to the names, or to null if it is cancelled.
 * @param {Opener} open
 * @param {string[]} known
 */
export async function checkGrid(open, known) {
  let contents = await open();
  /** @type {Api.ClassList} */
  let guess = await post("/api/names/read", { text: contents.text, known });
  let found = guess;
  let latest = 0;
  /** @type {boolean | undefined} */
  let turned; // guessed afresh for each choice of rows and columns, until the teacher chooses

  /** @param {() => Promise<() => void>} ask resolves to what to do with the reply, if no newer one is awaited */
  async function update(ask) {
    const mine = ++latest;
    use.disabled = true;
    try {
      const apply = await ask();
      if (mine !== latest) return;
      apply();
      draw();
    } catch (error) {
      if (mine === latest) fill(problem, /** @type {Error} */ (error).message);
    }
  }

  /** @param {string} sheet */
  const openSheet = (sheet) =>
    update(async () => {
      const opened = await open(sheet);
      const read = await post("/api/names/read", { text: opened.text, known });
      return () => ([contents, guess, found, turned] = [opened, read, read, undefined]);
    });

  /** @param {Partial<Ticks>} ticks */
  function tick(ticks) {
    found = { ...found, ...ticks };
    turned = ticks.turned ?? turned;
    draw();
    const { columns, skipped, layout } = found;
    update(async () => {
      const read = await post("/api/names/read", { text: contents.text, known, columns, skipped, layout, turned });
      return () => (found = read);
    });
  }

  function draw() {
    const { names, columns, skipped, layout } = found;
    const asked = [...(contents.notes ?? []), ...guess.doubts.slice(0, MOST_DOUBTS).map(({ text }) => text)];
    redraw(doubts, asked, () => asked.map((text) => el("p", text)));
    redrawControls(grid, { ...guess, columns, skipped }, (list) => table(list, tick));
    redrawControls(layouts, [layout, columns.length > 1, found.can_turn, found.turned], () => [
      columns.length > 1 && layoutChoices(layout, tick),
      found.can_turn && turnChoice(found.turned, tick),
    ]);
    redraw(chips, names, () => names.map((name) => el("li", el("bdi", name))));
    fill(problem);
    fill(use, plural("Use {count} name", "Use {count} names", names.length)).disabled = !names.length;
  }

  const heading = msg("Are these the names?");
  const sheets = (contents.sheets ?? []).map((name) => new Option(name, name, false, name === contents.sheet));
  const doubts = el(".notice");
  const grid = el(".list-grid", { tabindex: 0, role: "group", "aria-label": msg("The list") });
  const chips = el("ol.found", { tabindex: 0, "aria-label": msg("Names found") });
  const problem = el("p.error", { role: "alert" });
  const layouts = el(".layouts.row");
  const use = el("button.primary", { value: "use", autofocus: true });
  const dialog = el(
    "dialog.list",
    { "aria-label": heading },
    el(
      "header",
      el("h2", heading),
      sheets.length > 1 &&
        el("select", { "aria-label": msg("Sheet"), onchange: ({ target }) => openSheet(target.value) }, sheets),
    ),
    el("p.hint", msg("Tick the columns that hold names, and the rows that are children.")),
    [doubts, grid, chips, problem],
    el("form", { method: "dialog" }, el("footer", layouts, use, el("button", msg("Cancel")))),
  );
  draw();
  return (await answerTo(dialog)) === "use" ? found.names : null;
}

/** @type {(list: Api.ClassList, tick: (ticks: Partial<Ticks>) => void) => HTMLElement} */
function table({ grid, columns, skipped, doubts, ignored }, tick) {
  const across = Array.from({ length: Math.max(0, ...grid.map((row) => row.length)) }, (_, column) => column);
  /** @type {(list: number[], item: number) => number[]} */
  const toggled = (list, item) =>
    list.includes(item) ? list.filter((other) => other !== item) : [...list, item].sort((a, b) => a - b);
  /** @type {(label: string, checked: boolean, onchange: () => void) => HTMLElement} */
  const box = (label, checked, onchange) =>
    el("label", el("input", { type: "checkbox", checked, onchange, "aria-label": label, "data-key": label }));
  const headings = across.map((at) => {
    const onchange = () => tick({ columns: toggled(columns, at) });
    return el("th", { scope: "col" }, box(msg("Column {number}", { number: at + 1 }), columns.includes(at), onchange));
  });
  const rows = grid.map((cells, at) => {
    const used = !skipped.includes(at);
    const onchange = () => tick({ skipped: toggled(skipped, at) });
    return el(
      "tr",
      { class: doubts.some((doubt) => doubt.row === at) && "doubted" },
      el("th", { scope: "row" }, box(msg("Row {number}", { number: at + 1 }), used, onchange)),
      across.map((column) =>
        el("td", { dir: "auto", class: used && columns.includes(column) && "used" }, cells[column]),
      ),
      ignored.length > 0 && el("td.hint", !used && ignored.find(({ row }) => row === at)?.why),
    );
  });
  return el("table", el("thead", el("tr", el("td"), headings, ignored.length > 0 && el("td"))), el("tbody", rows));
}

/** @type {(checked: boolean, tick: (ticks: Partial<Ticks>) => void) => HTMLElement} */
function turnChoice(checked, tick) {
  const box = el("input", {
    type: "checkbox",
    "data-key": "turned",
    checked,
    onchange: () => tick({ turned: !checked }),
  });
  return el("label.check", box, msg("Turn “Moss, Ada” into “Ada Moss”"));
}

/** @type {(chosen: string, tick: (ticks: Partial<Ticks>) => void) => HTMLElement[]} */
function layoutChoices(chosen, tick) {
  /** @type {[Ticks["layout"], string][]} */
  const layouts = [
    ["rows", msg("A child in each row")],
    ["cells", msg("A child in each cell")],
  ];
  return layouts.map(([layout, label]) => {
    const radio = { type: "radio", name: "layout", "data-key": layout, checked: layout === chosen };
    return el("label.check", el("input", { ...radio, onchange: () => tick({ layout }) }), label);
  });
}
