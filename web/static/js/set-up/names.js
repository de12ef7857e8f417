// The box of names: what is typed, pasted or opened from a file, and what the server makes of it.

import { ApiError, post } from "../api.js";
import { $, el, fill } from "../dom.js";
import { draft } from "./draft.js";
import { checkGrid } from "./grid.js";

const MOST_NOTES = 3;

let box, onEdit, onNames;
let pasted = false;
let reading = Promise.resolve();

/** `edited` is called as the text changes, and `named` with the names once it has been read. */
export function setUpNames(names, edited, named) {
  [onEdit, onNames] = [edited, named];
  box = draft.box ??= settled(names);
  $("#names").oninput = ({ target, inputType }) => {
    pasted = ["insertFromPaste", "insertFromDrop"].includes(inputType);
    Object.assign(box, { text: target.value, unread: true });
    onEdit();
  };
  $("#choose-file").onclick = () => $("#file").click();
  $("#file").onchange = async ({ target }) => {
    const [file] = target.files;
    if (file) await openFile(file).catch((error) => fill($("#reading"), el("p.error", { role: "alert" }, error.message)));
    target.value = "";
  };
  draw();
}

export const hasText = () => box.text.trim() !== "";

export function setNames(names) {
  Object.assign(box, settled(names));
  draw();
}

/** Resolves once the latest text has been read. */
export const namesRead = () => (reading = reading.catch(() => {}).then(read));

/** Names that were understood once stay as they are, whatever is typed around them. */
const settled = (names) => ({ text: names.join("\n"), known: names, unread: false, found: null });

async function read() {
  while (box.unread) {
    const { text, known } = box;
    const found = await post("/api/names/read", { text, known });
    if (text !== box.text) continue;
    Object.assign(box, { found, unread: false });
    drawReading();
    onNames(found.names);
    if (pasted && isGuess(found)) review(async () => ({ text }));
    pasted = false;
  }
}

const isGuess = ({ ambiguous, skipped, grid }) =>
  ambiguous || skipped.length > 0 || (grid.length > 1 && grid.some((row) => row.length > 1));

async function review(open, known = box.known) {
  const names = await checkGrid(open, known);
  if (!names) return;
  setNames(names);
  onNames(names);
  onEdit();
}

function openFile(file) {
  return review(async (sheet) => {
    const response = await fetch(`/api/names/file?${new URLSearchParams(sheet && { sheet })}`, { method: "POST", body: file }).catch(() => {
      throw new ApiError("The file could not be read. Copy the names and paste them.", 0);
    });
    const contents = await response.json();
    if (!response.ok) throw new ApiError(contents.error, response.status);
    return contents;
  }, []);
}

function draw() {
  $("#names").value = box.text;
  drawReading();
}

function drawReading() {
  const { found, text } = box;
  if (!found) return fill($("#reading"));
  const lines = [...found.ignored.map(({ text, why }) => ["Left out “", el("bdi", text), `”: ${why}.`]), ...found.notes];
  const onclick = () => review(async () => ({ text }));
  fill(
    $("#reading"),
    [...lines.slice(0, MOST_NOTES), lines.length > MOST_NOTES && "…"].map((line) => line && el("p", line)),
    isGuess(found) && el("button.small", { type: "button", class: found.ambiguous && "primary", onclick }, "Check the list"),
  );
}
