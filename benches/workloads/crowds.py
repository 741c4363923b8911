"""Workloads of other shapes than the standard ones, in which to look for cliffs. Each takes its number of bodies."""

import math
from random import Random

from gauntlet.expect import holds, in_room, moves, within
from gauntlet.rigs import ragdoll
from gauntlet.scene import (
    EARTH,
    Json,
    Point,
    any_shape,
    box,
    capsule,
    circle,
    dynamic,
    heading,
    joint,
    scene,
    static,
    walls,
)

from workloads.loose import timed


def grid(count: int, pitch: float) -> tuple[float, list[Point]]:
    """The half-side of the least square of `count` cells about the origin, and their centres from the bottom up."""
    side = math.ceil(math.sqrt(count))
    return pitch * side / 2, [[pitch * (k % side - (side - 1) / 2), pitch * (k // side - (side - 1) / 2)]
                              for k in range(count)]


def in_bin(half: float, bodies: list[Json]) -> Json:
    return timed([static(*walls(half, half, 0.5)), *bodies], in_room(range(1, len(bodies) + 1), half, half, 0.5))


def stirrer(count: int) -> Json:
    """Small bodies in a tank, stirred by a paddle on a motor: one fast, heavy, jointed body that touches many."""
    rng, (half, cells) = Random(4), grid(count, 0.3)
    h = half + 1
    paddle = dynamic(box(half, 0.15, density=20))
    # The two halves of the grid make way for the paddle.
    grains = [dynamic(any_shape(rng, 0.14), position=[x, y + math.copysign(0.4, y)]) for x, y in cells]
    return timed([static(*walls(h, h, 0.5)), paddle, *grains], in_room(range(1, count + 2), h, h, 0.5), holds(0.05),
                 within(1, "spin", 1.8, 2.2, from_step=30), joints=[joint("revolute", 0, 1, [0, 0], motor=[2, 1e7])])


def islands(count: int) -> Json:
    """Five mixed shapes fall into each of many cups: small islands."""
    rng, (half, cups) = Random(5), grid(math.ceil(count / 5), 4)
    sides = [part for x, y in cups for part in (box(0.8, 0.1, x, y - 1.6), box(0.1, 1, x - 0.7, y - 0.5),
                                                box(0.1, 1, x + 0.7, y - 0.5))]
    items = [dynamic(any_shape(rng, 0.25), position=[x + rng.uniform(-0.3, 0.3), y - 1.2 + 0.55 * k])
             for x, y in cups for k in range(5)][:count]
    return timed([static(*sides), *items], in_room(range(1, count + 1), half, half, 0))


def gravel(count: int) -> Json:
    """Boulders, stones and grit settle in a bin: sizes from 1 to 10, and masses from 1 to 100."""
    rng = Random(6)
    # A cell of 2 m holds one boulder, 9 stones or 100 grains.
    splits: list[int] = []
    while sum(split * split for split in splits) < count:
        splits += rng.sample([1, 1, 1, 3, 3, 10], 6)
    half, cells = grid(len(splits), 2)
    stones = [dynamic(any_shape(rng, 0.95 / split), position=[x + dx, y + dy])
              for (x, y), split in zip(cells, splits) for dx, dy in grid(split * split, 2 / split)[1]]
    return in_bin(half + 0.1, stones[:count])


def compounds(count: int) -> Json:
    """Angles, crosses, dumbbells and cups settle in a bin: several contacts between one pair of bodies."""
    rng, (half, cells) = Random(7), grid(count, 1)
    kinds = [[box(0.3, 0.08, 0, -0.22), box(0.08, 0.22, -0.22, 0.08)],
             [box(0.4, 0.08), box(0.08, 0.4)],
             [capsule([-0.25, 0], [0.25, 0], 0.05), circle(0.17, -0.28), circle(0.17, 0.28)],
             [box(0.3, 0.06, 0, -0.24), box(0.06, 0.24, -0.24, 0.06), box(0.06, 0.24, 0.24, 0.06)]]
    return in_bin(half + 0.1, [dynamic(*rng.choice(kinds), position=cell, angle=heading(rng)) for cell in cells])


def clash(count: int) -> Json:
    """With no gravity, two crowds meet head on at 20 m/s each: a burst of new contacts between fast bodies."""
    rng, (half, cells) = Random(8), grid(count // 2, 0.6)
    crowds = [dynamic(any_shape(rng, 0.25, restitution=0.2), position=[x + side * (half + 3), y], angle=heading(rng),
                      velocity=[-20 * side, 0]) for side in (-1, 1) for x, y in cells]
    h = 2 * half + 5
    return scene(300, [static(*walls(h, h, 0.5)), *crowds], in_room(range(1, len(crowds) + 1), h, h, 0.5),
                 sleep=False, record_every=30)


def sleepers(count: int) -> Json:
    """A brick wall, ten courses high, falls asleep. After two seconds a heavy ball strikes its end, and wakes it."""
    columns = max(count // 10, 1)
    bricks = [dynamic(box(0.245, 0.125), position=[0.5 * column + 0.1 * (row % 2), 0.125 + 0.25 * row])
              for row in range(10) for column in range(columns)]
    ball = dynamic(circle(1, density=20), position=[-3, 1])
    length = 0.5 * columns + 100
    return scene(300, [static(box(length, 0.5, 0, -0.5)), ball, *bricks], moves(2, 0.5, 300),
                 in_room(range(1, len(bricks) + 2), length, 100, 0),
                 gravity=EARTH, record_every=30, commands=[{"step": 120, "body": 1, "velocity": [15, 0], "spin": 0}])


def puppets(count: int) -> Json:
    """Ragdolls with slow motors in their joints topple on shelves, twenty to each: many small jointed islands."""
    dolls = max(count // 11, 1)
    bodies = [static(*(capsule([-3, 3 * shelf - 0.1], [63, 3 * shelf - 0.1], 0.1) for shelf in range(math.ceil(dolls / 20))))]
    joints: list[Json] = []
    for k in range(dolls):
        limbs, hinges = ragdoll([3 * (k % 20), 3 * (k // 20)], len(bodies), group=1, velocity=[1, 0])
        bodies += limbs
        joints += [{**hinge, "motor": [0.1, 2]} for hinge in hinges]
    return timed(bodies, holds(0.05, 0.2), joints=joints)
