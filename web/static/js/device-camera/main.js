// This device as a table's camera: the button, the preview with the dice outlined, and a word of coaching.

import { del, post } from "../api.js";
import { el, fill } from "../dom.js";
import { whenLoaded } from "../when_loaded.js";
import { saveChoice, savedChoice } from "./choice.js";
import { offerSecurePage } from "./help.js";
import { cameraIds, canUseCamera, openCamera, whyNot } from "./media.js";
import { Sender } from "./sender.js";

const STYLES = "/static/css/device-camera.css";
const RELEASE_MS = 800; // for Dice Companion to let go of a webcam that this browser is about to open
const PROP_IT_UP = "Prop the device up, so that it keeps still.";
const POINT_IT = "Point the camera down at the table, and throw.";

export const deviceCameraIsOn = (tableId) => Boolean(savedChoice(tableId));

/** Returns the camera, which has `start()` and `stop()`. It starts by itself if it was on before a reload. */
export function mountDeviceCamera(element, tableId) {
  if (!document.querySelector(`link[href="${STYLES}"]`)) document.head.append(el("link", { rel: "stylesheet", href: STYLES }));
  return new DeviceCamera(element, tableId);
}

const button = (label, onclick, spec = "button.small") => el(spec, { type: "button", onclick }, label);

// A new name makes the server start afresh, and take this device in place of any other.
const newSender = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

class DeviceCamera {
  #table;
  #choice;
  #stream = null;
  #sender = null;
  #attempt = 0; // rises at each opening and closing, so that a slow opening knows that it was overtaken
  #hasSeenDice = false;
  #video = el("video", { playsinline: true, "aria-hidden": true });
  #outlines = el("span.outlines", { "aria-hidden": true });
  #preview = el("button.preview", { type: "button", "aria-label": "Enlarge the picture" }, this.#video, this.#outlines);
  #words = el("p.words", { role: "status" });
  #on = button("Use this device’s camera", () => this.start(), "button");
  #switch = button("Switch", () => this.#switchCamera());
  #off = button("Turn off", () => this.stop());

  constructor(element, tableId) {
    this.#table = tableId;
    this.#choice = savedChoice(tableId);
    this.#video.muted = true;
    this.#switch.setAttribute("aria-label", "Switch camera");
    this.#preview.onclick = () => this.#enlarge(this.#preview.getAttribute("aria-expanded") !== "true");
    // The laptop's pages show the picture themselves, and the teacher can hide it there.
    if (this.#isLaptop) this.#preview.classList.add("unseen");
    this.#preview.inert = this.#isLaptop;
    this.#video.addEventListener("resize", () => {
      this.#preview.style.setProperty("--aspect", this.#video.videoWidth / this.#video.videoHeight || 16 / 9);
    });
    const buttons = el("div.buttons", this.#on, this.#switch, this.#off);
    fill(element, el("div.device-camera", this.#preview, el("div.beside", this.#words, buttons)));
    document.addEventListener("visibilitychange", () => this.#choice && this.#resume());
    // Turned upside down, a picture keeps its size, so the server could not tell.
    screen.orientation?.addEventListener("change", () => this.#sender && this.#send({ sender: newSender() }));
    this.#draw("");
    // A video that has no frame yet would hold up the page's load event.
    whenLoaded(() => this.#choice && !this.#attempt && this.#resume());
  }

  async start() {
    if (!canUseCamera()) return this.#draw(offerSecurePage());
    this.#choice = { table: this.#table, sender: newSender(), deviceId: this.#choice?.deviceId };
    await this.#open();
  }

  /** `reason` is shown in place of the preview. */
  async stop(reason = "") {
    const address = this.#choice && this.#address();
    this.#close();
    saveChoice((this.#choice = null));
    this.#draw(reason);
    if (address) await del(address).catch(() => {});
  }

  get #isLaptop() {
    return this.#table === "laptop" && document.body.dataset.role === "host";
  }

  #enlarge(large) {
    this.#preview.setAttribute("aria-expanded", large);
  }

  /** A hidden page gets no frames, so it lets go of the camera until it is shown again. */
  #resume() {
    this.#choice = savedChoice(this.#table) ?? this.#choice;
    if (document.hidden) this.#close();
    else if (canUseCamera()) this.#open();
  }

  async #open() {
    this.#close();
    const attempt = this.#attempt;
    this.#draw("Starting the camera.");
    try {
      const stream = await this.#openStream();
      if (attempt !== this.#attempt) return stream.getTracks().forEach((track) => track.stop());
      this.#stream = this.#video.srcObject = stream;
      const [track] = stream.getVideoTracks();
      track.addEventListener("ended", () => this.#changeTo(undefined)); // unplugged, or taken by another app
      this.#video.play().catch(() => {}); // refused only when the stream has been replaced meanwhile
      this.#send({ deviceId: track.getSettings().deviceId });
      this.#draw(POINT_IT);
      this.#switch.hidden = (await cameraIds()).length < 2 || !this.#stream;
    } catch (error) {
      if (attempt === this.#attempt) await this.stop(whyNot(error));
    }
  }

  /** On the laptop, the program that holds the webcam may be Dice Companion itself. */
  async #openStream() {
    try {
      return await openCamera(this.#choice.deviceId);
    } catch (error) {
      if (!this.#isLaptop || !["NotReadableError", "AbortError"].includes(error.name)) throw error;
      await post("/api/camera", { source: "browser" });
      await new Promise((done) => setTimeout(done, RELEASE_MS));
      return openCamera(this.#choice?.deviceId);
    }
  }

  #send(changes) {
    saveChoice(Object.assign(this.#choice, changes));
    this.#sender?.stop();
    this.#sender = new Sender(this.#video, this.#address(), {
      reply: (answer) => this.#show(answer),
      trouble: (sentence) => this.#show({ dice: [], advice: sentence }),
      refused: (sentence) => this.stop(sentence),
    });
  }

  async #switchCamera() {
    const ids = await cameraIds();
    if (this.#choice) this.#changeTo(ids[(ids.indexOf(this.#choice.deviceId) + 1) % ids.length]);
  }

  #changeTo(deviceId) {
    Object.assign(this.#choice, { deviceId, sender: newSender() });
    this.#open();
  }

  #close() {
    this.#attempt += 1;
    this.#sender?.stop();
    this.#stream?.getTracks().forEach((track) => track.stop());
    this.#sender = this.#stream = this.#video.srcObject = null;
    this.#hasSeenDice = false;
    this.#enlarge(false);
    fill(this.#outlines);
  }

  #address() {
    return `/api/tables/${encodeURIComponent(this.#table)}/frames?sender=${this.#choice.sender}`;
  }

  #show({ dice, advice }) {
    this.#hasSeenDice ||= dice.length > 0;
    fill(this.#outlines, dice.map(outline));
    const problem = this.#sender.shaking ? PROP_IT_UP : advice;
    this.#say(problem || (this.#hasSeenDice ? "The picture is good." : POINT_IT), Boolean(problem));
  }

  #draw(words) {
    const on = Boolean(this.#choice) && canUseCamera();
    this.#preview.hidden = !this.#stream;
    this.#on.hidden = on;
    this.#off.hidden = !on;
    if (!this.#stream) this.#switch.hidden = true;
    this.#say(words, !on);
  }

  /** Only on a change, or a screen reader would repeat it. */
  #say(words, isProblem) {
    if (this.#words.textContent !== words) this.#words.textContent = words;
    this.#words.classList.toggle("problem", isProblem);
  }
}

function outline({ value, sure, box: [left, top, right, bottom] }) {
  const sides = { left, top, width: right - left, height: bottom - top };
  const style = Object.fromEntries(Object.entries(sides).map(([side, share]) => [side, `${share * 100}%`]));
  return el(sure ? "span.outline" : "span.outline.unsure", { style }, el("span", sure ? `${value}` : `${value}?`));
}
