// Takes frames from a video and posts them, one request at a time: ten a second while anything moves, else few.
// benchmarks/sender.py does the same in Python: change both together.

import { msg } from "../messages.js";
import { Motion } from "./motion.js";

/** @typedef {{time: number, jpeg: Promise<Blob | null>}} Frame */
/**
 * @typedef {object} Listener
 * @property {(reply: Api.FrameReply) => void} reply
 * @property {(sentence: string) => void} trouble
 * @property {(sentence: string) => void} refused nothing more is sent after it
 */

const FRAME_MS = 100;
const STILL_FRAME_MS = 2000; // within the gap after which the server trusts nothing that it sees
const SETTLE_MS = 450; // of frames after the last motion...
const MAX_SETTLE_MS = 6000; // ...or while the server says that it is undecided
const MAX_QUEUED = 3;
const LONG_SIDE = 1280;
const QUALITY = 0.7;
const TIMEOUT_MS = 15000;
const RETRY_MS = 500;
const SHAKING_SHARE = 0.3; // of the picture, changing in every frame for...
const SHAKING_MS = 3000;
const FINAL = [401, 403, 404, 409]; // refusals that sending again cannot cure

/** It runs on across a reload, and between the pages of one browser. */
const clock = () => performance.timeOrigin + performance.now();

export class Sender {
  #video;
  #address;
  #listener;
  #motion = new Motion();
  #canvases = [document.createElement("canvas"), document.createElement("canvas")];
  #unsentAt = 0; // when the picture in the spare canvas was taken, if it has not been sent
  /** @type {Frame[]} */
  #queue = [];
  #timer;
  #posting = false;
  #stopped = false;
  #busy = false;
  #movedAt = 0;
  #queuedAt = 0;
  #steadyAt = clock();

  /**
   * @param {HTMLVideoElement} video
   * @param {string} address
   * @param {Listener} listener
   */
  constructor(video, address, listener) {
    this.#video = video;
    this.#address = address;
    this.#listener = listener;
    this.#timer = setInterval(() => this.#capture(), FRAME_MS);
  }

  get shaking() {
    return clock() - this.#steadyAt > SHAKING_MS;
  }

  stop() {
    this.#stopped = true;
    this.#queue = [];
    clearInterval(this.#timer);
  }

  #capture() {
    const { videoWidth, videoHeight, readyState } = this.#video;
    if (!videoWidth || readyState < HTMLMediaElement.HAVE_CURRENT_DATA) return;
    const [canvas, previous] = this.#canvases.reverse();
    const scale = Math.min(1, LONG_SIDE / Math.max(videoWidth, videoHeight));
    const [width, height] = [videoWidth, videoHeight].map((side) => Math.round(side * scale));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("2d", { alpha: false })?.drawImage(this.#video, 0, 0, width, height);

    const now = clock();
    const moved = this.#motion.measure(canvas);
    if (moved < SHAKING_SHARE) this.#steadyAt = now;
    if (moved) {
      // The frame before the motion shows that the dice were not there a moment ago.
      if (this.#unsentAt) this.#enqueue(previous, this.#unsentAt);
      this.#movedAt = now;
    }
    const settling = now - this.#movedAt < (this.#busy ? MAX_SETTLE_MS : SETTLE_MS);
    const due = settling || now - this.#queuedAt > STILL_FRAME_MS - FRAME_MS / 2;
    this.#unsentAt = due ? 0 : now;
    if (due) {
      this.#motion.keep();
      this.#enqueue(canvas, now);
    }
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} time
   */
  #enqueue(canvas, time) {
    const queue = this.#queue;
    this.#queuedAt = time;
    queue.push({ time, jpeg: new Promise((done) => canvas.toBlob(done, "image/jpeg", QUALITY)) });
    if (queue.length > MAX_QUEUED) {
      // Thinned where the frames are closest, so that the first of a motion and the newest both go.
      const gaps = queue.slice(2).map((frame, index) => frame.time - queue[index].time);
      queue.splice(1 + gaps.indexOf(Math.min(...gaps)), 1);
    }
    this.#postQueued();
  }

  async #postQueued() {
    if (this.#posting) return;
    this.#posting = true;
    for (let frame = this.#queue.shift(); frame; frame = this.#queue.shift()) {
      if (!(await this.#post(frame))) await new Promise((done) => setTimeout(done, RETRY_MS));
    }
    this.#posting = false;
  }

  /** @param {Frame} frame */
  async #post({ time, jpeg }) {
    const body = await jpeg;
    if (this.#stopped) return true;
    const request = { method: "POST", body, signal: AbortSignal.timeout(TIMEOUT_MS) };
    const response = await fetch(`${this.#address}&time=${(time / 1000).toFixed(3)}`, request).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (this.#stopped) return true;
    const read = Boolean(response?.ok && answer);
    this.#busy = read && answer.busy;
    if (read) this.#listener.reply(answer);
    else if (response && answer && FINAL.includes(response.status)) this.#listener.refused(answer.error);
    else this.#listener.trouble(answer?.error ?? msg("The computer is not answering. Trying again."));
    return read;
  }
}
