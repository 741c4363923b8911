"""Counts an engine's verdicts."""

from collections import Counter
from collections.abc import Iterable

from gauntlet.judge.verdict import verdict
from gauntlet.runner import Engine
from gauntlet.scene import Json

PASS = "pass"


def judge(engine: Engine, scenes: list[Json]) -> dict[str, str | None]:
    """Each scene's fault, by its name."""
    return {scene["name"]: verdict(scene, trace) for scene, trace in zip(scenes, engine(scenes), strict=True)}


def tally(faults: Iterable[str | None]) -> Counter[str]:
    """How many there are of each kind of fault, and of `PASS`."""
    return Counter(fault.partition(":")[0] if fault else PASS for fault in faults)
