"""Checks that bodies stay out of walls and of each other."""

import math
from collections.abc import Iterator
from itertools import combinations, pairwise

from gauntlet.judge.states import Frames, to_local, to_world
from gauntlet.scene import Json, Point

TUNNELLED = "tunnelled"


def beyond(region: list[Point], p: Point) -> float:
    """How far p lies past the furthest edge of a convex region; negative inside."""
    return max(((b[1] - a[1]) * (p[0] - a[0]) - (b[0] - a[0]) * (p[1] - a[1])) / math.dist(a, b)
               for a, b in zip(region, region[1:] + region[:1]))


def corners(body: Json) -> Iterator[tuple[Point, float]]:
    for shape in body["shapes"]:
        for p in shape.get("points") or [shape[k] for k in ("center", "a", "b") if k in shape]:
            yield p, shape.get("radius", 0)


def inside(check: Json, scene: Json, frames: Frames, trace: Json) -> str | None:
    for step, states in frames:
        for i in check["bodies"]:
            if beyond(check["region"], to_local(states[check["frame"]], states[i])) > 0:
                return f"{TUNNELLED}: body {i} is out after step {step}"
    return None


def order(check: Json, scene: Json, frames: Frames, trace: Json) -> str | None:
    for step, states in frames:
        for a, b in pairwise(check["bodies"]):
            if states[a][0] >= states[b][0]:
                return f"{TUNNELLED}: body {a} is past body {b} after step {step}"
    return None


def clear(check: Json, scene: Json, frames: Frames, trace: Json) -> str | None:
    i = check["body"]
    for step, states in frames:
        depth = max(beyond(check["region"], to_local(states[check["frame"]], to_world(states[i], p))) + radius
                    for p, radius in corners(scene["bodies"][i]))
        if depth > check["depth"]:
            return f"sunk: body {i} is {depth:.3f} m into a wall after step {step}"
    return None


def apart(check: Json, scene: Json, frames: Frames, trace: Json) -> str | None:
    """From a step on, no two of the bodies' origins are closer than a distance."""
    for step, states in frames:
        if step >= check["from_step"]:
            for a, b in combinations(check["bodies"], 2):
                if math.dist(states[a][:2], states[b][:2]) < check["distance"]:
                    return f"sunk: bodies {a} and {b} overlap after step {step}"
    return None
