// The lab's own page: choosing an experiment, which then goes on the board, and those that are saved.

import { del, get, post } from "../api.js";
import { confirmed } from "../confirm.js";
import { dice } from "../dice.js";
import { $, el, fill } from "../dom.js";
import { msg, plural } from "../messages.js";
import { when } from "../when.js";
import { offerStrategies } from "./strategies.js";

/** @type {Record<string, number[]>} */
const PICTURES = {
  faces: [1, 2, 3],
  sum: [3, 4],
  difference: [6, 2],
  product: [4, 5],
  highest: [2, 5],
  "at-least-one-six": [1, 6, 3],
  "until-a-six": [2, 4, 6],
  decay: [6, 6],
  fair: [5],
};

/** @param {Error} error */
const complain = (error) => fill($("#problem"), error.message).scrollIntoView({ block: "nearest" });

/** @param {Api.LabCommand} command */
const open = (command) => post("/api/lab", command).then(() => location.assign("/"), complain);

/** @param {number} count */
const diceCount = (count) => plural("{count} die", "{count} dice", count);

/** @param {Api.ExperimentEntry} experiment */
function tile({ id, title, question, sizes, size }) {
  let chosen = size;
  const choices = sizes.map((each) => el("option", { value: each, selected: each === size }, diceCount(each)));
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => {
    chosen = Number(target.value);
  };
  return el(
    "section.card",
    { "aria-label": title },
    el("h2", el("span", { "aria-hidden": true }, dice(PICTURES[id] ?? [])), title),
    el("p", question),
    el(
      ".row",
      sizes.length > 1 && el("select", { "aria-label": msg("How many dice"), onchange }, choices),
      el("button.primary", { type: "button", onclick: () => open({ experiment: id, dice: chosen }) }, msg("Start")),
    ),
  );
}

/** @param {Api.PastExperiment} saved */
function row({ id, title, dice, throws, played }) {
  const remove = async () => {
    const detail = plural("Its {count} throw is deleted for good.", "Its {count} throws are deleted for good.", throws);
    if (await confirmed(msg("Delete this experiment?"), detail, msg("Delete")))
      del(`/api/lab/experiments/${id}`).then(load, complain);
  };
  const exports = `/api/lab/experiments/${id}/export`;
  return el(
    "tr",
    el("th", { scope: "row" }, title),
    el("td", dice ? diceCount(dice) : ""),
    el("td", plural("{count:,} throw", "{count:,} throws", throws)),
    el("td", when(played)),
    el(
      "td",
      el(
        ".row",
        el("button.small", { type: "button", onclick: () => open({ resume: id }) }, msg("Carry on")),
        el("a.button.small", { href: `${exports}.xlsx` }, "Excel"),
        el("a.button.small", { href: `${exports}.csv` }, "CSV"),
        el("button.small.danger", { type: "button", onclick: remove }, msg("Delete")),
      ),
    ),
  );
}

async function load() {
  /** @type {Api.ExperimentList} */
  const { experiments, saved } = await get("/api/lab/experiments");
  fill($("#experiments"), experiments.map(tile));
  fill($("#saved"), saved.length > 0 && [el("h2", msg("Saved experiments")), el("table", el("tbody", saved.map(row)))]);
}

load().catch(complain);
offerStrategies($("#strategies"), $("#race"));
