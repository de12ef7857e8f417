// The camera page.

import { $, $$, el, redraw } from "../dom.js";
import { msg } from "../messages.js";
import { mountChooser } from "./chooser.js";
import { Corners } from "./corners.js";
import { followPicture } from "./picture.js";
import { act, attempt, drawStatus, followReport, say } from "./report.js";
import { testState } from "./test_throws.js";

/** @type {Api.CameraReport | null} */
let report = null;
let unanswered = 0;

const corners = new Corners($("#frame"), (area) => setArea({ area }, msg("The throwing area is saved.")));
const testDice = $("#test-dice", document, HTMLSelectElement);

/**
 * Resolves to whether it worked. A refusal is shown in the step that asked.
 * @param {string} step
 * @param {Api.CameraRequest} request
 */
async function send(step, request) {
  unanswered += 1;
  const worked = await attempt($(`${step} .error`), () => act(request));
  unanswered -= 1;
  if (report) draw(report);
  return worked;
}

/** @type {(request: Api.CameraRequest, done: string) => Promise<void>} */
async function setArea(request, done) {
  say($("#area-saved"), "");
  if (await send("#area-step", request)) say($("#area-saved"), done);
}

/** @param {Api.CameraReport} latest */
function draw(latest) {
  if (latest.source !== report?.source) say($("#area-saved"), "");
  report = latest;
  const { size, area, problem, findings } = report;
  drawStatus($("#status"), report);
  say($("#problem"), problem);

  if (size) $("#frame").style.setProperty("--aspect", `${size[0] / size[1]}`);
  $("#area").hidden = !size;
  if (!unanswered) corners.show(area);
  for (const button of $$("[data-needs-picture]")) button.toggleAttribute("disabled", !size);

  redraw($("#findings"), findings, () =>
    findings.length ? findings.map(finding) : el("li", msg("There is no picture to check yet.")),
  );
  drawTest(report);
}

/** @param {Api.CameraReport} report */
function drawTest({ size, test, confirmed, findings }) {
  const advice = findings.find(({ good, topic }) => !good && topic !== "Dice")?.words;
  redraw($("#test-state"), { test, confirmed, advice }, testState);
  say($("#test-switch"), test ? msg("Stop the test") : msg("Start test throws"));
  $("#test-switch").toggleAttribute("disabled", !size && !test);
  testDice.disabled = Boolean(test);
  const [verdict, unjudged] = [$("#verdict"), test?.throws.at(-1)?.right === null];
  if (!unjudged && verdict.contains(document.activeElement)) $("#test-switch").focus();
  const isNew = unjudged && verdict.hidden;
  verdict.hidden = !unjudged;
  if (isNew) verdict.scrollIntoView({ block: "nearest" });
}

/** @param {Api.Finding} finding */
function finding({ good, words, figure }) {
  const mark = el("span.mark", good ? msg("OK") : msg("Fix"));
  return el(good ? "li" : "li.fix", mark, el("span", words, " ", el("span.hint", figure)));
}

/** @param {boolean} right */
function judge(right) {
  if (report?.test && !unanswered) send("#test-step", { verdict: { throw: report.test.throws.length, right } });
}

$("#find-mat").onclick = () => setArea({ mat: true }, msg("Found the mat. The throwing area is saved."));
$("#whole-picture").onclick = () => setArea({ area: null }, msg("The whole picture is in use."));
// The page shifts as a test ends, which can bring this button under the second click of a double one.
$("#test-switch").onclick = ({ detail }) =>
  detail < 2 && send("#test-step", { test: report?.test ? null : Number(testDice.value) });
$("#right").onclick = () => judge(true);
$("#wrong").onclick = () => judge(false);

mountChooser($("#chooser"), { demo: msg("Demo table"), none: msg("No camera") });
followPicture($("#picture", document, HTMLImageElement));
followReport(draw, (sentence) => say($("#problem"), sentence));
