// The camera page. It asks for a report twice a second, and draws each one.

import { get, post } from "../api.js";
import { $, $$, el, fill } from "../dom.js";
import { Corners } from "./corners.js";
import { followPicture } from "./picture.js";
import { testState } from "./test_throws.js";

const ROUTE = "/api/camera";
const REPORT_EVERY_MS = 500;

let report = null;
let queue = Promise.resolve();
let actions = 0; // sent, and not yet answered
const drawnFrom = new Map();

const corners = new Corners($("#frame"), (area) => setArea({ area }, "The throwing area is saved."));

/** One request at a time, so that an old report never overwrites a newer one. */
function inTurn(send) {
  const answer = queue.then(send);
  queue = answer.catch(() => {});
  return answer;
}

/** Resolves to whether it worked. A refusal is shown in the step that asked. */
async function act(step, request) {
  const refusal = $(`${step} .error`);
  refusal.textContent = "";
  actions += 1;
  try {
    report = await inTurn(() => post(ROUTE, request));
    return true;
  } catch (error) {
    refusal.textContent = error.message;
    refusal.scrollIntoView({ block: "nearest" });
    return false;
  } finally {
    actions -= 1;
    if (report) draw();
  }
}

async function setArea(request, done) {
  $("#area-saved").textContent = "";
  if (await act("#area-step", request)) $("#area-saved").textContent = done;
}

function useSource(source) {
  $("#area-saved").textContent = "";
  return act("#source-step", { source });
}

async function poll() {
  if (!document.hidden) {
    try {
      report = await inTurn(() => get(ROUTE));
      draw();
    } catch (error) {
      redraw("#problem", error.message, (words) => words);
    }
  }
  setTimeout(poll, REPORT_EVERY_MS);
}

/** Only when `data` has changed: redrawing would lose the focus, and make a screen reader repeat itself. */
function redraw(selector, data, build) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(selector) === key) return;
  drawnFrom.set(selector, key);
  fill($(selector), build(data) || null);
}

function draw() {
  const { state, source, message, size, test, confirmed } = report;
  redraw("#status", message || `Showing ${source}.`, (words) => words);
  $("#status").className = { live: "notice good", fault: "error" }[state] ?? "notice";
  redraw("#problem", report.problem, (words) => words);

  if (size) $("#frame").style.setProperty("--aspect", size[0] / size[1]);
  $("#area").hidden = !size;
  if (!actions) corners.show(report.area);
  $$("[data-needs-picture]").forEach((button) => (button.disabled = !size));

  drawSources();
  redraw("#findings", report.findings, (findings) =>
    findings.length ? findings.map(finding) : el("li", "There is no picture to check yet."),
  );

  redraw("#test-state", { test, confirmed }, testState);
  redraw("#test-switch", test ? "Stop the test" : "Start test throws", (words) => words);
  $("#test-switch").disabled = !size && !test;
  $("#test-dice").disabled = Boolean(test);
  const unjudged = test?.throws.at(-1)?.right === null;
  if (!unjudged && $("#verdict").contains(document.activeElement)) $("#test-switch").focus();
  $("#verdict").hidden = !unjudged;
}

function drawSources() {
  const choices = [...report.cameras.map((name) => [name, name]), ["demo", "Demo table"], ["none", "No camera"]];
  redraw("#sources", choices, () =>
    choices.map(([value, name]) => el("button", { type: "button", value, onclick: () => useSource(value) }, name)),
  );
  const inUse = report.state === "demo" ? "demo" : report.kind === "none" ? "none" : report.source;
  $$("#sources button").forEach((button) => button.setAttribute("aria-pressed", button.value === inUse));
}

function finding({ good, words, figure }) {
  return el(good ? "li" : "li.fix", el("span.mark", good ? "OK" : "Fix"), el("span", words, " ", el("span.hint", figure)));
}

function judge(right) {
  act("#test-step", { verdict: { throw: report.test.throws.length, right } });
}

$("#address-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  // Cleared, since it may hold a password and this page may be on the projector.
  if (await useSource($("#address").value)) $("#address").value = "";
});
$("#find-mat").addEventListener("click", () => setArea({ mat: true }, "Found the mat. The throwing area is saved."));
$("#whole-picture").addEventListener("click", () => setArea({ area: null }, "The whole picture is in use."));
$("#test-switch").addEventListener("click", () =>
  act("#test-step", { test: report?.test ? null : Number($("#test-dice").value) }),
);
$("#right").addEventListener("click", () => judge(true));
$("#wrong").addEventListener("click", () => judge(false));

// The server would stop the test by itself in a few seconds, but the next throw may come sooner.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden || !report?.test) return;
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: '{"test": null}' };
  fetch(ROUTE, { ...request, keepalive: true }).catch(() => {});
});

followPicture($("#picture"));
poll();
