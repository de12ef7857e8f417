// A sentence that shows for a few seconds, such as why something was refused.

import { $ } from "../dom.js";

const SHOWN_MS = 5000;
let timer = 0;

/** @param {string} sentence */
export function toast(sentence) {
  // An open dialog lies above the whole page, so it has a place of its own for the sentence.
  const place = $("#dialog[open] .error") ?? $("#toast");
  place.textContent = sentence;
  clearTimeout(timer);
  timer = setTimeout(clearToast, SHOWN_MS);
}

/** @param {Error} error */
export const complain = (error) => toast(error.message);

export function clearToast() {
  $("#toast").textContent = "";
}
