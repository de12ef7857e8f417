// Joins by a code, typed or carried by the QR code. The last digit sends it.

import { post } from "../api.js";
import { $, fill } from "../dom.js";
import { offerSeats } from "./seats.js";

const [form, problem] = [$("#join"), $("#problem")];
const code = $("#code", document, HTMLInputElement);
const DIGITS = Number(code.dataset.digits);
let joining = false;

function changed() {
  if (code.value.replace(/[\s-]/g, "").length >= DIGITS) join();
}

async function join() {
  const typed = code.value;
  if (joining || !typed.trim()) return;
  joining = true;
  fill(problem); // not sooner, or the keys would move under a finger
  try {
    /** @type {Api.Joined | Api.SeatsOnOffer} */
    const reply = await post("/api/join", { code: typed });
    if ("table" in reply) location.assign(`/table/${reply.table}`);
    else {
      form.hidden = true;
      history.replaceState(null, "", `?code=${encodeURIComponent(typed)}`); // a reload comes back to the animals
      await offerSeats(typed, reply.players);
    }
  } catch (error) {
    form.hidden = false;
    history.replaceState(null, "", location.pathname);
    fill(problem, /** @type {Error} */ (error).message);
  }
  [code.value, joining] = ["", false];
}

code.addEventListener("input", changed);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  join();
});
$("#keys").addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement) || target.type !== "button") return;
  code.value = target.value ? code.value + target.value : code.value.slice(0, -1);
  changed();
});

code.value = new URLSearchParams(location.search).get("code") ?? "";
changed();
