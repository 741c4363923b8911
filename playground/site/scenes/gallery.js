// The gallery. An id is part of a link, so it is never changed or used again.

import { pyramid, thinWalls } from "./loose.js";
import { bridge, car, cradle, wreckingBall } from "./machines.js";
import { ragdolls } from "./ragdolls.js";

/** @import { Subject } from "../js/opening.js" */
/** @import { Draft } from "./parts.js" */
/** @typedef {Subject & { id: string, title: string, watch: string }} Demo */

/** @type {(id: string, draft: Draft, watch: string, rest: Partial<Subject>) => Demo} */
function scene(id, draft, watch, rest) {
  const file = { name: id, bytes: new TextEncoder().encode(draft.toText()) };
  return { id, title: draft.head.name, watch, source: { file }, ...rest };
}

/**
 * A case of `compare`, by its name there. It opens beside a world with no strategy.
 * @type {(id: string, name: string, title: string, watch: string, rest: Partial<Subject>) => Demo}
 */
function classic(id, name, title, watch, rest) {
  return { id, title, watch, source: { case: name }, beside: { strategies: [] }, speed: 1 / 16, ...rest };
}

/** @type {(id: string, title: string, watch: string) => Demo} */
const game = (id, title, watch) => ({ id, title, watch, source: { game: id } });

/** @type {Partial<Subject>[]} */
const [SHOT, STACK, PUSHED] = [
  { framing: [-2, 0, 40, 24], speed: 1 / 64 },
  { framing: [0, 1.7, 3, 5], speed: 1 / 4, layers: ["contacts"] },
  { beside: { strategies: ["depenetration"] } },
];

/** @type {Record<string, Demo[]>} */
export const GALLERY = {
  Scenes: [
    scene(
      "thin-walls",
      thinWalls(),
      "Balls hit a flask of no thickness at up to 62 m/s. A keeps them all. B only undoes overlap, and leaks.",
      { framing: [0, 0.3, 6.2, 8.6], ...PUSHED },
    ),
    scene(
      "wrecking-ball",
      wreckingBall(),
      "A tonne swings on links of a kilogram each. Watch the chain keep its length as it hits.",
      { framing: [1.5, 4.6, 22, 12], layers: ["impacts", "loads"] },
    ),
    scene("bridge", bridge(), "Watch the pins redden under each crate, until the boulder breaks one at 40 kN.", {
      framing: [0, -0.8, 16, 10],
      layers: ["loads"],
    }),
    scene("cradle", cradle(), "One ball in, one ball out. Watch the energy stay level, then lift two.", {
      framing: [0, 1.4, 8.4, 4.6],
      layers: ["impacts", "loads"],
    }),
    scene(
      "ragdolls",
      ragdolls(),
      "One hits a wall of no thickness at 30 m/s, and no limb gets through. Throw another.",
      {
        framing: [-1, 3.4, 13.5, 8.6],
        layers: ["impacts"],
      },
    ),
    scene("car", car(), "Two driven wheels on springs. Watch their loads over the bumps and on landing.", {
      framing: [0, 2.5, 23, 8],
      layers: ["contacts", "loads"],
    }),
    scene("pyramid", pyramid(), "105 boxes fall asleep and the work drops to nothing. Then comes a 70 m/s shot.", {
      framing: [1, 3.6, 18, 9.5],
    }),
  ],
  "Classic cases": [
    classic("ray", "1a. Hitscan ray", "Hitscan ray", "A ray needs no strategy: it stops at the wall in both.", SHOT),
    classic(
      "projectile",
      "1b. Projectile",
      "Projectile",
      "An 800 m/s round moves 13 m a step. Watch it bounce in mid-step in A, and skip the wall in B.",
      SHOT,
    ),
    classic(
      "character",
      "2. Character",
      "Falling character",
      "It drops at 25 m/s on a one-way platform, and lands in both: a platform is decided by crossing.",
      { framing: [0, 1.1, 4.8, 4.8], speed: 1 / 4, layers: ["paths", "impacts", "contacts"] },
    ),
    classic("guard-rail", "3. Car", "Guard rail", "A car hits a rail at 70 m/s. Watch its nose sink in, in B.", {
      framing: [-0.5, 3, 14, 14],
    }),
    classic("flipper", "4. Pinball", "Flipper", "It swings at 24 rad/s. It hits the ball in A, and passes it in B.", {
      framing: [0.9, 0.3, 4.2, 4.2],
    }),
    classic(
      "stack",
      "5a. Stack",
      "Stack",
      "Five crates drop. Watch them sink into each other in B, and stay so.",
      STACK,
    ),
    classic(
      "stack-no-slop",
      "5b. Stack",
      "Stack, no slop",
      "B is pushed apart with no slop. Watch for the textbook's jitter, which does not come.",
      { ...STACK, ...PUSHED },
    ),
    classic(
      "stack-full-correction",
      "5c. Stack",
      "Stack, full correction",
      "B loses all its overlap in one step. Watch the top crate jump, and gain no speed.",
      { ...STACK, ...PUSHED },
    ),
  ],
  Games: [
    game("pinball", "Pinball", "← and → flip, and ↓ draws the plunger. Switch the strategies off to lose the ball."),
    game("platformer", "Platformer", "← and → run, ↑ jumps, ↓ drops and Space fires. Watch the moving platforms."),
    game("racer", "Racer", "← and → steer, ↑ accelerates and ↓ brakes. Watch the rails hold at full speed."),
    game("catapult", "Catapult", "↑ and ↓ aim. Hold Space to wind, and let go to throw. → saves and ← loads."),
  ],
};
