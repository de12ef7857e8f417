// This device as a table's camera: the button, the preview with the dice outlined, and a word of coaching.

import { del, post } from "../api.js";
import { el, fill, redraw } from "../dom.js";
import { msg } from "../messages.js";
import { whenLoaded } from "../when_loaded.js";
import { saveChoice, savedChoice } from "./choice.js";
import { offerSecurePage } from "./help.js";
import { cameraIds, canUseCamera, nameOf, openCamera, watchForFreezing, whyNot } from "./media.js";
import { Sender } from "./sender.js";

/** @typedef {import("./choice.js").Choice} Choice */

const STYLES = "/static/css/device-camera.css";
const RELEASE_MS = 800; // for Dice Companion to let go of a webcam that this browser is about to open
const POINT_IT = msg("Point the camera down at the table, and throw.");

/** @param {string} tableId */
export const deviceCameraIsOn = (tableId) => Boolean(savedChoice(tableId));

/**
 * Returns the camera, which has `start()` and `stop()`. It starts by itself if it was on before a reload.
 * @param {Element} element
 * @param {string} tableId
 */
export function mountDeviceCamera(element, tableId) {
  if (!document.querySelector(`link[href="${STYLES}"]`)) {
    document.head.append(el("link", { rel: "stylesheet", href: STYLES }));
  }
  return new DeviceCamera(element, tableId);
}

/** @type {(label: string, onclick: () => unknown, look?: string) => HTMLElement} */
const button = (label, onclick, look = "small") => el("button", { type: "button", class: look, onclick }, label);

// A new name makes the server start afresh, and take this device in place of any other.
const newSender = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

class DeviceCamera {
  #table;
  /** @type {Choice | null} */
  #choice;
  /** @type {MediaStream | null} */
  #stream = null;
  /** @type {Sender | null} */
  #sender = null;
  #stopWatching = () => {};
  #attempt = 0; // rises at each opening and closing, so that a slow opening knows that it was overtaken
  #hasSeenDice = false;
  #hasOthers = false;
  #enlarged = false;
  #video = el("video", { playsinline: true, "aria-hidden": true });
  #outlines = el("span.outlines", { "aria-hidden": true });
  #preview = el(
    "button.preview",
    { type: "button", "aria-label": msg("Enlarge the picture") },
    this.#video,
    this.#outlines,
  );
  #words = el("p.words", { role: "status" });
  #on = button(msg("Use this device’s camera"), () => this.start(), "");
  #restart = button(msg("Tap to restart the camera"), () => this.start(), "primary");
  #switch = button(msg("Switch"), () => this.#switchCamera());
  #off = button(msg("Turn off"), () => this.stop());

  /**
   * @param {Element} element
   * @param {string} tableId
   */
  constructor(element, tableId) {
    this.#table = tableId;
    this.#choice = savedChoice(tableId);
    this.#video.muted = true;
    this.#switch.setAttribute("aria-label", msg("Switch camera"));
    this.#preview.onclick = () => this.#enlarge(!this.#enlarged);
    // The laptop's pages show the picture themselves, and the teacher can hide it there.
    this.#preview.classList.toggle("unseen", this.#isLaptop);
    this.#preview.inert = this.#isLaptop;
    this.#video.addEventListener("resize", () => {
      this.#preview.style.setProperty("--aspect", `${this.#video.videoWidth / this.#video.videoHeight || 16 / 9}`);
    });
    const buttons = el("div.buttons", this.#on, this.#restart, this.#switch, this.#off);
    fill(element, el("div.device-camera", this.#preview, el("div.beside", this.#words, buttons)));
    document.addEventListener("visibilitychange", () => this.#choice && this.#resume());
    // Turned upside down, a picture keeps its size, so the server could not tell.
    screen.orientation?.addEventListener("change", () => this.#sender && this.#send({ sender: newSender() }));
    this.#draw("");
    // A video that has no frame yet would hold up the page's load event.
    whenLoaded(() => this.#choice && !this.#attempt && this.#resume());
  }

  async start() {
    if (canUseCamera()) await this.#changeTo(this.#choice?.deviceId);
    else this.#draw(offerSecurePage());
  }

  /** `reason` is shown in place of the preview. */
  async stop(reason = "") {
    const choice = this.#choice;
    this.#close();
    this.#choice = null;
    saveChoice(null);
    this.#draw(reason);
    if (choice) await del(addressFor(choice)).catch(() => {});
  }

  get #isLaptop() {
    return this.#table === "laptop" && document.body.dataset.role === "host";
  }

  /** @param {boolean} enlarged */
  #enlarge(enlarged) {
    this.#enlarged = enlarged;
    this.#preview.setAttribute("aria-expanded", `${enlarged}`);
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
    this.#draw(msg("Starting the camera."));
    try {
      const stream = await this.#openStream();
      if (attempt !== this.#attempt) return release(stream);
      this.#stream = this.#video.srcObject = stream;
      const [track] = stream.getVideoTracks();
      track.addEventListener("ended", () => this.#changeTo(undefined)); // unplugged, or taken by another app
      this.#video.play().catch(() => {}); // refused only when the stream has been replaced meanwhile
      this.#stopWatching = watchForFreezing(this.#video, track, (frozen) => this.#setFrozen(frozen));
      this.#send({ deviceId: track.getSettings().deviceId });
      this.#draw(POINT_IT);
      this.#hasOthers = (await cameraIds()).length > 1;
      this.#switch.hidden = !(this.#hasOthers && this.#sender);
    } catch (error) {
      if (attempt === this.#attempt) await this.stop(whyNot(error));
    }
  }

  /** On the laptop, the program that holds the webcam may be Dice Companion itself. */
  async #openStream() {
    try {
      return await openCamera(this.#choice?.deviceId);
    } catch (error) {
      if (!this.#isLaptop || !["NotReadableError", "AbortError"].includes(nameOf(error))) throw error;
      await post("/api/camera", { source: "browser" });
      await new Promise((done) => setTimeout(done, RELEASE_MS));
      return openCamera(this.#choice?.deviceId);
    }
  }

  /**
   * Nothing is sent meanwhile, so the server too reports a fault, and plays no dice that were put down unseen.
   * @param {boolean} frozen
   */
  #setFrozen(frozen) {
    if (frozen) this.#stopSending();
    else this.#send({});
    this.#draw(frozen ? msg("The camera has stopped, so throws are not seen.") : POINT_IT);
  }

  /** @param {Partial<Choice>} changes */
  #send(changes) {
    if (!this.#choice) return;
    saveChoice(Object.assign(this.#choice, changes));
    this.#sender?.stop();
    this.#sender = new Sender(this.#video, addressFor(this.#choice), {
      reply: (answer) => this.#show(answer),
      trouble: (sentence) => this.#show({ dice: [], advice: sentence }),
      refused: (sentence) => this.stop(sentence),
    });
  }

  async #switchCamera() {
    const ids = await cameraIds();
    if (this.#choice) this.#changeTo(ids[(ids.indexOf(this.#choice.deviceId ?? "") + 1) % ids.length]);
  }

  /** @param {string | undefined} deviceId */
  #changeTo(deviceId) {
    this.#choice = { table: this.#table, sender: newSender(), deviceId };
    return this.#open();
  }

  #stopSending() {
    this.#sender?.stop();
    this.#sender = null;
    this.#hasSeenDice = false;
    this.#enlarge(false);
    fill(this.#outlines);
  }

  #close() {
    this.#attempt += 1;
    this.#stopWatching();
    this.#stopSending();
    if (this.#stream) release(this.#stream);
    this.#stream = this.#video.srcObject = null;
  }

  /** @param {Pick<Api.FrameReply, "dice" | "advice">} reply */
  #show({ dice, advice }) {
    this.#hasSeenDice ||= dice.length > 0;
    fill(this.#outlines, dice.map(outline));
    const problem = this.#sender?.shaking ? msg("Prop the device up, so that it keeps still.") : advice;
    this.#say(problem || (this.#hasSeenDice ? msg("The picture is good.") : POINT_IT), Boolean(problem));
  }

  /** @param {string} words */
  #draw(words) {
    const on = Boolean(this.#choice) && canUseCamera();
    const frozen = Boolean(this.#stream) && !this.#sender;
    this.#preview.hidden = !this.#stream;
    this.#preview.classList.toggle("frozen", frozen);
    this.#on.hidden = on;
    this.#off.hidden = !on;
    this.#restart.hidden = !frozen;
    this.#switch.hidden = !(this.#hasOthers && this.#sender);
    this.#say(words, !on || frozen);
  }

  /**
   * @param {string} words
   * @param {boolean} isProblem
   */
  #say(words, isProblem) {
    redraw(this.#words, words, () => words || null); // only on a change, or a screen reader would repeat it
    this.#words.classList.toggle("problem", isProblem);
  }
}

/** @param {Choice} choice */
const addressFor = ({ table, sender }) => `/api/tables/${encodeURIComponent(table)}/frames?sender=${sender}`;

/** @param {MediaStream} stream */
function release(stream) {
  for (const track of stream.getTracks()) track.stop();
}

/** @param {Api.DieOutline} die */
function outline({ value, sure, box: [left, top, right, bottom] }) {
  const sides = { left, top, width: right - left, height: bottom - top };
  const style = Object.fromEntries(Object.entries(sides).map(([side, share]) => [side, `${share * 100}%`]));
  return el(sure ? "span.outline" : "span.outline.unsure", { style }, el("span", sure ? `${value}` : `${value}?`));
}
