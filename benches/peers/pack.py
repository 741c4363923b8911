"""Packs a scene into 32-bit words, so that an adapter needs no parser, and reads back what the adapter emits.

box2d/scene.h and rapier/src/scene.rs declare the same records, and box2d/board.h lists the tags.
"""

import math
import struct
from array import array
from collections import defaultdict
from collections.abc import Iterator

from gauntlet.scene import DT, Json, Point

BODY_TYPES = ["static", "kinematic", "dynamic"]
SHAPE_KINDS = ["circle", "capsule", "polygon", "segment", "chain"]
JOINT_KINDS = ["revolute", "weld", "prismatic", "wheel", "rod", "rope", "spring"]
ORIGIN = [0.0, 0.0]

# The values that were emitted with each tag, in order.
Log = dict[str, list[int]]


def ints(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}i", *values)


def reals(*values: float) -> bytes:
    return struct.pack(f"<{len(values)}f", *values)


def optional(source: Json, key: str) -> bytes:
    """A flag, and a pair of numbers."""
    return ints(key in source) + reals(*source.get(key, ORIGIN))


def pack_shape(shape: Json) -> bytes:
    points: list[Point] = shape.get("points") or [shape[key] for key in ("center", "a", "b") if key in shape]
    return (ints(SHAPE_KINDS.index(shape["kind"]), shape.get("loop", False), shape.get("sensor", False), len(points))
            + reals(shape.get("radius", 0), shape.get("density", 1), shape.get("friction", 0.6),
                    shape.get("restitution", 0))
            + optional(shape, "one_way") + b"".join(reals(*point) for point in points))


def pack_body(body: Json) -> bytes:
    return (ints(BODY_TYPES.index(body["type"]), body.get("bullet", False), body.get("fixed_rotation", False),
                 body.get("group", 0), len(body["shapes"]))
            + reals(*body.get("position", ORIGIN), body.get("angle", 0), *body.get("velocity", ORIGIN),
                    body.get("spin", 0))
            + b"".join(map(pack_shape, body["shapes"])))


def pack_joint(joint: Json) -> bytes:
    a, b = joint["anchor"], joint.get("anchor_b") or joint["anchor"]
    return (ints(JOINT_KINDS.index(joint["kind"]), joint["a"], joint["b"])
            + reals(*a, *b, *joint.get("axis", [1, 0]), joint.get("length", math.dist(a, b)),
                    *joint.get("springiness", [4, 0.7]))
            + optional(joint, "limits") + optional(joint, "motor"))


def pack(scene: Json, contacts: int = 0) -> bytes:
    """`contacts` is how many the engine may reserve room for."""
    bodies, joints = scene["bodies"], scene.get("joints", [])
    fixed, moving = ([body for body in bodies if (body["type"] == "static") == wanted] for wanted in (True, False))
    sensors = any(shape.get("sensor") for body in bodies for shape in body["shapes"])
    parts = [ints(scene["steps"], scene.get("record_every", 1), scene.get("sleep", True), sensors, len(fixed), len(moving),
                  *(sum(len(body["shapes"]) for body in some) for some in (fixed, moving)), len(joints), contacts),
             reals(scene.get("dt", DT), *scene.get("gravity", ORIGIN)), *map(pack_body, bodies), *map(pack_joint, joints)]
    due = defaultdict(list)
    for command in scene.get("commands", []):
        due[command["step"]].append(ints(command["body"]) + reals(*command["velocity"], command["spin"]))
    return b"".join([*parts, *(ints(len(due[step])) + b"".join(due[step]) for step in range(scene["steps"]))])


def logs(output: bytes) -> Iterator[Log]:
    """A log for each scene that the adapter got to the end of."""
    log: Log = defaultdict(list)
    for tag, value in struct.iter_unpack("<cI", output):
        if tag == b"z":
            yield log
            log = defaultdict(list)
        else:
            log[tag.decode()].append(value)


def trace(scene: Json, log: Log) -> Json:
    values = array("I", log["f"]).tobytes()
    states = [[x, y, math.atan2(sin, cos), *rest] for x, y, cos, sin, *rest in struct.iter_unpack("7f", values)]
    moving = sum(body["type"] != "static" for body in scene["bodies"])
    return {"name": scene["name"], "frames": [states[k:k + moving] for k in range(0, len(states), moving)],
            "sensed": [log["v"][k:k + 2] for k in range(0, len(log["v"]), 2)], "step_ns": log["t"]}
