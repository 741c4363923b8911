"""Builders for the scenes of docs/scene-format.md."""

import math
from random import Random
from typing import Any

Json = dict[str, Any]
Point = list[float]
DT = 1 / 60
EARTH = [0.0, -10.0]


def polar(length: float, angle: float) -> Point:
    return [length * math.cos(angle), length * math.sin(angle)]


def log_uniform(rng: Random, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def heading(rng: Random) -> float:
    return rng.uniform(-math.pi, math.pi)


def rect(hx: float, hy: float, x: float = 0.0, y: float = 0.0) -> list[Point]:
    return [[x - hx, y - hy], [x + hx, y - hy], [x + hx, y + hy], [x - hx, y + hy]]


def box(hx: float, hy: float, x: float = 0.0, y: float = 0.0, **keys: Any) -> Json:
    return polygon(rect(hx, hy, x, y), **keys)


def polygon(points: list[Point], **keys: Any) -> Json:
    return {"kind": "polygon", "points": points, **keys}


def circle(radius: float, x: float = 0.0, y: float = 0.0, **keys: Any) -> Json:
    return {"kind": "circle", "center": [x, y], "radius": radius, **keys}


def capsule(a: Point, b: Point, radius: float, **keys: Any) -> Json:
    return {"kind": "capsule", "a": a, "b": b, "radius": radius, **keys}


def segment(a: Point, b: Point, **keys: Any) -> Json:
    return {"kind": "segment", "a": a, "b": b, **keys}


def any_shape(rng: Random, size: float, **keys: Any) -> Json:
    """A convex shape that fits in a circle of radius `size`."""
    sides = rng.choice([3, 5, 8])
    return rng.choice([
        circle(size, **keys),
        box(0.8 * size, 0.6 * size, **keys),
        capsule([-0.5 * size, 0], [0.5 * size, 0], 0.5 * size, **keys),
        polygon([polar(size, math.tau * k / sides) for k in range(sides)], **keys),
    ])


def static(*shapes: Json, **keys: Any) -> Json:
    return {"type": "static", "shapes": list(shapes), **keys}


def kinematic(*shapes: Json, **keys: Any) -> Json:
    return {"type": "kinematic", "shapes": list(shapes), **keys}


def dynamic(*shapes: Json, **keys: Any) -> Json:
    return {"type": "dynamic", "shapes": list(shapes), **keys}


def walls(hx: float, hy: float, thickness: float, **keys: Any) -> list[Json]:
    """Four walls round a room of half-size (hx, hy); segments where the thickness is 0."""
    if thickness == 0:
        return outline(rect(hx, hy), **keys)
    t = thickness / 2
    return [box(hx + 2 * t, t, 0, s * (hy + t), **keys) for s in (-1, 1)] + [
        box(t, hy + 2 * t, s * (hx + t), 0, **keys) for s in (-1, 1)
    ]


def outline(points: list[Point], **keys: Any) -> list[Json]:
    return [segment(a, b, **keys) for a, b in zip(points, points[1:] + points[:1])]


def joint(kind: str, a: int, b: int, anchor: Point, **keys: Any) -> Json:
    return {"kind": kind, "a": a, "b": b, "anchor": anchor, **keys}


def scene(steps: int, bodies: list[Json], *checks: Json, **keys: Any) -> Json:
    return {"steps": steps, "bodies": bodies, "checks": list(checks), **keys}
