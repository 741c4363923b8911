"""The peers as engines for the gauntlet."""

import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

from gauntlet.runner import TIMEOUT_SECONDS, Engine, Failure
from gauntlet.scene import Json

from peers import build
from peers.pack import ints, logs, pack, trace


def play(command: list[str | Path], scenes: list[Json]) -> list[Json]:
    """An adapter reads scenes from its standard input, each after its length in bytes."""
    packed = b"".join(ints(len(words)) + words for words in map(pack, scenes))
    try:
        done = subprocess.run(command, input=packed, stdout=subprocess.PIPE, timeout=TIMEOUT_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        raise Failure(f"somewhere from {scenes[0]['name']} on: {error}") from None
    return [trace(scene, log) for scene, log in zip(scenes, logs(done.stdout), strict=True)]


# By the name on the command line: the name in a table, and how to build it.
PEERS: dict[str, tuple[str, Callable[[], Engine]]] = {
    "box2d3": ("Box2D 3", lambda: partial(play, [build.box2d3()])),
    "box2d2": ("Box2D 2.4", lambda: partial(play, [build.box2d2()])),
    "rapier": ("Rapier", lambda: partial(play, [build.rapier()])),
    "rapier-careful": ("Rapier, careful", lambda: partial(play, [build.rapier(), "--careful"])),
}
