// Plots the energy and the work of each step, with a line for each pane.

import { find, freshContext, part, setText } from "./dom.js";
import { metric } from "./numbers.js";

/** @import { PaneView } from "./protocol.js" */

/** A range of energy is at least this share of its greatest value, so that rounding does not look like change. */
const LEAST_RANGE = 0.05;
const INSET = 3;

const style = getComputedStyle(document.documentElement);
const COLOURS = ["--a", "--b"].map((name) => style.getPropertyValue(name));
const PLOTS = [
  { figure: part("#energy"), column: 1, unit: "J", fromZero: false },
  { figure: part("#work"), column: 2, unit: "", fromZero: true },
];

/** @param {PaneView[]} panes */
export function drawPlots(panes) {
  const samples = panes.flatMap((pane) => pane.samples);
  const [start, end] = range(samples.map(([time]) => time));
  for (const { figure, column, unit, fromZero } of PLOTS) {
    const canvas = find("canvas", HTMLCanvasElement, figure);
    const [context, width, height] = [freshContext(canvas), canvas.clientWidth, canvas.clientHeight];
    const [least, most] = range(samples.map((sample) => sample[column]));
    const margin = Math.max(LEAST_RANGE * Math.abs(most) - (most - least), 0) / 2;
    const [low, high] = fromZero ? [0, most] : [least - margin, most + margin];
    setText(part(".range", figure), `${metric(low, unit)} to ${metric(high, unit)}`);
    figure.querySelectorAll("b").forEach((value, index) => {
      const last = panes.at(index)?.samples.at(-1);
      setText(value, last ? metric(last[column], unit) : "");
    });
    for (const [index, pane] of [...panes.entries()].reverse()) {
      context.beginPath();
      for (const sample of pane.samples) {
        const [x, y] = [(sample[0] - start) / (end - start || 1), (sample[column] - low) / (high - low || 1)];
        context.lineTo(x * width, height - INSET - y * (height - 2 * INSET));
      }
      Object.assign(context, { strokeStyle: COLOURS[index], lineWidth: 1.5, lineJoin: "round" }).stroke();
    }
  }
}

/** @param {number[]} values */
function range(values) {
  return [Math.min(...values), Math.max(...values)];
}
