// What the gallery's scenes are made of, in the format of docs/scene-format.md.

/** @import { Point } from "../js/protocol.js" */
/** @typedef {Record<string, unknown>} Keys */

export const GRAVITY = [0, -10];

/** @type {(width: number, height: number, keys?: Keys) => Keys} */
export function box(width, height, keys) {
  const [x, y] = [width / 2, height / 2];
  return polygon([-x, -y, x, -y, x, y, -x, y], keys);
}

/** @type {(coordinates: number[], keys?: Keys) => Keys} */
export const polygon = (coordinates, keys) => ({ kind: "polygon", points: pairs(coordinates), ...keys });

/** @type {(coordinates: number[], keys?: Keys) => Keys} */
export const chain = (coordinates, keys) => ({ kind: "chain", points: pairs(coordinates), ...keys });

/** @type {(coordinates: number[], keys?: Keys) => Keys} */
export const outline = (coordinates, keys) => ({ kind: "outline", points: pairs(coordinates), ...keys });

/** @type {(radius: number, keys?: Keys) => Keys} */
export const disc = (radius, keys) => ({ kind: "circle", radius, ...keys });

/** @type {(a: Point, b: Point, radius: number, keys?: Keys) => Keys} */
export const capsule = (a, b, radius, keys) => ({ kind: "capsule", a, b, radius, ...keys });

/** @type {(position: Point, ...shapes: Keys[]) => Keys} */
export const fixed = (position, ...shapes) => ({ type: "static", position, shapes });

/** @type {(position: Point, shape: Keys, keys?: Keys) => Keys} */
export const loose = (position, shape, keys) => ({ type: "dynamic", position, shapes: [shape], ...keys });

/**
 * A floor whose top is at y = 0.
 * @param {number} width
 */
export const floor = (width) => fixed([0, -5], box(width, 10));

/** @type {<T>(count: number, make: (index: number) => T) => T[]} */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @param {number[]} coordinates */
const pairs = (coordinates) => times(coordinates.length / 2, (index) => coordinates.slice(2 * index, 2 * index + 2));

/** A scene that is being put together. */
export class Draft {
  /** @type {Keys[]} */
  bodies = [];
  /** @type {Keys[]} */
  joints = [];

  /**
   * @param {string} name
   * @param {number} seconds
   * @param {Keys} [keys]
   */
  constructor(name, seconds, keys) {
    this.head = { name, steps: 60 * seconds, gravity: GRAVITY, ...keys };
  }

  /**
   * Gives the body's index.
   * @param {Keys} body
   */
  add(body) {
    return this.bodies.push(body) - 1;
  }

  /** @type {(kind: string, a: number, b: number, anchor: Point, keys?: Keys) => void} */
  join(kind, a, b, anchor, keys) {
    this.joints.push({ kind, a, b, anchor, ...keys });
  }

  /** Its numbers are rounded, so that they are short and the same in every browser. */
  toText() {
    const scene = { ...this.head, bodies: this.bodies, joints: this.joints };
    return JSON.stringify(scene, (_, value) => (typeof value === "number" ? Number(value.toFixed(4)) : value));
  }
}
