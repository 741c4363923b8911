"""Builders for a scene's `checks`, to which the judge holds its trace."""

from collections.abc import Iterable

from gauntlet.scene import Json, Point, rect


def inside(bodies: Iterable[int], region: list[Point], frame: int = 0) -> Json:
    """Each body's origin stays in a convex region fixed to the body `frame`."""
    return {"kind": "inside", "bodies": list(bodies), "region": region, "frame": frame}


def in_room(bodies: Iterable[int], hx: float, hy: float, thickness: float) -> Json:
    """Each body's origin stays within the outer faces of body 0's `walls`."""
    return inside(bodies, rect(hx + thickness, hy + thickness))


def clear(body: int, region: list[Point], depth: float = 0.025) -> Json:
    """No part of the body is ever more than `depth` (five slops) outside a region fixed to body 0."""
    return {"kind": "clear", "body": body, "region": region, "frame": 0, "depth": depth}


def ends(body: int, tolerance: float, **values: float) -> Json:
    """The body's last x, y, vx, vy or spin."""
    return {"kind": "ends", "body": body, "values": values, "tolerance": tolerance}


def moves(body: int, distance: float, by_step: int) -> Json:
    """The body has been at least this far from where it started."""
    return {"kind": "moves", "body": body, "distance": distance, "by_step": by_step}


def holds(distance: float = 0.01, angle: float = 0.02) -> Json:
    """No joint is ever further off its constraints than this."""
    return {"kind": "holds", "distance": distance, "angle": angle}


def within(body: int, key: str, low: float, high: float, from_step: int = 0) -> Json:
    """From a step on, one of the body's six numbers stays in a range."""
    return {"kind": "within", "body": body, "key": key, "low": low, "high": high, "from_step": from_step}


def still(bodies: Iterable[int], from_step: int, distance: float = 0.001) -> Json:
    """From a step on, none of the bodies moves further than this."""
    return {"kind": "still", "bodies": list(bodies), "from_step": from_step, "distance": distance}


def conserves(bodies: list[tuple[int, float, float]], scale: float, share: float) -> Json:
    """Each of `bodies` is an index, a mass and an inertia."""
    return {"kind": "conserves", "bodies": bodies, "scale": scale, "share": share}
