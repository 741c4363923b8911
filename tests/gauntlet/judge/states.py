"""A body's state as a trace records it, and the frame that it gives."""

import math

from gauntlet.scene import Json, Point

State = list[float]  # x, y, angle, vx, vy, spin
Frames = list[tuple[int, list[State]]]  # the step count, and every body's state after it


def start_state(body: Json) -> State:
    return [*body.get("position", [0, 0]), body.get("angle", 0), *body.get("velocity", [0, 0]),
            body.get("spin", 0)]


def to_world(pose: State, p: Point) -> Point:
    c, s = math.cos(pose[2]), math.sin(pose[2])
    return [pose[0] + c * p[0] - s * p[1], pose[1] + s * p[0] + c * p[1]]


def to_local(pose: State, p: Point) -> Point:
    c, s, x, y = math.cos(pose[2]), math.sin(pose[2]), p[0] - pose[0], p[1] - pose[1]
    return [c * x + s * y, c * y - s * x]
