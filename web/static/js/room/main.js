// The room page: every group's table at a glance, for the projector.

import { follow, post } from "../api.js";
import { stayAwake } from "../board/screen.js";
import { $, count, fill } from "../dom.js";
import { drawCards, fitCards } from "./cards.js";
import { cheerNewWins } from "./cheers.js";
import { showJoining } from "./joining.js";
import { openMenu, send } from "./menu.js";

let room = null;
let connected = true;
let codesAskedFor = null; // null until the teacher presses Join codes: they then show for tables yet to join

const allPaused = () => room.tables.every(({ paused }) => paused);
const showsCode = ({ status }) => codesAskedFor ?? status === "waiting";

function offerLastLesson(tables) {
  const lesson = [tables[0]?.class_name, count(tables.length, "group")].filter(Boolean).join(", ");
  $("#take-up").hidden = $("#put-away").hidden = !tables.length;
  fill($("#put-away"), `The last lesson (${lesson}) is saved. Taking it up lets other devices in, with new codes.`);
}

function draw() {
  const isOpen = room.tables.length > 0;
  [$("#open").hidden, $("#closed").hidden] = [!isOpen, isOpen];
  document.body.classList.toggle("projected", isOpen);
  showJoining(room.tables.some(showsCode));
  if (!isOpen) return offerLastLesson(room.put_away);
  const titles = new Set(room.tables.map(({ race }) => race?.title).filter(Boolean));
  const title = allPaused() ? "Paused" : titles.size === 1 ? [...titles][0] : "Groups";
  fill($("#heading"), [title, room.class].filter(Boolean).join(" · "));
  fill(
    $("#problem"),
    connected ? room.notice : "Dice Companion is not answering. Start it again, and play carries on.",
  );
  fill($("#pause"), allPaused() ? "Carry on" : "Pause all").classList.toggle("primary", allPaused());
  $("#codes").setAttribute("aria-pressed", room.tables.some(showsCode));
  drawCards(room.tables, showsCode, titles.size > 1);
}

$("#codes").onclick = () => {
  codesAskedFor = !room.tables.some(showsCode);
  draw();
};
$("#take-up").onclick = () =>
  post("/api/tables/resume", {}).then(
    () => fill($("#not-taken-up")),
    (error) => fill($("#not-taken-up"), error.message),
  );
$("#pause").onclick = () => send({ paused: !allPaused() });
$("#menu").onclick = () => openMenu(() => room);
stayAwake();
new ResizeObserver(fitCards).observe($("#tables"));

follow(
  (next) => {
    const before = room;
    if (before?.tables[0]?.id !== next.tables[0]?.id) codesAskedFor = null;
    room = next;
    draw();
    cheerNewWins(room, before);
  },
  (now) => {
    if (now === connected) return;
    connected = now;
    if (room) draw();
  },
  "/api/room/events",
);
