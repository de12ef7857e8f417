// The header's More menu, with the choice of the laptop's language.

import { post } from "./api.js";
import { $, fill } from "./dom.js";

const menu = $(".site .more", document, HTMLDetailsElement);
const language = $("#language", menu, HTMLSelectElement);

language.onchange = () =>
  post("/api/language", { language: language.value || null }).then(
    () => location.reload(),
    (error) => fill($(".error", menu), error.message),
  );
addEventListener("click", (event) => {
  if (!event.composedPath().includes(menu)) menu.open = false;
});
menu.onkeydown = ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  $("summary", menu).focus();
};
