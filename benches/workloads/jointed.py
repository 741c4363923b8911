"""Workloads with joints."""

import math

from gauntlet.expect import (
    holds,
    in_room,
    within,
)
from gauntlet.rigs import disc, links, ragdoll, truck
from gauntlet.scene import (
    Json,
    box,
    joint,
    kinematic,
    static,
    walls,
)

from workloads.loose import timed


def ragdolls(count: int) -> Json:
    """Ragdolls in a turning drum: joints with limits, among contacts that keep changing."""
    side = math.ceil(math.sqrt(count / 3))
    h = 1.1 * side
    bodies: list[Json] = []
    joints: list[Json] = []
    for k in range(count):
        column, row = k % (3 * side), k // (3 * side)
        limbs, hinges = ragdoll([0.6 * (column + 0.5) - 0.9 * side, 2 * row - side], len(bodies) + 1, group=1 + k % 30)
        bodies += limbs
        joints += hinges
    return timed([kinematic(*walls(h, h, 0.5), spin=0.6), *bodies], in_room(range(1, len(bodies) + 1), h, h, 0.5),
                  holds(0.05, 0.2), joints=joints)


def crossing(lanes: int) -> Json:
    """In each lane a truck drives over a slack bridge of 24 planks: long chains of joints under load."""
    bodies, joints, checks = [static()], [], []
    for lane in range(lanes):
        y, radius = 10.0 * lane, 20
        points = [[radius * math.sin(a), y + radius * (math.cos(0.3) - math.cos(a))] for k in range(25) for a in [0.025 * k - 0.3]]
        end = points[-1][0]
        bodies[0]["shapes"] += [box(8, 0.5, side * (end + 8.1), y - 0.425) for side in (-1, 1)]
        planks, hinges = links(points, 0.15, 2, len(bodies))
        joints += [*hinges, joint("revolute", len(bodies) + 23, 0, points[-1])]
        bodies += planks
        parts, axles = truck([-end - 2, y + 0.075], 20, 9, len(bodies))
        checks.append(within(len(bodies), "y", y - 1.5, y + 3))
        bodies, joints = bodies + parts, joints + axles
    return timed(bodies, holds(0.05), *checks, joints=joints)


def net(side: int) -> Json:
    """A square net of discs hangs by the middle of its top edge: closed loops of joints."""
    held = range(side // 2 - 1 - side // 10, side // 2 + 1 + side // 10)
    bodies = [static(position=[x / 2, 0]) if y == 0 and x in held else disc(0.2, 1, position=[x / 2, -y / 2], group=1)
              for x in range(side) for y in range(side)]
    joints = [joint("revolute", side * x + y - step, side * x + y, [(x - dx) / 2, (dy - y) / 2])
              for x in range(side) for y in range(side)
              for step, dx, dy, there in ((1, 0, 0.5, y), (side, 0.5, 0, x)) if there]
    return timed(bodies, holds(0.05), joints=[j for j in joints if "dynamic" in (bodies[j["a"]]["type"], bodies[j["b"]]["type"])])
