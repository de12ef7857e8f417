// Classes: one class's children at a time, or those who are in none.

import { del, get, post } from "../api.js";
import { confirmed } from "../confirm.js";
import { $, el, fill } from "../dom.js";
import { redrawControls } from "../focus.js";
import { msg, plural } from "../messages.js";
import { remembered } from "../remembered.js";
import { deleteChild } from "./deleting.js";
import { changeList, newClass, newYear } from "./lists.js";
import { childrenTable } from "./rows.js";
import { changesTo, whoIsWho } from "./saving.js";

const NO_CLASS = "";
const STATUS_MS = 4000;

/** @type {Api.SavedClasses} */
let school = { classes: [], guests: [], former: [], damaged_files: 0 };
const chosen = remembered("class-page", /** @type {string | null} */ (null), "sessionStorage");
chosen.value = new URLSearchParams(location.search).get("class") ?? chosen.value;
let statusTimer = 0;
let changing = Promise.resolve();

const shownClass = () =>
  chosen.value === NO_CLASS
    ? undefined
    : (school.classes.find(({ name }) => name === chosen.value) ?? school.classes.at(0));

/**
 * Makes one change at a time, and then shows what is saved, or why it was refused.
 * @param {() => Promise<unknown>} change
 * @param {string} [done] what to say if it resolves to something
 */
function apply(change, done) {
  changing = changing.then(async () => {
    let [problem, status] = ["", ""];
    /** @param {Error} error */
    const refused = (error) => (problem ||= error.message);
    await change().then((result) => (status = result && done ? done : ""), refused);
    await get("/api/classes").then((latest) => (school = latest), refused);
    fill($("#problem"), problem || null);
    fill($("#status"), status || null);
    clearTimeout(statusTimer);
    statusTimer = setTimeout(() => fill($("#status")), STATUS_MS);
    draw();
  });
}

/** @param {() => Promise<string | undefined>} dialog resolves to the class to show */
const thenShow = (dialog) => apply(async () => (chosen.value = (await dialog()) ?? chosen.value));

/** @type {import("./rows.js").Actions} */
const actions = {
  languages: JSON.parse($("#children").dataset.languages ?? "{}"),
  change: ({ id }, change) => apply(() => post(`/api/children/${id}`, change), msg("Saved.")),
  remove: (child) =>
    apply(async () => {
      const deleted = await deleteChild(child, school.damaged_files);
      if (deleted) $("h1").focus();
      return deleted;
    }, msg("Deleted.")),
};
const drawChildren = childrenTable($("#children"), actions);
const drawFormer = childrenTable($("#former-children"), actions);

function draw() {
  const shown = shownClass();
  const { classes, guests } = school;
  const children = shown?.children ?? guests;
  const former = school.former.filter((child) =>
    shown ? child.class === shown.name : !classes.some(({ name }) => name === child.class),
  );
  const hasOthers = guests.length + school.former.length > 0;
  history.replaceState(null, "", `?${new URLSearchParams({ class: shown?.name ?? NO_CLASS })}`);
  redrawControls($("#classes"), [classes.map(({ name }) => name), hasOthers, shown?.name], () => [
    classes.map(({ name }) => tab(name, name, name === shown?.name)),
    hasOthers && tab(NO_CLASS, msg("In no class"), !shown),
  ]);
  $("#none").hidden = classes.length > 0;
  $("#class").hidden = !shown && !hasOthers;
  $("#class-tools").hidden = $("#add").hidden = !shown;
  $("#guests-hint").hidden = Boolean(shown) || !guests.length;
  $("#levels-hint").hidden = !children.length;
  fill($("#class h2"), el("bdi", shown?.name ?? msg("Guests")));
  fill($("#count"), plural("{count} name", "{count} names", children.length));
  $("#play").setAttribute("href", `/set-up${location.search}`);
  drawChildren(children);
  $("#former").hidden = !former.length;
  fill($("#former summary"), msg("Those who have left ({count})", { count: former.length }));
  drawFormer(former);
}

/** @type {(name: string, label: string, pressed: boolean) => HTMLElement} */
function tab(name, label, pressed) {
  const onclick = () => {
    chosen.value = name;
    draw();
  };
  return el(
    "button.small",
    { type: "button", "data-key": `class ${name}`, "aria-pressed": String(pressed), onclick },
    el("bdi", label),
  );
}

/** @type {(shown: Api.SavedClass, input: HTMLInputElement) => Promise<unknown>} */
async function addChild(shown, input) {
  const name = input.value;
  const same = await whoIsWho((await changesTo(shown.name, [...shown.names, name])).unclear);
  if (!same) return false;
  await post("/api/children", { class: shown.name, name, id: Object.values(same)[0] ?? null });
  if (input.value === name) input.value = "";
  return true;
}

/** @param {Api.SavedClass} shown */
async function deleteClass({ name }) {
  const detail = msg("Its list, teams and groups go. The children and their results stay, under “In no class”.");
  if (!(await confirmed(msg("Delete {name}?", { name }), detail, msg("Delete")))) return;
  await del(`/api/classes?${new URLSearchParams({ name })}`);
  $("h1").focus();
}

/** @type {(run: (shown: Api.SavedClass) => void) => () => void} */
const withClass = (run) => () => {
  const shown = shownClass();
  if (shown) run(shown);
};

$("#new-class").onclick = () => thenShow(() => newClass(school));
$("#change-list").onclick = withClass((shown) => thenShow(() => changeList(shown)));
$("#new-year").onclick = withClass((shown) => thenShow(() => newYear(shown, school)));
$("#delete-class").onclick = withClass((shown) => apply(() => deleteClass(shown)));
$("#add").onsubmit = (event) => {
  event.preventDefault();
  withClass((shown) => apply(() => addChild(shown, $("#add input")), msg("Saved.")))();
};
apply(async () => {});
