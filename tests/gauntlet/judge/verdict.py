"""Holds a trace against its scene's checks. Each check returns what went wrong, or None."""

import math

from gauntlet.judge.energy import conserves, energy
from gauntlet.judge.joints import holds, joined
from gauntlet.judge.outcomes import apex, ends, off_course, sensed, still, within
from gauntlet.judge.progress import moves, stalled, travels
from gauntlet.judge.states import Frames, start_state
from gauntlet.judge.walls import apart, clear, inside, order
from gauntlet.scene import Json

CHECKS = {f.__name__: f for f in (inside, order, clear, ends, moves, apart, apex, still, energy, sensed,
                                  joined, holds, conserves, within, travels)}


def verdict(scene: Json, trace: Json) -> str | None:
    """None for a pass, else 'kind: detail' for the first check that fails."""
    if "unsupported" in trace:
        return f"unsupported: {trace['unsupported']}"
    every = scene.get("record_every", 1)
    moving = [i for i, body in enumerate(scene["bodies"]) if body["type"] != "static"]
    recorded = trace["frames"]
    if len(recorded) != scene["steps"] // every or any(len(frame) != len(moving) for frame in recorded):
        return "broken: the trace has the wrong number of frames or bodies"
    if any(v is None or not math.isfinite(v) for frame in recorded for state in frame for v in state):
        return "broken: a value is not finite"
    start = [start_state(body) for body in scene["bodies"]]
    frames: Frames = []
    for k, frame in enumerate(recorded):
        states = list(start)
        for i, state in zip(moving, frame):
            states[i] = state
        frames.append(((k + 1) * every, states))
    faults = (CHECKS[check["kind"]](check, scene, frames, trace) for check in scene["checks"])
    return next(filter(None, faults), None) or stalled(scene, frames) or off_course(scene, frames)
