"""Checks that joints hold."""

import math
from collections.abc import Iterator

from gauntlet.judge.states import Frames, start_state, to_local, to_world
from gauntlet.scene import Json


def joined(check: Json, scene: Json, frames: Frames, trace: Json) -> str | None:
    for joint in scene["joints"]:
        a, b = (to_world(frames[-1][1][i], to_local(start_state(scene["bodies"][i]), joint["anchor"]))
                for i in (joint["a"], joint["b"]))
        if math.dist(a, b) > check["distance"]:
            return f"wrong: a hinge ends {math.dist(a, b):.3f} m apart"
    return None


def joint_errors(joint: Json, scene: Json, frames: Frames) -> Iterator[tuple[float, float]]:
    """How far a joint is off its rigid constraints and its limits in each frame: a length, and an angle."""
    kind, a, b = joint["kind"], joint["a"], joint["b"]
    start_a, start_b = start_state(scene["bodies"][a]), start_state(scene["bodies"][b])
    anchor_a, anchor_b = joint["anchor"], joint.get("anchor_b") or joint["anchor"]
    local_a, local_b = to_local(start_a, anchor_a), to_local(start_b, anchor_b)
    low, high = joint.get("limits", [-math.inf, math.inf])
    for _, states in frames:
        p, q = to_world(states[a], local_a), to_world(states[b], local_b)
        turn_a, turn_b = states[a][2] - start_a[2], states[b][2] - start_b[2]
        turn = math.remainder(turn_b - turn_a, math.tau)
        if kind in ("revolute", "weld"):
            yield math.dist(p, q), abs(turn) if kind == "weld" else max(0, low - turn, turn - high)
        elif kind in ("prismatic", "wheel"):
            along, across = to_local([*p, turn_a + math.atan2(*joint["axis"][::-1])], q)
            yield max(abs(across), low - along, along - high), abs(turn) if kind == "prismatic" else 0
        else:
            stretch = math.dist(p, q) - joint.get("length", math.dist(anchor_a, anchor_b))
            yield {"rod": abs(stretch), "rope": max(0, stretch), "spring": 0}[kind], 0


def holds(check: Json, scene: Json, frames: Frames, trace: Json) -> str | None:
    """Every joint holds in every frame."""
    errors = [error for joint in scene["joints"] for error in joint_errors(joint, scene, frames)]
    length, angle = (max(column) for column in zip(*errors))
    if length > check["distance"] or angle > check["angle"]:
        return f"torn: a joint opens by {length * 1000:.0f} mm, and by {angle:.3f} rad"
    return None
