// Saved classes: choosing one, and the dialog that saves or deletes one.

import { del, get, post } from "../api.js";
import { confirmed } from "../confirm.js";
import { $, count, fill } from "../dom.js";
import { opening } from "./draft.js";
import { namesRead, setNames } from "./names.js";
import { arrangement, roster, savedClass, setMode, useClass } from "./roster.js";

let onChange;
let editing = false;

export function setUpClasses(changed) {
  onChange = changed;
  if (!savedClass(roster.className)) roster.className = null;
  editing = String(savedClass(roster.className)?.names) !== String(roster.names);
  $("#class").onchange = ({ target }) => choose(savedClass(target.value));
  $("#edit-names").onclick = () => {
    editing = true;
    drawClasses();
    $("#names").focus();
  };
  $("#open-save").onclick = open;
  $("#save-class").onsubmit = (event) => {
    event.preventDefault();
    update(save);
  };
  $("#cancel-save").onclick = () => $("#saving").close();
  $("#delete-class").onclick = () => update(remove);
}

export function drawClasses() {
  const options = opening.classes.map(({ name }) => new Option(name, name, false, name === roster.className));
  fill($("#class"), new Option(roster.className ? "Other names" : "Choose a class", ""), options);
  $("#class").hidden = !opening.classes.length;
  $("#names-box").hidden = roster.className !== null && !editing;
  $("#edit-names").hidden = !$("#names-box").hidden;
  $("#open-save").hidden = !roster.names.length;
}

/** Keeps the teams or groups that are about to play with the class. Its list of names changes only by Save. */
export async function keepArrangement() {
  if (!roster.className || roster.mode === "alone") return;
  opening.classes = (await get("/api/classes")).classes;
  const { name, names } = savedClass(roster.className) ?? {};
  if (name) await post("/api/classes", { name, names, ...arrangement(names)[roster.mode] });
}

function choose(chosen = { names: [] }) {
  useClass(chosen);
  if (chosen.teams && !chosen.groups && roster.mode === "alone") setMode("teams");
  setNames(chosen.names);
  editing = false;
  onChange();
}

async function open() {
  await namesRead().catch(() => {}); // the form already shows why
  $("#save-class label").textContent = `Save these ${count(roster.names.length, "name")}, with their teams and groups, as`;
  $("#class-name").value = roster.className ?? "";
  $("#delete-class").hidden = !roster.className;
  $("#delete-class").textContent = `Delete ${roster.className}`;
  fill($("#class-problem"));
  $("#saving").showModal();
}

/** `change` resolves to the new list of classes, or to nothing if the teacher thought better of it. */
async function update(change) {
  try {
    const answer = await change();
    if (!answer) return;
    opening.classes = answer.classes;
    editing = false;
    $("#saving").close();
    onChange();
  } catch (error) {
    fill($("#class-problem"), error.message);
  }
}

async function save() {
  const { names } = roster;
  const { teams, groups } = arrangement(names);
  const body = { name: $("#class-name").value, names, ...teams, ...groups };
  const answer = await post("/api/classes", { ...body, replace: false }).catch(async (error) => {
    if (error.status !== 409) throw error;
    const detail = `Its names, teams and groups become those on the form: ${count(names.length, "name")}.`;
    return (await confirmed(`Replace ${body.name.trim()}?`, detail, "Replace")) && post("/api/classes", body);
  });
  if (!answer) return;
  const same = (name) => name.replace(/[\s\p{C}]/gu, "").normalize(); // the server tidies a name
  roster.className = (answer.classes.find(({ name }) => name === body.name) ?? answer.classes.find(({ name }) => same(name) === same(body.name))).name;
  setNames(names);
  return answer;
}

async function remove() {
  const name = roster.className;
  if (!(await confirmed(`Delete ${name}?`, "Its names, teams and groups are deleted. Past games are kept.", "Delete"))) return;
  const answer = await del(`/api/classes?${new URLSearchParams({ name })}`);
  roster.className = null;
  return answer;
}
