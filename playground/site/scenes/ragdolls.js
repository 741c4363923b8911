// Ragdolls that fall down a flight of stairs.

import { Draft, capsule, chain, disc, fixed, loose, outline, times } from "./parts.js";

/** @import { Point } from "../js/protocol.js" */

/**
 * Seen from the side: each bone's parent, the heights of its joint and of its far end, its radius and its limits.
 * @type {[parent: number, from: number, to: number, radius: number, limits: [number, number]][]}
 */
const BONES = [
  [0, 1.1, 1.38, 0.13, [-0.7, 0.3]],
  [1, 1.48, 1.66, 0.12, [-0.6, 0.5]],
  ...[0, 1].flatMap(
    (side) =>
      /** @type {typeof BONES} */ ([
        [0, 0.9, 0.5, 0.075, [-0.5, 1.9]],
        [3 + 4 * side, 0.5, 0.08, 0.06, [-2.2, 0]],
        [1, 1.38, 1.08, 0.05, [-1, 2.8]],
        [5 + 4 * side, 1.08, 0.78, 0.045, [0, 2.4]],
      ]),
  ),
];
const HEAD = 1;

/** @type {(scene: Draft, feet: Point, velocity: Point, group: number) => void} */
function addRagdoll(scene, [x, y], velocity, group) {
  const material = { density: 120, friction: 0.25 };
  const hips = scene.add(loose([x, y + 1], capsule([0, -0.08], [0, 0.08], 0.12, material), { velocity, group }));
  for (const [index, [parent, from, to, radius, limits]] of BONES.entries()) {
    const end = /** @type {Point} */ ([0, to - from]);
    const shape = index === HEAD ? disc(radius, { center: end, ...material }) : capsule([0, 0], end, radius, material);
    const bone = scene.add(loose([x, y + from], shape, { velocity, group, spin: index < 6 ? 3 : -3 }));
    scene.join("revolute", hips + parent, bone, [x, y + from], { limits, friction: 0.5 });
  }
}

export function ragdolls() {
  const scene = new Draft("Ragdolls", 10);
  const stairs = times(8, (index) => [-4 + 0.6 * index, 4 - 0.5 * index, -4 + 0.6 * index, 3.5 - 0.5 * index]);
  const ground = outline([-20, 4, ...stairs.flat(), 20, 0, 20, -8, -20, -8], { friction: 0.25 });
  scene.add(fixed([0, 0], ground, chain([5, 0, 5, 7])));
  for (let index = 0; index < 5; index++) {
    addRagdoll(scene, [-6.4 + 0.7 * index, 4.6 + 0.15 * index], [index === 4 ? 30 : 3.5 + 0.3 * index, 1], index + 1);
  }
  return scene;
}
