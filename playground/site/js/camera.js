// What part of the world is in view. Both panes share one camera.

import { clamp } from "./numbers.js";

/** @import { Point } from "./protocol.js" */

/**
 * The middle, the width and the height of what must be in view, in metres.
 * @typedef {[x: number, y: number, width: number, height: number]} Framing
 */

/** The engine's range, in metres from the origin, less a margin. */
const RANGE = 2000;
const [LEAST_SIDE, GREATEST_SIDE] = [0.2, 2 * RANGE];
const MARGIN = 1.15;

/** @type {(extent: [Point, Point] | null) => Framing} */
export function framingOf(extent) {
  const [[left, bottom], [right, top]] = extent ?? [
    [-5, -5],
    [5, 5],
  ];
  return [(left + right) / 2, (bottom + top) / 2, MARGIN * (right - left), MARGIN * (top - bottom)];
}

export class Camera {
  /** @type {Framing} */
  framing = [0, 0, 10, 10];
  /** @type {Framing} */
  home = this.framing;
  /** Of a pane, in CSS pixels. */
  size = { width: 1, height: 1 };

  /** @param {Framing} framing */
  look([x, y, width, height]) {
    const side = (/** @type {number} */ metres) => clamp(metres, LEAST_SIDE, GREATEST_SIDE);
    this.framing = [clamp(x, -RANGE, RANGE), clamp(y, -RANGE, RANGE), side(width), side(height)];
  }

  /** Pixels to the metre. */
  get scale() {
    return Math.min(this.size.width / this.framing[2], this.size.height / this.framing[3]);
  }

  /** @returns {Point} */
  get middle() {
    return [this.size.width / 2, this.size.height / 2];
  }

  /** @returns {[Point, Point]} */
  get corners() {
    return [this.toWorld([0, this.size.height]), this.toWorld([this.size.width, 0])];
  }

  /** @type {(point: Point) => Point} */
  toScreen([x, y]) {
    const { scale, framing, size } = this;
    return [size.width / 2 + (x - framing[0]) * scale, size.height / 2 - (y - framing[1]) * scale];
  }

  /**
   * A pixel's place in the world, or the nearest one that the engine takes.
   * @type {(pixel: Point) => Point}
   */
  toWorld([x, y]) {
    const { scale, framing, size } = this;
    const place = (/** @type {number} */ metres) => clamp(metres, -RANGE, RANGE);
    return [place(framing[0] + (x - size.width / 2) / scale), place(framing[1] - (y - size.height / 2) / scale)];
  }

  /** @param {Point} pixels how far the picture moves */
  pan([right, down]) {
    const [x, y, width, height] = this.framing;
    this.look([x - right / this.scale, y + down / this.scale, width, height]);
  }

  /**
   * @param {number} factor
   * @param {Point} pixel the one that stays where it is
   */
  zoom(factor, pixel = this.middle) {
    const [[x, y, width, height], fixed] = [this.framing, this.toWorld(pixel)];
    this.look([x, y, width / factor, height / factor]);
    const moved = this.toScreen(fixed);
    this.pan([pixel[0] - moved[0], pixel[1] - moved[1]]);
  }
}
