"""Checks that a scene turns out as mechanics says."""

import math

from gauntlet.judge.states import Frames, start_state
from gauntlet.scene import DT, Json


def ends(check: Json, scene: Json, frames: Frames, trace: Json) -> str | None:
    last = dict(zip(("x", "y", "angle", "vx", "vy", "spin"), frames[-1][1][check["body"]]))
    for key, want in check["values"].items():
        if abs(last[key] - want) > check["tolerance"]:
            return (f"wrong: body {check['body']} ends with {key} = {last[key]:.3f}, "
                    f"not {want:.3f} +- {check['tolerance']:.3f}")
    return None


def apex(check: Json, scene: Json, frames: Frames, trace: Json) -> str | None:
    top = max(states[check["body"]][1] for step, states in frames if step >= check["from_step"])
    if abs(top - check["y"]) > check["tolerance"]:
        return f"wrong: body {check['body']} peaks at y = {top:.3f}, not {check['y']:.3f}"
    return None


def still(check: Json, scene: Json, frames: Frames, trace: Json) -> str | None:
    late = [states for step, states in frames if step >= check["from_step"]]
    moved = max(math.dist(states[i][:2], late[0][i][:2]) for states in late for i in check["bodies"])
    return f"restless: a body moves {moved * 1000:.2f} mm" if moved > check["distance"] else None


def within(check: Json, scene: Json, frames: Frames, trace: Json) -> str | None:
    """From a step on, one of a body's six numbers stays in a range."""
    column = ("x", "y", "angle", "vx", "vy", "spin").index(check["key"])
    values = [states[check["body"]][column] for step, states in frames if step >= check["from_step"]]
    if min(values) < check["low"] or max(values) > check["high"]:
        return (f"wrong: body {check['body']} has {check['key']} from {min(values):.3f} to {max(values):.3f}, "
                f"outside {check['low']:.3f} to {check['high']:.3f}")
    return None


def sensed(check: Json, scene: Json, frames: Frames, trace: Json) -> str | None:
    got = sorted(trace.get("sensed", []))
    return f"wrong: sensed {got}, not {check['pairs']}" if got != sorted(check["pairs"]) else None


def off_course(scene: Json, frames: Frames) -> str | None:
    """Holds for every scene: a kinematic body ends where its velocities take it."""
    for i, body in enumerate(scene["bodies"]):
        if body["type"] != "kinematic":
            continue
        orders = {c["step"]: [*c["velocity"], c["spin"]] for c in scene.get("commands", []) if c["body"] == i}
        pose, rates = start_state(body)[:3], start_state(body)[3:]
        for step in range(scene["steps"]):
            rates = orders.get(step, rates)
            pose = [p + rate * scene.get("dt", DT) for p, rate in zip(pose, rates)]
        last = frames[-1][1][i]
        if math.dist(pose[:2], last[:2]) > 0.02 or abs(math.remainder(pose[2] - last[2], math.tau)) > 0.1:
            return f"wrong: kinematic body {i} ends at {last[:3]}, not {pose}"
    return None
