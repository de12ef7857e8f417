// What the teacher can do to the whole room.

import { del, get, post } from "../api.js";
import { answerTo, confirmed, submitted } from "../confirm.js";
import { $, el, fill } from "../dom.js";
import { listed, msg } from "../messages.js";
import { exposure, letIn } from "../network.js";
import { pawn } from "../players.js";
import { askNextGame } from "./next_game.js";

/** @param {Api.RoomCommand} command */
const send = (command) => post("/api/room", command);
/** @param {Error} error */
const showRefusal = (error) => fill($("#problem"), error.message);
/** @param {Api.RoomTable} table */
const childrenAt = ({ race }) => race?.players.filter(({ robot }) => !robot).map(({ name }) => name) ?? [];

/** @param {() => Api.RoomView} room the latest view, since tables change while the menu is open */
export function openMenu(room) {
  /** @type {(label: string, act: () => Promise<unknown>, look?: string) => HTMLElement} */
  function button(label, act, look = "") {
    const onclick = () => {
      dialog.close();
      act().catch(showRefusal);
    };
    return el(`button${look}`, { type: "button", onclick }, label);
  }
  /** @type {HTMLInputElement} */
  const thinkFirst = el("input", {
    type: "checkbox",
    role: "switch",
    checked: room().tables.every((table) => table.think_first),
    onchange: () =>
      send({ think_first: thinkFirst.checked }).catch((error) => {
        dialog.close();
        showRefusal(error);
      }),
  });
  const dialog = el(
    "dialog",
    { "aria-label": msg("The whole room") },
    el("h2", msg("The whole room")),
    el(
      ".stack",
      el("label.check", thinkFirst, msg("Think first at every table")),
      el(
        ".choices",
        button(msg("Last round for all"), () => send({ last_round: true })),
        button(msg("Next game for all"), () => askNextGame(room())),
        button(msg("Move a child"), () => askMove(room())),
        button(msg("Add a latecomer"), () => askLatecomer(room())),
        el("a.button", { href: "/statistics?room=1" }, msg("The room’s dice")),
        button(msg("Other devices"), askDevices),
        el("a.button", { href: "/" }, msg("This computer’s board")),
        button(msg("Close the lesson"), askClose, ".danger"),
      ),
      el("p.hint", msg("To correct a table, click its card. To change its game, press ⋯ on the card.")),
    ),
    el("form", { method: "dialog" }, el("footer", el("button", msg("Close")))),
  );
  answerTo(dialog);
}

/**
 * The smallest group comes ready chosen.
 * @param {Api.RoomTable[]} tables
 */
function tableChoice(tables) {
  const [smallest] = tables.toSorted((a, b) => childrenAt(a).length - childrenAt(b).length);
  const options = tables.map((table) => {
    const label = msg("{table}: {names}", { table: table.name, names: listed(childrenAt(table)) });
    return new Option(label, table.id, false, table === smallest);
  });
  return el("select", options);
}

/** @param {Api.RoomView} room */
function askMove({ tables }) {
  const children = tables.flatMap((table) => childrenAt(table).map((name) => ({ name, from: table.id })));
  const groups = tables.map((table) =>
    el("optgroup", { label: table.name }, ...childrenAt(table).map((name) => new Option(name))),
  );
  const [child, to] = [el("select", { autofocus: true }, groups), tableChoice(tables)];
  const fields = [
    el("label.field", msg("Who"), child),
    el("label.field", msg("To"), to),
    el("p.hint", msg("They join as a latecomer. A table that has finished, or has too few left, starts a new game.")),
  ];
  return submitted(msg("Move a child"), fields, msg("Move"), () =>
    send({ move: { ...children[child.selectedIndex], to: to.value } }),
  );
}

/**
 * The class's absent children are offered first. Anybody else is typed.
 * @param {Api.RoomView} room
 */
function askLatecomer({ tables, absent }) {
  let name = absent.length === 1 ? absent[0].name : "";
  const typed = el("input", {
    autofocus: !absent.length,
    oninput: () => {
      name = typed.value;
      for (const radio of radios) radio.checked = false;
    },
  });
  const radios = absent.map((child) => {
    const onchange = () => {
      [name, typed.value] = [child.name, ""];
    };
    return el("input", { type: "radio", name: "absent", checked: child.name === name, onchange });
  });
  const offered = absent.map((child, at) => el("label.check", radios[at], pawn(child.pawn), el("bdi", child.name)));
  const to = tableChoice(tables);
  const fields = [
    absent.length > 0 && el("fieldset.absent", el("legend", msg("Absent until now")), offered),
    el("label.field", absent.length ? msg("Someone else") : msg("Name"), typed),
    el("label.field", msg("To"), to),
  ];
  return submitted(msg("Add a latecomer"), fields, msg("Add"), () => send({ add: { name, to: to.value } }));
}

async function askDevices() {
  /** @type {Api.NetworkStatus} */
  const { lan } = await get("/api/network");
  const heading = lan ? msg("Other devices are let in") : msg("Other devices are shut out");
  return submitted(heading, exposure(), lan ? msg("Shut them out") : msg("Let other devices in"), () => letIn(!lan));
}

async function askClose() {
  const detail = msg(
    "Every table closes, its code stops working, and other devices are shut out. The games stay saved.",
  );
  if (await confirmed(msg("Close the lesson?"), detail, msg("Close and show the summary"))) await del("/api/tables");
}
