// The four corners of the throwing area, moved by mouse, touch or arrow keys. Positions are shares of the picture.

import { $, $$ } from "../dom.js";
import { msg } from "../messages.js";

const WHOLE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEYS_REST = 400; // milliseconds, so that a held key saves once

/** @param {number} share */
const clamp = (share) => Math.min(1, Math.max(0, share));

export class Corners {
  #frame;
  #handles;
  #save;
  #corners = WHOLE;
  #dragging = false;
  #timer = 0;

  /**
   * @param {HTMLElement} frame
   * @param {(corners: number[][]) => void} save is called after each move
   */
  constructor(frame, save) {
    this.#frame = frame;
    this.#save = save;
    this.#handles = $$(".corner", frame);
    this.#handles.forEach((handle, index) => {
      handle.addEventListener("pointerdown", (event) => this.#drag(event, handle, index));
      handle.addEventListener("keydown", (event) => this.#nudge(event, index));
    });
    this.#draw();
  }

  /**
   * Shows the saved area, unless a corner is being moved.
   * @param {number[][] | null} area
   */
  show(area) {
    if (this.#dragging || this.#timer) return;
    this.#corners = area ?? WHOLE;
    this.#draw();
  }

  /** @type {(grab: PointerEvent, handle: HTMLElement, index: number) => void} */
  #drag(grab, handle, index) {
    if (grab.button !== 0 || this.#dragging) return;
    const [startX, startY] = this.#corners[index];
    const { width, height } = this.#frame.getBoundingClientRect();
    const before = this.#corners;
    const drag = new AbortController();
    /** @param {PointerEvent} event */
    const follow = (event) =>
      this.#move(
        index,
        startX + (event.clientX - grab.clientX) / width,
        startY + (event.clientY - grab.clientY) / height,
      );
    const drop = () => {
      drag.abort();
      this.#dragging = false;
      if (this.#corners !== before) this.#save(this.#corners);
    };
    this.#dragging = true;
    handle.setPointerCapture(grab.pointerId);
    handle.addEventListener("pointermove", follow, { signal: drag.signal });
    handle.addEventListener("pointerup", drop, { signal: drag.signal });
    handle.addEventListener("pointercancel", drop, { signal: drag.signal });
  }

  /** @type {(event: KeyboardEvent, index: number) => void} */
  #nudge(event, index) {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const step = event.shiftKey ? 0.05 : 0.01;
    const [x, y] = this.#corners[index];
    this.#move(index, x + arrow[0] * step, y + arrow[1] * step);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#save(this.#corners);
    }, KEYS_REST);
  }

  /** @type {(index: number, x: number, y: number) => void} */
  #move(index, x, y) {
    this.#corners = this.#corners.map((corner, other) => (other === index ? [clamp(x), clamp(y)] : corner));
    this.#draw();
  }

  #draw() {
    const outline = `M${this.#corners.join("L")}Z`;
    $(".area-edge", this.#frame).setAttribute("d", outline);
    $(".area-outside", this.#frame).setAttribute("d", `M${WHOLE.join("L")}Z${outline}`);
    this.#corners.forEach(([x, y], index) => {
      const handle = this.#handles[index];
      const [across, down] = [x, y].map((share) => Math.round(share * 100));
      handle.style.left = `${x * 100}%`;
      handle.style.top = `${y * 100}%`;
      handle.setAttribute(
        "aria-label",
        msg("Corner {number}: {across}% across, {down}% down", { number: index + 1, across, down }),
      );
    });
  }
}
