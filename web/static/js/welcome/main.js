// The first run: choose the camera, throw once to see the dice read, and type the names.

import { post } from "../api.js";
import { mountChooser } from "../camera/chooser.js";
import { followPicture } from "../camera/picture.js";
import { act, followReport } from "../camera/report.js";
import { dice } from "../dice.js";
import { $, $$, count, el, fill } from "../dom.js";

const DICE = 3;

const steps = $$("details[name=step]");
const [cameraStep, throwStep, namesStep] = steps;
let report = null;
let switching = false;
let drawnReading;

function open(step) {
  steps.forEach((other) => (other.open = other === step));
  $(step === namesStep ? "#names" : "summary", step).focus();
}

/** Shows a refusal in the step that asked. */
async function attempt(step, action) {
  $(".error", step).textContent = "";
  try {
    await action();
  } catch (error) {
    $(".error", step).textContent = error.message;
  }
}

/** Test throws run while their step is open. */
async function switchTest() {
  const wanted = throwStep.open && !document.hidden && Boolean(report.size);
  if (switching || wanted === Boolean(report.test)) return;
  switching = true;
  await attempt(throwStep, () => act({ test: wanted ? DICE : null }));
  switching = false;
}

function draw(latest) {
  report = latest;
  switchTest();
  const { state, source, message, test } = report;
  say($("#status"), message || `Showing ${source}.`);
  $("#status").className = { live: "notice good", fault: "error" }[state] ?? "notice";
  $("#camera-chosen").disabled = state !== "live";
  $("#watch-demo").hidden = state !== "demo";

  const last = test?.throws.at(-1);
  $("#read-rightly").disabled = !last || Boolean(last.doubt);
  const advice = last && report.findings.find(({ good }) => !good)?.words;
  const key = JSON.stringify([last, test?.hint, advice]);
  if (key !== drawnReading) fill($("#reading"), reading(test, last, advice));
  drawnReading = key;
}

function reading(test, last, advice) {
  if (!test) return el("p", "There is no picture yet. Choose a camera in step 1, or skip this.");
  if (!last) return [el("p", dice(Array(DICE).fill(null))), el("p", el("b", test.hint), " This throw is not scored.")];
  return [
    el("p", dice(last.values)),
    el("p", last.doubt ? `${last.doubt} Please throw again.` : "If that is wrong, throw again."),
    el("p.hint", test.hint),
    advice && el("p.hint", advice),
  ];
}

/** Rewriting the same words would make a screen reader repeat them. */
function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

const readNames = () => post("/api/names/read", { text: $("#names").value });

$("#camera-chosen").onclick = () => open(throwStep);
$("#no-camera").onclick = () =>
  attempt(cameraStep, async () => {
    // The demo ends by itself when a game starts, and then a camera can still be plugged in.
    if (report?.state !== "demo") await act({ source: "none" });
    open(namesStep);
  });
$("#read-rightly").onclick = $("#skip-throw").onclick = () => open(namesStep);

$("#names").oninput = ({ target: { value } }) =>
  attempt(namesStep, async () => {
    const { names, ignored, notes } = await readNames();
    if (value !== $("#names").value) return;
    const lines = [
      names.length && `${count(names.length, "player")}: ${names.join(" · ")}`,
      ignored.length && `Left out: ${ignored.map(({ text }) => text).join(" · ")}`,
      ...notes,
    ];
    say($("#names-read"), lines.filter(Boolean).join("\n"));
  });

$("form", namesStep).onsubmit = async (event) => {
  event.preventDefault();
  const button = $("button", namesStep);
  button.disabled = true;
  await attempt(namesStep, async () => {
    await post("/api/games", { game: event.target.dataset.game, players: (await readNames()).names });
    location.assign("/");
  });
  button.disabled = !$(".error", namesStep).textContent;
};

mountChooser($("#chooser"), { others: [] });
followPicture($("#picture"));
followReport(draw, (words) => say($("#status"), words));
