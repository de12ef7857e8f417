// The room page: every group's table at a glance, for the projector.

import { follow, post } from "../api.js";
import { stayAwake } from "../board/screen.js";
import { $, fill } from "../dom.js";
import { unlocked } from "../lock.js";
import { msg } from "../messages.js";
import { drawCards, fitCards } from "./cards.js";
import { celebrate, drawGoal } from "./cheers.js";
import { showJoining } from "./joining.js";
import { openMenu } from "./menu.js";
import { askNextGame } from "./next_game.js";
import { drawClosed } from "./summary.js";

/** @type {Api.RoomView} */
let room;
let connected = true;
/** @type {boolean | null} null until the teacher presses Join codes: until then they show for tables yet to join */
let codesAskedFor = null;

const allPaused = () => room.tables.every(({ paused }) => paused);
/** @param {Api.RoomTable} table */
const showsCode = ({ status }) => codesAskedFor ?? status === "waiting";

function draw() {
  const [isOpen, joining] = [room.tables.length > 0, room.tables.some(showsCode)];
  [$("#open").hidden, $("#closed").hidden] = [!isOpen, isOpen];
  document.body.classList.toggle("projected", isOpen);
  showJoining(joining);
  if (!isOpen) return;
  const titles = new Set(room.tables.flatMap(({ race }) => race?.title ?? []));
  const title = allPaused() ? msg("Paused") : titles.size === 1 ? [...titles][0] : msg("Groups");
  fill($("#heading"), [title, room.class].filter(Boolean).join(" · "));
  const away = msg("Dice Companion is not answering. Start it again, and play carries on.");
  fill($("#problem"), connected ? room.notice : away);
  fill($("#pause"), allPaused() ? msg("Carry on") : msg("Pause all")).classList.toggle("primary", allPaused());
  $("#codes").ariaPressed = String(joining);
  drawGoal(joining ? null : room.goal);
  drawCards(room, showsCode, titles.size > 1, async (id) => (await unlocked()) && askNextGame(room, id));
}

/** @type {(request: Promise<unknown>, problem: HTMLElement) => void} */
const showRefusal = (request, problem) => request.catch((error) => fill(problem, error.message));

$("#codes").onclick = () => {
  codesAskedFor = !room.tables.some(showsCode);
  draw();
};
$("#take-up").onclick = async () =>
  (await unlocked()) && showRefusal(post("/api/tables/resume", {}), fill($("#not-taken-up")));
$("#pause").onclick = () => showRefusal(post("/api/room", { paused: !allPaused() }), $("#problem"));
$("#menu").onclick = async () => (await unlocked()) && openMenu(() => room);
stayAwake();
new ResizeObserver(fitCards).observe($("#tables"));

follow(
  (/** @type {Api.RoomView} */ next) => {
    const before = room;
    if (next.tables.some(({ code }) => !before?.tables.some((table) => table.code === code))) codesAskedFor = null;
    room = next;
    draw();
    if (!room.tables.length) drawClosed(room);
    else if (before) celebrate(room, before);
  },
  (now) => {
    if (now === connected) return;
    connected = now;
    if (room) draw();
  },
  "/api/room/events",
);
