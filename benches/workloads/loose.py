"""Workloads without joints."""

import math
from random import Random
from typing import Any

from gauntlet.expect import (
    ends,
    in_room,
)
from gauntlet.scene import (
    EARTH,
    Json,
    any_shape,
    box,
    capsule,
    circle,
    dynamic,
    heading,
    kinematic,
    polar,
    scene,
    static,
    walls,
)


def timed(bodies: list[Json], *checks: Json, **keys: Any) -> Json:
    """Five seconds under gravity, with sleeping off."""
    return scene(300, bodies, *checks, gravity=EARTH, sleep=False, record_every=30, **keys)


def _travels(bodies: range) -> Json:
    return {"kind": "travels", "bodies": list(bodies), "share": 0.8}


def pyramid(base: int) -> Json:
    """Resting contact: the solver."""
    crates = [dynamic(box(0.5, 0.5), position=[k + row / 2 - base / 2, row + 0.5])
              for row in range(base) for k in range(base - row)]
    return timed([static(box(base, 0.5, 0, -0.5)), *crates],
                  ends(len(crates), 0.02 * base, x=-0.5, y=base - 0.5))


def tumbler(count: int) -> Json:
    """Mixed shapes in a turning drum: contacts that keep changing."""
    rng, side = Random(1), math.ceil(math.sqrt(count))
    items = [dynamic(any_shape(rng, 0.25), position=[0.6 * (k % side - side / 2), 0.6 * (k // side - side / 2)])
             for k in range(count)]
    h = max(0.4 * side, 0.3 * side + 0.5)
    return timed([kinematic(*walls(h, h, 0.5), spin=0.6), *items], in_room(range(1, count + 1), h, h, 0.5))


def shooter(shots: int) -> Json:
    """Bullets at 50 to 110 m/s among pillars and loose crates: sweeps. They ignore each other."""
    rng, side = Random(2), math.ceil(math.sqrt(shots))
    h = 2.0 * side
    cells = [[4 * (k % side) - h + 2, 4 * (k // side) - h + 2] for k in range(shots)]
    pillars = [box(0.1, 0.6, x + 1, y) for x, y in cells]
    crates = [dynamic(box(0.4, 0.4, density=50), position=[x, y - 1]) for x, y in cells[::4]]
    bullets = [dynamic(circle(0.05, restitution=1, friction=0), position=cell, bullet=True, group=1,
                       velocity=polar(rng.uniform(50, 110), heading(rng))) for cell in cells]
    return timed([static(*walls(h, h, 0.2), *pillars), *crates, *bullets],
                  in_room(range(1, len(crates) + shots + 1), h, h, 0.2),
                  _travels(range(len(crates) + 1, len(crates) + shots + 1)))


def pinball(balls: int) -> Json:
    """Lively balls, round pegs and a row of beating flippers: moving obstacles."""
    rng, lanes = Random(3), balls // 4
    hx = 2.0 * lanes
    pegs = [circle(0.15, x - hx + 0.75 + row % 2 * 0.5, row - 1.5, restitution=0.9)
            for row in range(5) for x in range(4 * lanes - 1)]
    flippers = [kinematic(capsule([0, 0], [1.6, 0], 0.08), position=[4 * k - hx + 1, -3.6], angle=-0.4)
                for k in range(lanes)]
    beat = {0: 24.0, 2: 0.0, 10: -12.0, 14: 0.0}
    moves = [{"step": step, "body": k + 1, "velocity": [0, 0], "spin": beat[step % 20]}
             for step in range(300) if step % 20 in beat for k in range(lanes)]
    shots = [dynamic(circle(0.12, restitution=0.9, friction=0.1), position=[k - hx + 0.5, 4], bullet=True,
                     velocity=polar(30, heading(rng))) for k in range(balls)]
    ids = range(lanes + 1, lanes + balls + 1)
    return timed([static(*walls(hx, 5, 0.2), *pegs), *flippers, *shots],
                  in_room(ids, hx, 5, 0.2), _travels(ids), commands=moves)
