"""Times a scene on several engines, and checks that each did the work."""

import math
import statistics
from dataclasses import dataclass

from gauntlet.judge.verdict import verdict
from gauntlet.runner import Engine, Failure
from gauntlet.scene import Json


@dataclass
class Method:
    rounds: int
    # Judges the frames that a timed run records, and not every step of one more run.
    quick: bool


@dataclass
class Timing:
    """In microseconds a step."""

    mean: float
    worst: float
    fault: str | None
    # How far the top of a pyramid ends from its ideal place, in metres.
    drift: float | None


def drift(scene: Json, trace: Json) -> float | None:
    """The top is the scene's last body, and an `ends` check says where it belongs."""
    for check in scene["checks"]:
        if check["kind"] == "ends" and check["body"] == len(scene["bodies"]) - 1:
            return math.dist(trace["frames"][-1][-1][:2], (check["values"]["x"], check["values"]["y"]))
    return None


def summarise(engine: Engine, scene: Json, traces: tuple[Json, ...], method: Method) -> Timing:
    if len(traces[0].get("step_ns", [])) != scene["steps"]:
        raise Failure(f"{scene['name']} was not played to its end: {verdict(scene, traces[0])}")
    # Every round does the same work, so a step's least time is the one that the machine disturbed least.
    steps = [min(times) / 1000 for times in zip(*(trace["step_ns"] for trace in traces))]
    every_step = {**scene, "record_every": 1}
    fault = verdict(scene, traces[0]) if method.quick else verdict(every_step, engine([every_step])[0])
    if not fault and (warning := traces[0].get("stderr")):
        # A world that ran out of room, for one, has done other work than its peers.
        fault = warning.splitlines()[0]
    broken = fault is not None and fault.startswith("broken")
    return Timing(statistics.fmean(steps), max(steps), fault, None if broken else drift(scene, traces[0]))


def time(engines: dict[str, Engine], scene: Json, method: Method) -> list[Timing]:
    """The engines take turns, so that a busy spell on the machine falls on all alike."""
    rounds = [[engine([scene])[0] for engine in engines.values()] for _ in range(method.rounds)]
    return [summarise(engine, scene, traces, method) for engine, traces in zip(engines.values(), zip(*rounds))]
