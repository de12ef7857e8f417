// The class's prediction: a shape that they pick, or draw across the chart.

import { barPlot } from "../charts/bars.js";
import { $$, el, fill } from "../dom.js";
import { msg } from "../messages.js";

/** Each shape's height, from 0 at the left of the chart to 1 at its right. @type {[string, (across: number) => number][]} */
const SHAPES = [
  [msg("Flat"), () => 0.5],
  [msg("A hill"), (across) => 0.95 - 1.6 * Math.abs(across - 0.5)],
  [msg("Rising"), (across) => 0.1 + 0.85 * across],
  [msg("Falling"), (across) => 1 - across],
  [msg("Falling, then slowly"), (across) => 0.04 ** across],
];

/** @param {Api.LabView} lab @param {(heights: number[]) => void} onSketch @param {() => void} onDone */
export function sketch({ outcomes, title, faces, shares_add_up }, onSketch, onDone) {
  const predicted = outcomes.map((outcome) => outcome.predicted ?? 0);
  const scale = shares_add_up ? 0.9 / (Math.max(...predicted) || 1) : 1;
  let heights = predicted.map((share) => share * scale);
  /** @type {number | null} the column last drawn in, while the pointer is down */
  let from = null;

  const area = el(".sketch-area", {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      area.setPointerCapture(event.pointerId);
      drawTo(event);
    },
    onpointermove: (event) => from !== null && drawTo(event),
    onlostpointercapture() {
      from = null;
      onSketch(heights);
    },
  });

  /** A quick stroke skips columns, so it is drawn as a line from the last one. @param {PointerEvent} event */
  function drawTo({ clientX, clientY }) {
    const boxes = $$(".heights", area).map((column) => column.getBoundingClientRect());
    const to = Math.max(0, boxes.filter((box) => box.left <= clientX).length - 1);
    const height = Math.min(1, Math.max(0, (boxes[to].bottom - clientY) / boxes[to].height));
    const [start, was] = [from ?? to, heights[from ?? to]];
    for (let column = Math.min(start, to); column <= Math.max(start, to); column++)
      heights[column] = column === to ? height : was + ((height - was) * (column - start)) / (to - start);
    from = to;
    show();
  }

  function show() {
    const bars = outcomes.map(({ value, label }, index) => ({
      value,
      label,
      count: 0,
      share: null,
      predicted: heights[index],
    }));
    fill(area, barPlot(bars, { title, faces, top: 1 }));
  }

  /** @param {[string, (across: number) => number]} shape */
  function shapeButton([name, height]) {
    const onclick = () => {
      heights = outcomes.map((_, index) => height(index / (outcomes.length - 1)));
      show();
      onSketch(heights);
    };
    const sample = [0, 0.25, 0.5, 0.75, 1].map((across) => el("i", { style: { "--at": `${100 * height(across)}%` } }));
    return el("button.small", { type: "button", onclick, "aria-label": name, title: name }, el("span.shape", sample));
  }

  show();
  return el(
    "section.card.chart.sketch",
    el(
      ".row",
      el("h2", msg("What do you expect? Draw it, or pick a shape.")),
      el(".row", SHAPES.map(shapeButton), el("button.primary", { type: "button", onclick: onDone }, msg("Now throw"))),
    ),
    area,
  );
}
