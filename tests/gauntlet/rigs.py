"""Bodies of a given mass, and jointed assemblies. `first` is the index that an assembly's first body will have."""

import math
from itertools import pairwise
from typing import Any

from gauntlet.scene import (
    Json,
    Point,
    box,
    capsule,
    circle,
    dynamic,
    joint,
)

Rig = tuple[list[Json], list[Json]]


def disc(radius: float, mass: float, **keys: Any) -> Json:
    return dynamic(circle(radius, density=mass / (math.pi * radius ** 2)), **keys)


def bar(a: Point, b: Point, width: float, mass: float, **keys: Any) -> Json:
    length = math.dist(a, b)
    return dynamic(box(length / 2, width / 2, density=mass / (length * width)), angle=math.atan2(b[1] - a[1], b[0] - a[0]),
                   position=[(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], **keys)


def links(points: list[Point], width: float, mass: float, first: int, base: int = 0, kind: str = "revolute") -> Rig:
    """Bars from point to point, the first jointed to `base`. They are in group 1, and so ignore each other."""
    bodies = [bar(a, b, width, mass, group=1) for a, b in pairwise(points)]
    return bodies, [joint(kind, first + k - 1 if k else base, first + k, points[k]) for k in range(len(bodies))]


def truck(at: Point, mass: float, spin: float, first: int) -> Rig:
    """A chassis on two driven 1 kg wheels, whose springs sag by about 8 cm. `at` is on the road under its middle."""
    x, y = at
    hubs = [[x + side, y + 0.4] for side in (-1.2, 1.2)]
    chassis = dynamic(box(1.6, 0.2, density=mass / 1.28), position=[x, y + 0.9])
    hertz = math.sqrt(5 * mass / 0.08) / math.tau
    wheels = [disc(0.4, 1, position=hub) for hub in hubs]
    return [chassis, *wheels], [
        joint("wheel", first, first + k + 1, hub, axis=[0, 1], limits=[-0.2, 0.2], motor=[-spin, 0.6 * (mass + 2)],
              springiness=[hertz, 0.5 * math.sqrt(mass / 2)]) for k, hub in enumerate(hubs)]


def ragdoll(at: Point, first: int, **keys: Any) -> Rig:
    """Eleven capsules, 1.8 m tall with the feet at `at`, seen from the side. The joints have limits and friction."""
    # The parent, the height of the joint, the height of the far end, the radius and the limits.
    limbs = [(0, 1.15, 1.45, 0.11, [-0.6, 0.3]), (1, 1.5, 1.72, 0.09, [-0.7, 0.5])]
    for k in (3, 7):
        limbs += [(0, 0.9, 0.5, 0.07, [-0.4, 1.6]), (k, 0.5, 0.06, 0.055, [-2.0, 0.05]),
                  (1, 1.42, 1.12, 0.045, [-0.8, 2.4]), (k + 2, 1.12, 0.82, 0.04, [-0.05, 2.2])]

    def limb(a: float, b: float, radius: float) -> Json:
        half = abs(a - b) / 2
        return dynamic(capsule([0, -half], [0, half], radius, density=200), position=[at[0], at[1] + (a + b) / 2], **keys)

    bodies = [limb(0.92, 1.12, 0.11), *(limb(a, b, radius) for _, a, b, radius, _ in limbs)]
    return bodies, [joint("revolute", first + parent, first + k + 1, [at[0], at[1] + height], limits=limits, motor=[0, 2])
                    for k, (parent, height, _, _, limits) in enumerate(limbs)]
