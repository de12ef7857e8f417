// Lets every group's table throw into the same experiment, and shows the groups how to join.

import { get, post } from "../api.js";
import { answerTo, submitted } from "../confirm.js";
import { el, fill } from "../dom.js";
import { msg } from "../messages.js";
import { exposure, letIn } from "../network.js";

const MAX_TABLES = 20;

/** @param {boolean} pooled @param {(pool: boolean) => Promise<unknown>} pool */
export async function askToPool(pooled, pool) {
  const { tables } = await get("/api/tables");
  if (!tables.length && !(await openTables())) return;
  if (!pooled) await pool(true);
  if ((await showCodes()) === "stop") await pool(false);
}

/** A table must have a game, which waits behind the experiment. */
function openTables() {
  const count = el("input", { type: "number", min: 1, max: MAX_TABLES, value: 6, required: true });
  const groups = () => Array.from({ length: count.valueAsNumber }, () => ["Player 1", "Player 2"]);
  return submitted(
    msg("Pool the room"),
    el("label.field", msg("How many groups have a device?"), count),
    msg("Open their tables"),
    () => post("/api/tables", { game: "martinetti", groups: groups() }),
  );
}

async function showCodes() {
  /** @type {[{tables: {name: string, code: string}[]}, Api.NetworkStatus]} */
  const [{ tables }, network] = await Promise.all([get("/api/tables"), get("/api/network")]);
  const address = el(".stack");
  /** @param {Api.NetworkStatus} state */
  function drawAddress({ lan, join: [first] }) {
    const onclick = () => letIn(true).then(drawAddress, (error) => fill(address, el("p.error", error.message)));
    if (!lan) fill(address, exposure(), el("button.primary", { type: "button", onclick }, msg("Let other devices in")));
    else if (!first)
      fill(address, el("p.notice", msg("This computer is not on a network. Join the same Wi-Fi as the groups.")));
    else fill(address, el("h2", first.url), el("img", { src: first.qr, alt: "" }));
  }
  drawAddress(network);
  const codes = tables.map(({ name, code }) => el("p", name, el("b", code)));
  const buttons = [el("button", { value: "stop" }, msg("Stop pooling")), el("button.primary", msg("Done"))];
  return answerTo(
    el(
      "dialog.pooling",
      { "aria-label": msg("Pool the room") },
      address,
      el(".codes", codes),
      el("form", { method: "dialog" }, el("footer", buttons)),
    ),
  );
}
