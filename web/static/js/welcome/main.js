// The first run: choose the camera, throw once to see the dice read, and type the names.

import { post } from "../api.js";
import { mountChooser } from "../camera/chooser.js";
import { followPicture } from "../camera/picture.js";
import { act, attempt, drawStatus, followReport, say } from "../camera/report.js";
import { dice } from "../dice.js";
import { $, $$, el, redraw } from "../dom.js";
import { msg, plural } from "../messages.js";

const DICE = 3;

/** @type {HTMLDetailsElement[]} */
const steps = $$("details[name=step]");
const [cameraStep, throwStep, namesStep] = steps;
const names = $("#names", document, HTMLTextAreaElement);
/** @type {Api.CameraReport | null} */
let report = null;
let switching = false;

/** @param {HTMLDetailsElement} step */
function open(step) {
  for (const other of steps) other.open = other === step;
  (step === namesStep ? names : $("summary", step)).focus();
}

/**
 * Test throws run while their step is open.
 * @param {Api.CameraReport} report
 */
async function switchTest({ size, test }) {
  const wanted = throwStep.open && !document.hidden && Boolean(size);
  if (switching || wanted === Boolean(test)) return;
  switching = true;
  await attempt($(":scope > .error", throwStep), () => act({ test: wanted ? DICE : null }));
  switching = false;
}

/** @param {Api.CameraReport} latest */
function draw(latest) {
  report = latest;
  switchTest(report);
  const { state, test, findings } = report;
  drawStatus($("#status"), report);
  $("#camera-chosen").toggleAttribute("disabled", state !== "live");
  $("#watch-demo").hidden = state !== "demo";

  const last = test?.throws.at(-1);
  $("#read-rightly").toggleAttribute("disabled", !last || Boolean(last.doubt));
  const advice = last && findings.find(({ good }) => !good)?.words;
  redraw($("#reading"), { hint: test?.hint, last, advice }, reading);
}

/** @param {{hint?: string, last?: Api.TrialThrow, advice?: string}} test */
function reading({ hint, last, advice }) {
  if (hint === undefined) return el("p", msg("There is no picture yet. Choose a camera in step 1, or skip this."));
  if (!last) {
    return [el("p", dice(Array(DICE).fill(null))), el("p", el("b", hint)), el("p", msg("This throw is not scored."))];
  }
  return [
    el("p", dice(last.values)),
    el("p", last.doubt ? [last.doubt, " ", msg("Throw again.")] : msg("If that is wrong, throw again.")),
    el("p.hint", hint),
    advice && el("p.hint", advice),
  ];
}

/** @type {() => Promise<Api.ClassList>} */
const readNames = () => post("/api/names/read", { text: names.value });

$("#camera-chosen").onclick = () => open(throwStep);
$("#no-camera").onclick = () =>
  attempt($(":scope > .error", cameraStep), async () => {
    // The demo ends by itself when a game starts, and then a camera can still be plugged in.
    if (report?.state !== "demo") await act({ source: "none" });
    open(namesStep);
  });
$("#read-rightly").onclick = $("#skip-throw").onclick = () => open(namesStep);

names.oninput = () =>
  attempt($(".error", namesStep), async () => {
    const typed = names.value;
    const { names: found, ignored, notes } = await readNames();
    if (typed !== names.value) return;
    const lines = [
      found.length &&
        plural("{count} player: {names}", "{count} players: {names}", found.length, { names: found.join(" · ") }),
      ignored.length && msg("Left out: {lines}", { lines: ignored.map(({ text }) => text).join(" · ") }),
      ...notes,
    ];
    say($("#names-read"), lines.filter(Boolean).join("\n"));
  });

const form = $("form", namesStep);
form.onsubmit = async (event) => {
  event.preventDefault();
  const button = $("button", form, HTMLButtonElement);
  button.disabled = true;
  button.disabled = await attempt($(".error", form), async () => {
    await post("/api/games", { game: form.dataset.game, players: (await readNames()).names });
    location.assign("/");
  });
};

mountChooser($("#chooser"));
followPicture($("#picture", document, HTMLImageElement));
followReport(draw, (words) => say($("#status"), words));
