// The box of names: what is typed, pasted or opened from a file, and what the server makes of it.
// It needs css/names.css.

import { ApiError, post } from "../api.js";
import { el, fill } from "../dom.js";
import { msg, msgParts } from "../messages.js";
import { checkGrid } from "./grid.js";

const MOST_NOTES = 3;

/**
 * @typedef {object} Box plain data, so that a draft can keep it
 * @property {string} text
 * @property {string[]} known names that were understood once stay as they are, whatever is typed around them
 * @property {boolean} unread
 * @property {Api.ClassList | null} found
 */

/** @type {(names: string[]) => Box} */
export const boxOf = (names) => ({ text: names.join("\n"), known: names, unread: false, found: null });

/**
 * @param {Box} box
 * @param {() => void} edited is called as the text changes
 * @param {(names: string[]) => void} named is called once it has been read
 */
export function namesBox(box, edited, named) {
  let pasted = false;
  let reading = Promise.resolve();

  /** @param {string[]} names */
  function set(names) {
    Object.assign(box, boxOf(names));
    input.value = box.text;
    drawNotes();
  }

  async function read() {
    while (box.unread) {
      const { text, known } = box;
      /** @type {Api.ClassList} */
      const found = await post("/api/names/read", { text, known });
      if (text !== box.text) continue;
      Object.assign(box, { found, unread: false });
      drawNotes();
      named(found.names);
      const check = pasted && isGuess(found);
      pasted = false;
      if (check) await review(async () => ({ text }), known);
    }
  }

  /** @type {(open: import("./grid.js").Opener, known: string[]) => Promise<void>} */
  async function review(open, known) {
    try {
      const names = await checkGrid(open, known);
      if (!names) return;
      set(names);
      named(names);
      edited();
    } catch (error) {
      fill(notes, el("p.error", { role: "alert" }, /** @type {Error} */ (error).message));
    }
  }

  function drawNotes() {
    const { found, text, known } = box;
    if (!found) return fill(notes);
    const ignored = found.ignored.map(({ text, why }) =>
      msgParts("Left out “{text}”: {why}.", { text: el("bdi", text), why }),
    );
    const lines = [...ignored, ...found.notes];
    const onclick = () => review(async () => ({ text }), known);
    fill(
      notes,
      lines.slice(0, MOST_NOTES).map((line) => el("p", line)),
      lines.length > MOST_NOTES && el("p", "…"),
      isGuess(found) &&
        el("button.small", { type: "button", class: found.ambiguous && "primary", onclick }, msg("Check the list")),
    );
  }

  const input = el("textarea", {
    id: "names",
    rows: 3,
    dir: "auto",
    spellcheck: "false",
    placeholder: "Ada, Bo, Cy",
    oninput: ({ inputType }) => {
      pasted = ["insertFromPaste", "insertFromDrop"].includes(inputType);
      Object.assign(box, { text: input.value, unread: true });
      edited();
    },
  });
  const file = el("input", {
    type: "file",
    id: "file",
    accept: ".csv,.tsv,.txt,.xlsx",
    hidden: true,
    onchange: async () => {
      const chosen = file.files?.[0];
      if (chosen) await review((sheet) => contentsOf(chosen, sheet), []);
      file.value = "";
    },
  });
  const notes = el(".reading");
  const choose = el("button.small", { type: "button", onclick: () => file.click() }, msg("Choose a file"));
  const label = el("label", { for: input.id }, msg("Type or paste names"));
  input.value = box.text;
  drawNotes();
  return {
    element: el(".names-box.field", el(".row", label, choose, file), input, notes),
    input,
    set,
    /** Resolves once the latest text has been read, and any guess has been checked. */
    read() {
      reading = reading.catch(() => {}).then(read);
      return reading;
    },
  };
}

/** @param {Api.ClassList} found */
const isGuess = ({ ambiguous, turned, skipped, grid }) =>
  ambiguous || turned || skipped.length > 0 || (grid.length > 1 && grid.some((row) => row.length > 1));

/** @type {(file: File, sheet?: string) => ReturnType<import("./grid.js").Opener>} */
async function contentsOf(file, sheet) {
  const address = `/api/names/file?${new URLSearchParams(sheet ? { sheet } : {})}`;
  const response = await fetch(address, { method: "POST", body: file }).catch(() => {
    throw new ApiError(msg("The file could not be read. Copy the names and paste them."), 0);
  });
  const contents = await response.json();
  if (!response.ok) throw new ApiError(contents.error, response.status);
  return contents;
}
