// Draws a pane's picture.

import { metric } from "./numbers.js";

/** @import { Camera } from "./camera.js" */
/** @import { Joint, Mark, Picture, Piece, Point } from "./protocol.js" */
/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {{ contacts: boolean, paths: boolean, impacts: boolean, loads: boolean }} Layers */

const BODIES = ["#5eb8ff", "#5fd9b8", "#ffc966", "#ff8f7a", "#b79bff", "#8fdc70"];
const LOOKS = {
  static: { fill: "#232d42", line: "#b4c2de" },
  kinematic: { fill: "#55648a", line: "#dfe7f8" },
  bullet: { fill: "#ffd98a", line: "#fff2d0" },
  sensor: { fill: "#5fd9b818", line: "#5fd9b888" },
  oneWay: { fill: "#2d5560", line: "#7fe0e8" },
};
const INK = {
  grid: "#ffffff0b",
  text: "#93a1bd",
  path: "#ffc966",
  impact: "#ff6b8b",
  contact: "#ffffff",
  label: "#0c111cd0",
};
/** A smaller body would not be seen, in pixels. */
const LEAST_RADIUS = 3;
/** The least pixels between lines of the grid. */
const GRID = 32;
/** Up to this many joints all have their loads written beside them. Of more, only the most loaded has. */
const MOST_LABELS = 5;
const FONT = "11px Inter, system-ui, sans-serif";

/** @type {(context: Context, camera: Camera, picture: Picture, layers: Layers) => void} */
export function drawPicture(context, camera, picture, layers) {
  Object.assign(context, { lineCap: "round", lineJoin: "round", font: FONT });
  drawGrid(context, camera);
  if (layers.paths) picture.paths.forEach((path) => drawPath(context, camera, path));
  picture.rays.forEach((ray) => drawPath(context, camera, ray));
  context.globalAlpha = 1;
  drawGround(context, camera, picture.pieces.filter(isGround));
  for (const piece of picture.pieces) if (!isGround(piece)) drawPiece(context, camera, piece);
  drawJoints(context, camera, picture.joints, layers.loads);
  if (layers.contacts) drawContacts(context, camera, picture.contacts);
  if (layers.impacts) picture.impacts.forEach((impact) => drawImpact(context, camera, impact));
  context.globalAlpha = 1;
}

/**
 * The line along which a shot will go, or the sight that the keyboard moves.
 * @type {(context: Context, from: Point | null, to: Point) => void}
 */
export function drawSight(context, from, [x, y]) {
  context.setLineDash([2, 6]);
  trace(context, [from ?? [x, y], [x, y]]);
  stroke(context, INK.contact, 1.5);
  context.setLineDash([]);
  circle(context, [x, y], 9);
  stroke(context, INK.contact, 1.5);
}

/** @type {(context: Context, points: Point[]) => void} */
function trace(context, points) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}

/** @type {(context: Context, centre: Point, radius: number) => void} */
function circle(context, [x, y], radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @type {(context: Context, colour: string, width: number) => void} */
function stroke(context, colour, width) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

/** @type {(context: Context, colour: string) => void} */
function fill(context, colour) {
  context.fillStyle = colour;
  context.fill();
}

/** @type {(context: Context, camera: Camera) => void} */
function drawGrid(context, camera) {
  const [{ width, height }, least] = [camera.size, GRID / camera.scale];
  const decade = 10 ** Math.floor(Math.log10(least));
  const metres = decade * ([1, 2, 5].find((times) => times * decade >= least) ?? 10);
  const [pixels, origin] = [metres * camera.scale, camera.toScreen([0, 0])];
  context.fillStyle = INK.grid;
  for (let x = origin[0] % pixels; x < width; x += pixels) context.fillRect(Math.round(x), 0, 1, height);
  for (let y = origin[1] % pixels; y < height; y += pixels) context.fillRect(0, Math.round(y), width, 1);
  context.fillStyle = INK.text;
  context.fillRect(width - 12 - pixels, 26, pixels, 1);
  context.textAlign = "center";
  context.fillText(metric(metres, "m"), width - 12 - pixels / 2, 21);
}

/** @param {Piece} piece */
const isGround = ({ look, corners }) => look === "static" && corners.length > 2;

/**
 * Static polygons are filled over their own edges, so that tiles and the pieces of an outline look like one shape.
 * @type {(context: Context, camera: Camera, pieces: Piece[]) => void}
 */
function drawGround(context, camera, pieces) {
  const outlines = pieces.map(({ corners }) => corners.map((corner) => camera.toScreen(corner)));
  for (const [colour, width] of /** @type {const} */ ([
    [LOOKS.static.line, 3.5],
    [LOOKS.static.fill, 1],
  ])) {
    for (const outline of outlines) {
      trace(context, outline);
      context.closePath();
      fill(context, LOOKS.static.fill);
      stroke(context, colour, width);
    }
  }
}

/** @type {(context: Context, camera: Camera, piece: Piece) => void} */
function drawPiece(context, camera, { corners, radius, angle, look, colour }) {
  const own = BODIES[colour % BODIES.length];
  const paints = { ...LOOKS, awake: { fill: `${own}b8`, line: own }, asleep: { fill: `${own}58`, line: `${own}b0` } };
  const [paint, points] = [paints[look], corners.map((corner) => camera.toScreen(corner))];
  const pixels = Math.max(radius * camera.scale, points.length === 1 ? LEAST_RADIUS : 0);
  const [[x, y], end] = points;
  if (points.length === 1) {
    circle(context, [x, y], pixels);
  } else if (points.length === 2) {
    const side = Math.atan2(end[1] - y, end[0] - x) + Math.PI / 2;
    context.beginPath();
    context.arc(x, y, pixels, side, side + Math.PI);
    context.arc(...end, pixels, side + Math.PI, side);
  } else {
    trace(context, points);
  }
  context.closePath();
  fill(context, paint.fill);
  stroke(context, paint.line, radius === 0 && points.length === 2 ? 2 : 1.25);
  // A spoke shows a wheel turning.
  if (points.length === 1 && pixels > 3 * LEAST_RADIUS && look !== "static") {
    const rim = (/** @type {number} */ share) =>
      /** @type {Point} */ ([x + share * pixels * Math.cos(angle), y - share * pixels * Math.sin(angle)]);
    trace(context, [rim(0.55), rim(1)]);
    context.stroke();
  }
}

/**
 * A dot marks where the step began.
 * @type {(context: Context, camera: Camera, path: Mark) => void}
 */
function drawPath(context, camera, { points, age }) {
  const pixels = points.map((point) => camera.toScreen(point));
  context.globalAlpha = 0.85 * (1 - age) ** 1.5;
  trace(context, pixels);
  stroke(context, INK.path, 1.25);
  context.fillStyle = INK.path;
  context.fillRect(pixels[0][0] - 1.5, pixels[0][1] - 1.5, 3, 3);
}

/** @type {(context: Context, camera: Camera, impact: Mark) => void} */
function drawImpact(context, camera, { points, age }) {
  context.globalAlpha = (1 - age) ** 2;
  circle(context, camera.toScreen(points[0]), 3 + 9 * age);
  stroke(context, INK.impact, 1.75);
}

/** @type {(context: Context, camera: Camera, contacts: [Point, Point][]) => void} */
function drawContacts(context, camera, contacts) {
  context.fillStyle = INK.contact;
  for (const [point, normal] of contacts) {
    const [x, y] = camera.toScreen(point);
    context.fillRect(x - 1.5, y - 1.5, 3, 3);
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + 8 * normal[0], y - 8 * normal[1]);
    stroke(context, `${INK.contact}a0`, 1);
  }
}

/**
 * A load goes from green to red: as a share of the joint's strength, or if it has none, of the greatest load.
 * @type {(context: Context, camera: Camera, joints: Joint[], loads: boolean) => void}
 */
function drawJoints(context, camera, joints, loads) {
  const greatest = joints.reduce((most, { force }) => Math.max(most, force), Number.MIN_VALUE);
  for (const joint of joints) {
    const share = Math.min(joint.force / (joint.strength || greatest), 1);
    const colour = loads ? `hsl(${150 - 150 * share} 85% 62%)` : LOOKS.static.line;
    const points = joint.points.map((point) => camera.toScreen(point));
    if (joint.line) {
      context.setLineDash(joint.line === "dashed" ? [3, 4] : []);
      trace(context, points);
      stroke(context, colour, 1.5);
    }
    for (const point of joint.line ? points : points.slice(-1)) {
      circle(context, point, loads ? 2 + 2 * share : 1.5);
      fill(context, colour);
    }
  }
  context.setLineDash([]);
  if (!loads) return;
  const labelled = joints.length <= MOST_LABELS ? joints : joints.filter(({ force }) => force === greatest).slice(0, 1);
  for (const joint of labelled) drawLoad(context, camera, joint);
}

/** @type {(context: Context, camera: Camera, joint: Joint) => void} */
function drawLoad(context, camera, { points, force }) {
  const [[x, y], [endX, endY]] = points.slice(-2).map((point) => camera.toScreen(point));
  const [text, across, down] = [metric(force, "N"), (x + endX) / 2, (y + endY) / 2 + 24];
  const width = context.measureText(text).width + 10;
  context.beginPath();
  context.roundRect(across - width / 2, down - 12, width, 16, 5);
  fill(context, INK.label);
  context.fillStyle = INK.contact;
  context.fillText(text, across, down);
}
