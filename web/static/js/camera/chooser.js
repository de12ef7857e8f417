// Chooses the laptop's camera: a live thumbnail of each one plugged in, this browser, or an address.
// A page that mounts it also links css/camera-chooser.css.

import { mountDeviceCamera } from "../device-camera/main.js";
import { $, $$, el, fill, redraw } from "../dom.js";
import { msg } from "../messages.js";
import { followThumbnail } from "./picture.js";
import { act, attempt, followReport } from "./report.js";

/**
 * @param {Element} element
 * @param {Record<string, string>} [others] the sources to offer besides real cameras, each with its label
 */
export function mountChooser(element, others = {}) {
  const cameras = el("div.cameras", { role: "group", "aria-label": msg("Cameras") });
  const browser = el("div");
  const address = el("input", {
    required: true,
    maxlength: 2000,
    autocomplete: "off",
    spellcheck: "false",
    placeholder: "192.168.1.20:8080/video",
  });
  const refusal = el("p.error", { role: "alert" });
  const remembered = el("p.row");
  const deviceCamera = mountDeviceCamera(browser, "laptop");
  let untouched = true;
  /** @type {string | null} */
  let beingTried = null;

  /** @param {string} source */
  const choose = (source) => attempt(refusal, () => act({ source }).then(() => deviceCamera.stop()));

  /** @type {(value: string, look: string, ...content: import("../dom.js").Children) => HTMLElement} */
  const button = (value, look, ...content) =>
    el("button", { type: "button", class: look, value, onclick: () => choose(value) }, content);

  /** @param {string} name */
  function tile(name) {
    const image = el("img", { alt: "" });
    followThumbnail(image, name);
    return button(name, "camera", image, el("span.note", { hidden: true }, msg("No picture")), el("span", name));
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const source = address.value;
    beingTried = (await choose(source)) ? source : null;
  }

  async function forget() {
    if (await attempt(refusal, () => act({ forget_stream: true }))) address.value = "";
  }

  /** @param {Api.CameraReport} report */
  function draw({ cameras: names, kind, source, state, stream, unavailable }) {
    redraw(cameras, names, () => names.map(tile));
    redraw(
      remembered,
      stream,
      () =>
        stream && [
          el("span.hint", msg("Remembered: {address}", { address: stream })),
          el("button.small", { type: "button", onclick: forget }, msg("Forget this stream")),
        ],
    );
    for (const image of $$("img", cameras)) image.hidden = kind === "browser"; // the browser may need any of them
    const inUse = kind === "demo" || kind === "none" ? kind : source;
    for (const choice of /** @type {HTMLButtonElement[]} */ ($$("button[value]", element))) {
      const [isInUse, note] = [choice.value === inUse, $(".note", choice)];
      choice.setAttribute("aria-pressed", `${isInUse}`);
      if (note) note.hidden = !(isInUse ? state === "fault" : unavailable.includes(choice.value));
    }
    // It stays for correcting until it works. Then any password goes, since this page may be on the projector.
    const works = beingTried === address.value && kind === "stream" && state === "live";
    if (works || (untouched && !address.value)) address.value = stream ?? "";
    untouched = false;
  }

  const field = el("label.field", msg("Stream address or file path"), address);
  const more = el(
    "details",
    el("summary", msg("A phone, a network camera or a video")),
    el(
      "p.hint",
      msg("For a phone, pair it from the board’s Menu, then press “Use this device’s camera” on the phone."),
    ),
    el("form.row", { onsubmit }, field, el("button", msg("Use it"))),
  );
  const otherButtons = Object.entries(others).map(([source, label]) => button(source, "", label));
  fill(element, el("div.chooser", cameras, el("div.row", browser, otherButtons), more, remembered, refusal));
  followReport(draw);
}
