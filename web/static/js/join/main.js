// Joins a group's table by its code. The last digit sends it.

import { post } from "../api.js";
import { $ } from "../dom.js";

const [form, code, problem] = [$("#join"), $("#code"), $("#problem")];
const DIGITS = Number(code.dataset.digits);
let joining = false;

function changed() {
  if (code.value.replace(/[\s-]/g, "").length >= DIGITS) join();
}

async function join() {
  if (joining || !code.value.trim()) return;
  joining = true;
  problem.textContent = ""; // not sooner, or the keys would move under a finger
  try {
    const { table } = await post("/api/join", { code: code.value });
    location.assign(`/table/${table}`);
  } catch (error) {
    problem.textContent = error.message;
  }
  [code.value, joining] = ["", false];
}

code.addEventListener("input", changed);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  join();
});
$("#keys").addEventListener("click", ({ target }) => {
  if (target.type !== "button") return;
  code.value = target.value ? code.value + target.value : code.value.slice(0, -1);
  changed();
});
