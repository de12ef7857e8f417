import { del } from "../api.js";
import { confirmed } from "../confirm.js";
import { msg } from "../messages.js";

/**
 * Confirms a deletion, which also takes any damaged files that were set aside, since they may hold the same names.
 * @type {(question: string, detail: string, damagedFiles: number, action?: string) => Promise<boolean>}
 */
export function mayDelete(question, detail, damagedFiles, action = msg("Delete")) {
  const damaged = damagedFiles > 0 && msg("The damaged files that were set aside are deleted too.");
  return confirmed(question, [detail, damaged, msg("This cannot be undone.")].filter(Boolean).join(" "), action);
}

/**
 * Asks first. Resolves to whether the child was deleted.
 * @param {{id: string, name: string}} child
 * @param {number} damagedFiles
 */
export async function deleteChild({ id, name }, damagedFiles) {
  const detail = msg("Their name and all their answers are deleted. In saved games they become “Someone”.");
  if (!(await mayDelete(msg("Delete {name}?", { name }), detail, damagedFiles))) return false;
  await del(`/api/children/${id}`);
  return true;
}
