// A sentence that shows for a few seconds, such as why something was refused.

import { $ } from "../dom.js";

const SHOWN_MS = 5000;
let timer;

export function toast(sentence) {
  // An open dialog lies above the whole page, so it has a place of its own for the sentence.
  const place = $("#dialog[open] .error") ?? $("#toast");
  place.textContent = sentence;
  clearTimeout(timer);
  timer = setTimeout(clearToast, SHOWN_MS);
}

export function clearToast() {
  $("#toast").textContent = "";
}
