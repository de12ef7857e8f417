// The dialog of saved classes.

import { del, get, post } from "../api.js";
import { confirmed } from "../confirm.js";
import { $, count, el, fill } from "../dom.js";
import { classNames, lineUp, useClass } from "./roster.js";

let classes = [];

export function setUpClasses() {
  $("#open-classes").onclick = open;
  $("#class-name").oninput = labelSaveButton;
  $("#save-class").onsubmit = (event) => {
    event.preventDefault();
    const names = classNames();
    update(post("/api/classes", { name: $("#class-name").value, names }), `Saved, with ${count(names.length, "name")}.`);
  };
}

async function open() {
  await lineUp().catch(() => {}); // a class may be too large for a game, and still be saved
  const size = classNames().length;
  $("#save-class").hidden = !size;
  $("#save-class label").textContent = `Save the ${count(size, "name")} on the form as`;
  await update(get("/api/classes"));
  $("#classes").showModal();
}

async function update(request, done = "") {
  fill($("#class-saved"));
  fill($("#class-problem"));
  try {
    ({ classes } = await request);
    fill($("#class-saved"), done || null);
  } catch (error) {
    fill($("#class-problem"), error.message);
  }
  const none = el("li.hint", "No class is saved yet. Type or paste its names on the form, and save them here.");
  fill($("#class-list"), classes.length ? classes.map(item) : none);
  labelSaveButton();
}

function item({ name, names }) {
  function use() {
    useClass(names);
    $("#class-name").value = name;
    $("#classes").close();
  }

  async function remove() {
    if (!(await confirmed(`Delete ${name}?`, "Its list of names is deleted. Past games are kept.", "Delete"))) return;
    await update(del(`/api/classes?${new URLSearchParams({ name })}`), `${name} was deleted.`);
    $("#classes footer button").focus();
  }

  return el(
    "li",
    el("span", el("b", el("bdi", name)), " ", el("span.hint", count(names.length, "name"))),
    el("button.small.primary", { onclick: use, "aria-label": `Use ${name}` }, "Use"),
    el("button.small.danger", { onclick: remove, "aria-label": `Delete ${name}` }, "Delete"),
  );
}

function labelSaveButton() {
  const typed = $("#class-name").value.trim().replace(/\s+/g, " ").normalize();
  $("#save-class button").textContent = classes.some(({ name }) => name === typed) ? "Replace" : "Save";
}
