// The switches that each browser remembers for itself.

import { remembered } from "../remembered.js";
import { layout, refresh } from "./table.js";

export const chances = remembered("chances", false);
// Ten tablets beeping at once is for the teacher to choose.
export const sounds = remembered("sounds", layout !== "device");
export const caller = remembered("speaks", false);

/** @param {{value: boolean}} setting */
export function toggle(setting) {
  setting.value = !setting.value;
  refresh();
}
