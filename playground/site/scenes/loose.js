// The scenes with no joints.

import { Draft, box, chain, disc, fixed, floor, loose, times } from "./parts.js";

export function thinWalls() {
  const scene = new Draft("Thin walls", 14);
  const rim = times(41, (index) => {
    const angle = Math.PI / 2 + 0.3 + (index / 40) * (2 * Math.PI - 0.6);
    return [2.6 * Math.cos(angle), 2.6 * Math.sin(angle)];
  });
  const valve = { kind: "segment", a: [-0.77, 3.3], b: [0.77, 3.3], one_way: [0, -1] };
  scene.add(fixed([0, 0], chain([-0.77, 3.5, ...rim.flat(), 0.77, 3.5], { friction: 0.1 }), valve));
  for (let shot = 0; shot < 72; shot++) {
    const [aim, speed] = [0.2 * Math.sin(2.4 * shot), 26 + 9 * (shot % 5)];
    const ball = disc(0.13 + 0.03 * (shot % 3), { restitution: 0.6, friction: 0.1 });
    const velocity = [speed * Math.sin(aim), -speed * Math.cos(aim)];
    scene.add(loose([-2 * aim, 4.2], ball, { velocity, from_step: 1 + 10 * shot }));
  }
  return scene;
}

export function pyramid() {
  const [scene, rows, side] = [new Draft("Pyramid", 12), 14, 0.5];
  scene.add(floor(40));
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < rows - row; column++) {
      scene.add(loose([(column - (rows - row - 1) / 2) * (side + 0.02), (row + 0.5) * side], box(side, side)));
    }
  }
  scene.add(loose([-9, 2], disc(0.2, { density: 12 }), { bullet: true, velocity: [70, 0], from_step: 150 }));
  return scene;
}
