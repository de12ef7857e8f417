// Chooses the laptop's camera: a live thumbnail of each one plugged in, this browser, or an address.
// A page that mounts it also links css/camera-chooser.css.

import { mountDeviceCamera } from "../device-camera/main.js";
import { $, $$, el, fill } from "../dom.js";
import { followThumbnail } from "./picture.js";
import { act, followReport } from "./report.js";

const OTHERS = { demo: "Demo table", none: "No camera" };
const PHONE = "For a phone, pair it from the board’s Menu, then press “Use this device’s camera” on the phone.";

/** `others` are the sources to offer besides real cameras. */
export function mountChooser(element, { others = Object.keys(OTHERS) } = {}) {
  const cameras = el("div.cameras", { role: "group", "aria-label": "Cameras" });
  const browser = el("div");
  const address = el("input", {
    required: true,
    maxlength: 2000,
    autocomplete: "off",
    spellcheck: "false",
    placeholder: "192.168.1.20:8080/video",
  });
  const refusal = el("p.error", { role: "alert" });
  const deviceCamera = mountDeviceCamera(browser, "laptop");
  let drawnCameras;
  let submitted = null; // the address that is being tried

  async function choose(source) {
    refusal.textContent = "";
    try {
      await act({ source });
      await deviceCamera.stop();
    } catch (error) {
      refusal.textContent = error.message;
      refusal.scrollIntoView({ block: "nearest" });
    }
  }

  const button = (spec, value, ...content) => el(spec, { type: "button", value, onclick: () => choose(value) }, content);

  function tile(name) {
    const image = el("img", { alt: "" });
    followThumbnail(image, name);
    return button("button.camera", name, image, el("span.note", { hidden: true }, "No picture"), el("span", name));
  }

  async function submit(event) {
    event.preventDefault();
    const text = address.value;
    await choose(text);
    submitted = text;
  }

  function draw(report) {
    const key = JSON.stringify(report.cameras);
    if (key !== drawnCameras) fill(cameras, report.cameras.map(tile));
    if (!drawnCameras) address.value ||= report.stream ?? "";
    drawnCameras = key;
    $$("img", cameras).forEach((image) => (image.hidden = report.kind === "browser")); // the browser may need any of them
    const inUse = ["demo", "none"].includes(report.kind) ? report.kind : report.source;
    for (const choice of $$("button[value]", element)) {
      choice.setAttribute("aria-pressed", choice.value === inUse);
      const failed = choice.value === inUse ? report.state === "fault" : report.unavailable.includes(choice.value);
      if (choice.matches(".camera")) $(".note", choice).hidden = !failed;
    }
    // It stays for correcting until it works. Then any password goes, since this page may be on the projector.
    if (submitted === address.value && report.kind === "stream" && report.state === "live" && !refusal.textContent) {
      address.value = report.stream ?? "";
    }
  }

  const form = el(
    "form.row",
    { onsubmit: submit },
    el("label.field", "Stream address or file path", address),
    el("button", "Use it"),
  );
  fill(
    element,
    el(
      "div.chooser",
      cameras,
      el("div.row", browser, others.map((source) => button("button", source, OTHERS[source]))),
      el("details", el("summary", "A phone, a network camera or a video"), el("p.hint", PHONE), form),
      refusal,
    ),
  );
  followReport(draw);
}
