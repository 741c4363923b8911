// The scenes of machines and structures.

import { Draft, box, capsule, chain, disc, fixed, floor, loose, outline, polygon, times } from "./parts.js";

/** @import { Point } from "../js/protocol.js" */

export function wreckingBall() {
  const [scene, links, length, lean] = [new Draft("Wrecking ball", 12), 16, 0.45, 1.35];
  /** @type {(distance: number) => Point} */
  const along = (distance) => [-distance * Math.sin(lean), 9.4 - distance * Math.cos(lean)];
  scene.add(floor(60));
  let last = scene.add(fixed(along(0), box(1.2, 0.25)));
  for (let index = 0; index < links; index++) {
    const shape = capsule([0, -length / 2], [0, length / 2], 0.05, { density: 19 });
    const link = scene.add(loose(along((index + 0.5) * length), shape, { angle: -lean, group: 1 }));
    scene.join("revolute", last, link, along(index * length));
    last = link;
  }
  const ball = scene.add(loose(along(links * length + 0.8), disc(0.8, { density: 500 }), { group: 2 }));
  scene.join("revolute", last, ball, along(links * length));
  for (let storey = 0; storey < 5; storey++) {
    const y = 1.4 * storey;
    for (const x of [2, 3.4, 4.8]) scene.add(loose([x, y + 0.6], box(0.3, 1.2, { density: 40 })));
    scene.add(loose([3.4, y + 1.3], box(3.4, 0.2, { density: 40 })));
  }
  return scene;
}

export function bridge() {
  const [scene, planks, length, sag] = [new Draft("Loaded bridge", 14), 20, 0.6, 1.3];
  const half = (planks * length) / 2;
  /** @type {(index: number) => Point} */
  const pin = (index) => [index * length - half, sag * ((2 * index) / planks - 1) ** 2 - sag];
  const gorge = [-half, 0, -half - 0.8, -4.5, half + 0.8, -4.5, half, 0];
  const ground = scene.add(fixed([0, 0], outline([-30, 0, ...gorge, 30, 0, 30, -15, -30, -15])));
  const strength = [40_000, 1e6];
  let last = ground;
  for (let index = 0; index < planks; index++) {
    const [[x, y], [endX, endY]] = [pin(index), pin(index + 1)];
    const keys = { angle: Math.atan2(endY - y, endX - x), group: 6 };
    const plank = scene.add(loose([(x + endX) / 2, (y + endY) / 2], box(length, 0.14, { density: 60 }), keys));
    scene.join("revolute", last, plank, [x, y], { damping: 20, strength });
    last = plank;
  }
  scene.join("revolute", last, ground, pin(planks), { strength });
  for (let index = 0; index < 11; index++) {
    const [x, crate] = [0.8 * Math.ceil(index / 2) * (-1) ** index, box(0.7, 0.7, { density: 160 })];
    scene.add(loose([x, pin((x + half) / length)[1] + 0.9], crate, { from_step: 30 + 35 * index }));
  }
  scene.add(loose([0.4, 4], disc(0.7, { density: 1000 }), { from_step: 500 }));
  return scene;
}

export function cradle() {
  const [scene, radius, length, lift] = [new Draft("Newton's cradle", 30, { sleep: false }), 0.3, 3, 0.8];
  const beam = scene.add(fixed([0, length], box(4, 0.16)));
  for (let index = 0; index < 5; index++) {
    const [x, angle] = [(index - 2) * (2 * radius + 0.001), index === 0 ? lift : 0];
    /** @type {Point} */
    const centre = [x - length * Math.sin(angle), length * (1 - Math.cos(angle))];
    const ball = scene.add(loose(centre, disc(radius, { density: 3.5368, friction: 0, restitution: 1 })));
    scene.join("rod", beam, ball, [x, length], { anchor_b: centre });
  }
  return scene;
}

export function car() {
  const scene = new Draft("Car", 8);
  const bumps = times(17, (index) => [-7.5 + 0.3 * index, 0.12 * (1 - Math.cos((index * Math.PI) / 4))]);
  const road = [-30, 0, ...bumps.flat(), -2, 0, 1, 0.9, 1, 0, 30, 0];
  scene.add(fixed([0, 0], outline([...road, 30, -12, -30, -12], { friction: 1 }), chain([10.5, 0, 10.5, 5])));
  const hull = polygon([-1.4, -0.2, 1.4, -0.2, 1.4, 0.1, 0.7, 0.25, -1.4, 0.25], { density: 200 });
  const cabin = polygon([-1.1, 0.25, 0.6, 0.25, 0.1, 0.7, -0.8, 0.7], { density: 20 });
  const body = scene.add(loose([-9.5, 0.85], hull, { shapes: [hull, cabin], group: 3 }));
  for (const x of [-10.4, -8.6]) {
    const wheel = scene.add(loose([x, 0.4], disc(0.4, { density: 40, friction: 1.2 }), { group: 6 }));
    scene.join("wheel", body, wheel, [x, 0.4], {
      axis: [0, 1],
      stiffness: [14_000, 1_100],
      limits: [-0.2, 0.25],
      motor: [-24, 340],
    });
  }
  for (let index = 0; index < 15; index++) {
    scene.add(loose([5.5 + 0.62 * (index % 3), 0.3 + 0.6 * Math.floor(index / 3)], box(0.6, 0.6, { density: 12 })));
  }
  return scene;
}
