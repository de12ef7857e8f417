// What the teacher can do to the whole room.

import { del, get, post } from "../api.js";
import { closeAfter, isDialogOpen, openDialog } from "../board/dialog.js";
import { $, el, fill } from "../dom.js";
import { unlocked } from "../lock.js";
import { exposure, letIn } from "../network.js";
import { namesAt } from "./names.js";
import { showSummary } from "./summary.js";

/** Resolves to the answer, or to false once the refusal has been shown. */
function shownIfRefused(request) {
  return request.catch((error) => {
    fill($(isDialogOpen() ? "#dialog > .error" : "#problem"), error.message);
    return false;
  });
}

export const send = (command) => shownIfRefused(post("/api/room", command));

const button = (label, onclick, look = "") => el(`button${look}`, { type: "button", onclick }, label);
const link = (label, href) => el("a.button", { href }, label);
const field = (label, control) => el("label.field", label, control);
const option = (value, label, selected = false) => el("option", { value, selected }, label);

/** `room()` is the latest state, since tables change while the menu is open. */
export function openMenu(room) {
  const thinkFirst = el("input", {
    type: "checkbox",
    role: "switch",
    checked: room().tables.every((table) => table.think_first),
    onchange: async () =>
      (await send({ think_first: thinkFirst.checked })) || (thinkFirst.checked = !thinkFirst.checked),
  });
  openDialog({
    title: "The whole room",
    content: el(
      "div.stack",
      el("label.check", thinkFirst, "Think first at every table"),
      el(
        "div.choices",
        button("Last round for all", () => closeAfter(send({ last_round: true }))),
        button("Next game for all", () => askNextGame(room())),
        button("Move a child", () => askMove(room())),
        button("Add a latecomer", () => askLatecomer(room())),
        link("The room’s dice", "/statistics?room=1"),
        button("Other devices", askDevices),
        link("This computer’s board", "/"),
        button("Close the lesson", () => askClose(room()), ".danger"),
      ),
      el("p.hint", "To correct a table, click its card."),
    ),
  });
}

/** A dialog with a form, which stays open to say why if the command is refused. */
function ask(title, fields, action, command) {
  let sending = false;
  async function onsubmit(event) {
    event.preventDefault();
    if (sending) return;
    sending = true;
    await closeAfter(send(command()));
    sending = false;
  }
  const content = el("form.stack", { id: "asked", onsubmit }, fields);
  openDialog({ title, content, close: "Cancel", buttons: [el("button.primary", { form: "asked" }, action)] });
}

async function askNextGame({ tables }) {
  const catalogue = await shownIfRefused(get("/api/catalogue"));
  if (!catalogue) return;
  const games = catalogue.games.map(({ id, name }) => option(id, name));
  const game = el("select", { autofocus: true }, option("", "The same again"), games);
  const unfinished = tables.filter(({ race }) => race && !race.over).length;
  const warning =
    unfinished > 0 && el("p.hint", `Still playing: ${unfinished} of ${tables.length}. Their games stay in History.`);
  const short = el("input", { type: "checkbox", disabled: true });
  const shortOptions = () => catalogue.games.find(({ id }) => id === game.value)?.short ?? {};
  game.onchange = () => (short.disabled = !Object.keys(shortOptions()).length);
  const chosen = () => ({ game: game.value, options: short.checked ? shortOptions() : {} });
  const fields = [field("Game", game), el("label.check", short, "Make it shorter"), warning];
  ask("Next game for all", fields, "Start", () => ({ next_game: !game.value || chosen() }));
}

/** The smallest group comes ready chosen. */
function tableChoice(tables) {
  const [smallest] = tables.toSorted((a, b) => namesAt(a).length - namesAt(b).length);
  return el(
    "select",
    tables.map((table) => option(table.id, `${table.name}: ${namesAt(table).join(", ")}`, table === smallest)),
  );
}

function askMove({ tables }) {
  const children = (table) => namesAt(table).map((name) => option(JSON.stringify({ name, from: table.id }), name));
  const child = el(
    "select",
    { autofocus: true },
    tables.map((table) => el("optgroup", { label: table.name }, children(table))),
  );
  const to = tableChoice(tables);
  const hint = el("p.hint", "They join as a latecomer. A table that has finished starts a new one.");
  ask("Move a child", [field("Who", child), field("To", to), hint], "Move", () => ({
    move: { ...JSON.parse(child.value), to: to.value },
  }));
}

function askLatecomer({ tables }) {
  const [name, to] = [el("input", { autofocus: true, autocomplete: "off" }), tableChoice(tables)];
  ask("Add a latecomer", [field("Name", name), field("To", to)], "Add", () => ({
    add: { name: name.value, to: to.value },
  }));
}

async function askDevices() {
  const network = await shownIfRefused(get("/api/network"));
  if (!network) return;
  const change = () => closeAfter(shownIfRefused(letIn(!network.lan)));
  openDialog({
    title: network.lan ? "Other devices are let in" : "Other devices are shut out",
    content: exposure(),
    buttons: [button(network.lan ? "Shut them out" : "Let other devices in", change, ".primary")],
  });
}

async function askClose({ tables }) {
  if (!(await unlocked())) return;
  const show = ({ summary }) => showSummary(summary, tables.flatMap(namesAt));
  const close = () => closeAfter(shownIfRefused(del("/api/tables").then(show)));
  openDialog({
    title: "Close the lesson?",
    content: el("p", "Every table closes, its code stops working, and other devices are shut out. The games stay in History."),
    close: "Cancel",
    buttons: [button("Close and show the summary", close, ".danger")],
  });
}
