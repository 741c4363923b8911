"""Checks that bodies lose no time, since standing still would pass every check on walls."""

import math
from collections.abc import Iterator
from itertools import pairwise

from gauntlet.judge.states import Frames, start_state
from gauntlet.scene import DT, Json


def moves(check: Json, scene: Json, frames: Frames, trace: Json) -> str | None:
    i = check["body"]
    start = start_state(scene["bodies"][i])
    furthest = max(math.dist(start[:2], states[i][:2]) for step, states in frames if step <= check["by_step"])
    return f"stalled: body {i} gets {furthest:.3f} m from its start" if furthest < check["distance"] else None


def strides(scene: Json, frames: Frames, i: int) -> Iterator[tuple[int, float, float]]:
    """For each step: its number, how far the body got, and how far its lower speed would take it."""
    if scene.get("record_every", 1) == 1:
        path = [start_state(scene["bodies"][i])] + [states[i] for _, states in frames]
        for step, (a, b) in enumerate(pairwise(path), 1):
            speed = min(math.hypot(*a[3:5]), math.hypot(*b[3:5]))
            yield step, math.dist(a[:2], b[:2]), speed * scene.get("dt", DT)


def travels(check: Json, scene: Json, frames: Frames, trace: Json) -> str | None:
    """Bodies cover most of the ground that their speed says; a bounce cuts a little off."""
    steps = [stride for i in check["bodies"] for stride in strides(scene, frames, i)]
    got, due = sum(s[1] for s in steps), sum(s[2] for s in steps)
    return f"stalled: bodies travel {got:.0f} m of {due:.0f}" if got < check["share"] * due else None


def stalled(scene: Json, frames: Frames) -> str | None:
    """Holds for every scene: standing still is no way to avoid a wall."""
    for i in range(len(scene["bodies"])):
        run = 0
        for step, got, due in strides(scene, frames, i):
            run = run + 1 if due > 0.05 and got < 0.02 * min(due, 0.5) else 0
            if run == 3:
                return f"stalled: body {i} has speed but has not moved for three steps, up to step {step}"
    return None
