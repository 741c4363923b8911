"""Plays scenes on a runner: a program that takes a scene file as its last argument, and prints a trace a line."""

import contextlib
import json
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from gauntlet.scene import Json

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT_SECONDS = 300

# Takes scenes, and gives their traces.
Engine = Callable[[list[Json]], list[Json]]


class Failure(Exception):
    """An engine could not be built, or gave no traces."""


def without_checks(scene: Json) -> Json:
    """What an engine may see of a scene."""
    return {key: value for key, value in scene.items() if key != "checks"}


def print_scenes(scenes: Iterable[Json]) -> None:
    """As a scene file. It ends quietly if the reader goes, as `head` does."""
    with contextlib.suppress(BrokenPipeError), open(sys.stdout.fileno(), "w", closefd=False) as out:
        out.writelines(json.dumps(scene) + "\n" for scene in scenes)


def play(command: list[str], scenes: list[Json]) -> list[Json]:
    """Each trace gains `stderr`, which is what the runner wrote there in the whole run."""
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps(without_checks(scene)) + "\n" for scene in scenes)
        file.flush()
        try:
            done = subprocess.run([*command, file.name], capture_output=True, text=True, timeout=TIMEOUT_SECONDS,
                                  check=False)
        except subprocess.TimeoutExpired:
            raise Failure(f"no answer in {TIMEOUT_SECONDS} s, somewhere from {scenes[0]['name']} on") from None
        except OSError as error:
            raise Failure(f"cannot start the runner: {error}") from None
    try:
        traces = [json.loads(line) for line in done.stdout.splitlines()]
    except json.JSONDecodeError as error:
        raise Failure(f"the runner printed a line that is not JSON: {error.doc[:80]!r}") from None
    if done.returncode or [trace["name"] for trace in traces] != [scene["name"] for scene in scenes]:
        stopped = scenes[min(len(traces), len(scenes) - 1)]["name"]
        raise Failure(f"the runner failed at {stopped}, with exit code {done.returncode}\n{done.stderr[-2000:]}")
    return [{**trace, "stderr": done.stderr} for trace in traces]


def runner(command: str) -> Engine:
    return partial(play, shlex.split(command))


def backstop() -> Engine:
    """Builds the `replay` example."""
    done = subprocess.run(["cargo", "build", "--release", "--example", "replay",
                           "--message-format=json-render-diagnostics"],
                          cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        raise Failure("the replay example did not build")
    [program] = filter(None, (json.loads(line).get("executable") for line in done.stdout.splitlines()))
    return partial(play, [program])
