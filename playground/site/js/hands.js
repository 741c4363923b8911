// Dragging, throwing, shooting, panning and zooming, by mouse, touch or keyboard.

import { find, input, isSpokenFor, part } from "./dom.js";
import { clamp } from "./numbers.js";

/** @import { Camera } from "./camera.js" */
/** @import { Input, Point } from "./protocol.js" */

/** How far from a body a pointer still takes hold of it, in pixels. */
const REACH = { mouse: 5, finger: 16 };
/** A shorter stroke is a tap, in pixels. */
const TAP = 10;
/** A shot's radius, in pixels. */
const SHOT_RADIUS = 4;
/** The least and the greatest radius that is sent to the engine, in metres. */
const RADII = [0.002, 50];
/** How far a key moves the sight, in pixels, and how much it zooms. */
const [KEY_STRIDE, KEY_ZOOM] = [16, 1.25];
/** The pixels of scrolling that zoom by a factor of e, and the pixels in a line of it. */
const [WHEEL_ZOOM, WHEEL_LINE] = [400, 30];
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(a: Point, b: Point) => Point} */
const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];

export class Hands {
  /**
   * What to draw over the picture, in pixels.
   * @type {{ from: Point | null, to: Point } | null}
   */
  sight = null;
  #camera;
  #send;
  #redraw;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {"idle" | "holding" | "aiming" | "panning"} */
  #doing = "idle";

  /**
   * @param {Camera} camera
   * @param {(input: Input) => Promise<boolean>} send says whether the scene took the input
   * @param {() => void} redraw
   */
  constructor(camera, send, redraw) {
    this.#camera = camera;
    this.#send = send;
    this.#redraw = redraw;
  }

  /** @param {HTMLCanvasElement} canvas */
  attach(canvas) {
    /** @type {<K extends keyof HTMLElementEventMap>(type: K, act: (event: HTMLElementEventMap[K]) => void) => void} */
    const on = (type, act) => {
      canvas.addEventListener(type, (event) => {
        if (document.body.classList.contains("game")) return;
        act(event);
        this.#redraw();
      });
    };
    on("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#press(event);
    });
    on("pointermove", (event) => this.#move(event));
    on("pointerup", (event) => this.#lift(event));
    on("pointercancel", (event) => this.#lift(event));
    on("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE);
      this.#camera.zoom(Math.exp(-pixels / WHEEL_ZOOM), [event.offsetX, event.offsetY]);
    });
    on("keydown", (event) => {
      if (!isSpokenFor(event) && this.#type(event)) event.preventDefault();
    });
    on("blur", () => {
      if (this.#pointers.size === 0) this.#become("idle");
    });
  }

  /** @param {"idle" | "holding" | "aiming" | "panning"} doing */
  #become(doing) {
    if (this.#doing === "holding") this.#send({ release: null });
    this.#doing = doing;
    this.sight = null;
  }

  /** @param {PointerEvent} event */
  #press({ pointerId, pointerType, button, offsetX, offsetY }) {
    /** @type {Point} */
    const pixel = [offsetX, offsetY];
    this.#pointers.set(pointerId, pixel);
    if (this.#pointers.size > 1 || button !== 0) {
      this.#become("panning");
    } else if (input("#shoot").checked) {
      this.#become("aiming");
      this.sight = { from: pixel, to: pixel };
    } else {
      this.#become("holding");
      this.#grab(pixel, pointerType === "mouse" ? REACH.mouse : REACH.finger).then((taken) => {
        if (!taken && this.#doing === "holding") this.#become("panning");
      });
    }
  }

  /** @param {PointerEvent} event */
  #move({ pointerId, offsetX, offsetY }) {
    /** @type {Point} */
    const pixel = [offsetX, offsetY];
    const last = this.#pointers.get(pointerId);
    if (!last) return;
    this.#pointers.set(pointerId, pixel);
    if (this.#doing === "holding") this.#send({ drag: this.#place(pixel) });
    if (this.#doing === "aiming" && this.sight) this.sight.to = pixel;
    if (this.#doing !== "panning") return;
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    if (!other) return this.#camera.pan(minus(pixel, last));
    const [before, after] = [last, pixel].map((finger) => Math.max(Math.hypot(...minus(finger, other)), 1));
    this.#camera.zoom(after / before, [(last[0] + other[0]) / 2, (last[1] + other[1]) / 2]);
    this.#camera.pan([(pixel[0] - last[0]) / 2, (pixel[1] - last[1]) / 2]);
  }

  /** @param {PointerEvent} event */
  #lift({ pointerId, type }) {
    if (!this.#pointers.delete(pointerId)) return;
    if (this.#doing === "aiming" && this.sight && type === "pointerup") this.#shoot(this.sight.from, this.sight.to);
    if (this.#pointers.size === 0) this.#become("idle");
  }

  /**
   * Says whether the key is one of its own.
   * @param {KeyboardEvent} event
   */
  #type({ key, shiftKey }) {
    const { width, height } = this.#camera.size;
    const [x, y] = this.sight?.to ?? this.#camera.middle;
    if (key in ARROWS) {
      const [right, down] = ARROWS[key].map((share) => share * KEY_STRIDE);
      const inside = x + right > 0 && x + right < width && y + down > 0 && y + down < height;
      const pans = shiftKey || !inside;
      if (pans) this.#camera.pan([-right, -down]);
      this.sight = { from: null, to: pans ? [x, y] : [x + right, y + down] };
      if (this.#doing === "holding") this.#send({ drag: this.#place(this.sight.to) });
    } else if (key === "Enter") {
      this.#become(this.#doing === "holding" ? "idle" : "holding");
      this.sight = { from: null, to: [x, y] };
      if (this.#doing !== "holding") return true;
      this.#grab([x, y], REACH.finger).then((taken) => {
        if (!taken) this.#doing = "idle";
      });
    } else if (key.toLowerCase() === "f") {
      this.#shoot(null, [x, y]);
    } else {
      return false;
    }
    return true;
  }

  /** @type {(pixel: Point, reach: number) => Promise<boolean>} */
  #grab(pixel, reach) {
    return this.#send({ grab: { at: this.#place(pixel), reach: this.#radius(reach) } });
  }

  /**
   * Shoots along a stroke. A tap is shot at from the left edge.
   * @type {(start: Point | null, end: Point) => void}
   */
  #shoot(start, end) {
    /** @type {Point} */
    const muzzle = start && Math.hypot(...minus(end, start)) > TAP ? start : [-SHOT_RADIUS, end[1]];
    const [[right, down], speed] = [minus(end, muzzle), Number(find("#muzzle", HTMLSelectElement).value)];
    const scale = speed / (Math.hypot(right, down) || 1);
    /** @type {Point} */
    const velocity = [Math.round(right * scale * 100) / 100, Math.round(-down * scale * 100) / 100];
    this.#send({ shoot: { from: this.#place(muzzle), velocity, radius: this.#radius(SHOT_RADIUS) } });
  }

  /**
   * To the millimetre, which keeps a saved scene short.
   * @type {(pixel: Point) => Point}
   */
  #place(pixel) {
    const [x, y] = this.#camera.toWorld(pixel);
    return [Number(x.toFixed(3)), Number(y.toFixed(3))];
  }

  /** @param {number} pixels */
  #radius(pixels) {
    return clamp(Number((pixels / this.#camera.scale).toPrecision(2)), RADII[0], RADII[1]);
  }
}

/** @type {(camera: Camera, redraw: () => void) => void} */
export function attachZoomButtons(camera, redraw) {
  const moves = {
    "#zoom-in": () => camera.zoom(KEY_ZOOM),
    "#zoom-out": () => camera.zoom(1 / KEY_ZOOM),
    "#zoom-home": () => camera.look(camera.home),
  };
  for (const [selector, move] of Object.entries(moves)) {
    part(selector).onclick = () => {
      move();
      redraw();
    };
  }
}
