// Tells from small copies of the picture whether anything has moved, so that a still table sends few frames.
// benchmarks/sender.py does the same in Python: change both together.

const LONG_SIDE = 160; // pixels
const CHANGE_LEVELS = 20; // in any channel; a white die on white paper differs by little more
const LEAST_PIXELS = 3;

export class Motion {
  #context = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  /** @type {Uint8ClampedArray | null} */
  #baseline = null;
  /** @type {Uint8ClampedArray | null} */
  #latest = null;

  /**
   * The share of the picture that differs from the baseline, or 0 when it is only noise.
   * @param {HTMLCanvasElement} picture
   */
  measure(picture) {
    const context = this.#context;
    const scale = LONG_SIDE / Math.max(picture.width, picture.height);
    const [width, height] = [picture.width, picture.height].map((side) => Math.max(1, Math.round(side * scale)));
    if (context.canvas.width !== width || context.canvas.height !== height) {
      Object.assign(context.canvas, { width, height });
      this.#baseline = null;
    }
    context.imageSmoothingQuality = "medium"; // averages the sensor's noise away
    context.drawImage(picture, 0, 0, width, height);
    const [now, then] = [context.getImageData(0, 0, width, height).data, this.#baseline];
    this.#latest = now;
    if (!then) return 1;
    /** @param {number} at */
    const differs = (at) => Math.abs(now[at] - then[at]) > CHANGE_LEVELS;
    let changed = 0;
    for (let at = 0; at < now.length; at += 4) if (differs(at) || differs(at + 1) || differs(at + 2)) changed += 1;
    return changed < LEAST_PIXELS ? 0 : changed / (width * height);
  }

  /** Makes the picture last measured the baseline. */
  keep() {
    this.#baseline = this.#latest;
  }
}
