// The camera page.

import { $, $$, el, fill } from "../dom.js";
import { mountChooser } from "./chooser.js";
import { Corners } from "./corners.js";
import { followPicture } from "./picture.js";
import { act, followReport } from "./report.js";
import { testState } from "./test_throws.js";

let report = null;
let actions = 0; // sent, and not yet answered
const drawnFrom = new Map();

const corners = new Corners($("#frame"), (area) => setArea({ area }, "The throwing area is saved."));

/** Resolves to whether it worked. A refusal is shown in the step that asked. */
async function attempt(step, request) {
  const refusal = $(`${step} .error`);
  refusal.textContent = "";
  actions += 1;
  try {
    await act(request);
    return true;
  } catch (error) {
    refusal.textContent = error.message;
    refusal.scrollIntoView({ block: "nearest" });
    return false;
  } finally {
    actions -= 1;
    if (report) draw(report);
  }
}

async function setArea(request, done) {
  $("#area-saved").textContent = "";
  if (await attempt("#area-step", request)) $("#area-saved").textContent = done;
}

/** Only when `data` has changed: redrawing would lose the focus, and make a screen reader repeat itself. */
function redraw(selector, data, build) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(selector) === key) return;
  drawnFrom.set(selector, key);
  fill($(selector), build(data) || null);
}

function draw(latest) {
  if (latest.source !== report?.source) $("#area-saved").textContent = "";
  report = latest;
  const { state, source, message, size } = report;
  redraw("#status", message || `Showing ${source}.`, (words) => words);
  $("#status").className = { live: "notice good", fault: "error" }[state] ?? "notice";
  redraw("#problem", report.problem, (words) => words);

  if (size) $("#frame").style.setProperty("--aspect", size[0] / size[1]);
  $("#area").hidden = !size;
  if (!actions) corners.show(report.area);
  $$("[data-needs-picture]").forEach((button) => (button.disabled = !size));

  redraw("#findings", report.findings, (findings) =>
    findings.length ? findings.map(finding) : el("li", "There is no picture to check yet."),
  );
  drawTest();
}

function drawTest() {
  const { size, test, confirmed, findings } = report;
  const advice = findings.find(({ good, topic }) => !good && topic !== "Dice")?.words;
  redraw("#test-state", { test, confirmed, advice }, testState);
  redraw("#test-switch", test ? "Stop the test" : "Start test throws", (words) => words);
  $("#test-switch").disabled = !size && !test;
  $("#test-dice").disabled = Boolean(test);
  const [verdict, unjudged] = [$("#verdict"), test?.throws.at(-1)?.right === null];
  if (!unjudged && verdict.contains(document.activeElement)) $("#test-switch").focus();
  const isNew = unjudged && verdict.hidden;
  verdict.hidden = !unjudged;
  if (isNew) verdict.scrollIntoView({ block: "nearest" });
}

function finding({ good, words, figure }) {
  return el(good ? "li" : "li.fix", el("span.mark", good ? "OK" : "Fix"), el("span", words, " ", el("span.hint", figure)));
}

function judge(right) {
  attempt("#test-step", { verdict: { throw: report.test.throws.length, right } });
}

$("#find-mat").addEventListener("click", () => setArea({ mat: true }, "Found the mat. The throwing area is saved."));
$("#whole-picture").addEventListener("click", () => setArea({ area: null }, "The whole picture is in use."));
$("#test-switch").addEventListener("click", () =>
  attempt("#test-step", { test: report?.test ? null : Number($("#test-dice").value) }),
);
$("#right").addEventListener("click", () => judge(true));
$("#wrong").addEventListener("click", () => judge(false));

mountChooser($("#chooser"));
followPicture($("#picture"));
followReport(draw, (sentence) => redraw("#problem", sentence, (words) => words));
