// Saves a list of names as a class.

import { post } from "../api.js";
import { confirmed, submitted } from "../confirm.js";
import { el } from "../dom.js";
import { msg, plural } from "../messages.js";

/**
 * @param {string[]} names
 * @param {object} arrangement
 */
export async function saveAsClass(names, arrangement) {
  const input = el("input", { dir: "auto", required: true });
  const label = plural("Save this name as", "Save these {count} names as", names.length);
  let saved = null;
  await submitted(msg("Save the class"), el("label.field", label, input), msg("Save"), async () => {
    const body = { name: input.value.trim(), names, ...arrangement };
    const reply = await post("/api/classes", { ...body, replace: false }).catch(async (error) => {
      if (error.status !== 409) throw error;
      return (await confirmed(msg("Replace {name}?", body), "", msg("Replace"))) && post("/api/classes", body);
    });
    saved = reply && { ...reply, name: body.name };
    return Boolean(saved);
  });
  return saved;
}
