"""Plays a scene on a peer's firmware in QEMU, and counts instructions and bytes."""

import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from gauntlet.judge.verdict import verdict
from gauntlet.runner import Failure
from gauntlet.scene import Json

from peers.build import M0, M4F, call
from peers.pack import Log, logs, pack, trace

MACHINES = {M4F: "mps2-an386", M0: "mps2-an385"}
# QEMU loads the scene here, outside the firmware, so that it counts as neither flash nor RAM.
SCENE_ADDRESS = 0x2100_0000
CALIBRATION_INSTRUCTIONS = 2_000_000
TIMEOUT_SECONDS = 900


@dataclass
class Cost:
    mean: int
    worst: int
    # The peak of the live heap and the static data; then the same with the heap's gaps.
    ram: int
    fragmented: int
    stack: int
    allocations: int
    fault: str | None


def sizes(folder: Path) -> tuple[int, int]:
    """Flash and static RAM, less the empty firmware's."""
    table = call("arm-none-eabi-size", "chip", "empty", folder=folder)
    engine, empty = ([int(cell) for cell in line.split()[:3]] for line in table.splitlines()[1:])
    text, data, bss = (a - b for a, b in zip(engine, empty))
    return text + data, data + bss


def emulate(target: str, firmware: Path, words: bytes) -> Log:
    with tempfile.NamedTemporaryFile() as file:
        file.write(words)
        file.flush()
        try:
            done = subprocess.run(
                ["qemu-system-arm", "-machine", MACHINES[target], "-icount", "shift=0", "-display", "none",
                 "-monitor", "none", "-serial", "stdio", "-semihosting-config", "enable=on,target=native",
                 "-kernel", firmware, "-device", f"loader,file={file.name},addr={SCENE_ADDRESS},force-raw=on"],
                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, timeout=TIMEOUT_SECONDS, check=True)
        except subprocess.SubprocessError as error:
            raise Failure(str(error)) from None
    [log] = logs(done.stdout)
    return log


def measure(target: str, folder: Path, scene: Json) -> Cost:
    log = emulate(target, folder / "chip", pack(scene))
    if log["k"]:
        # Reserving the contacts that the first run needed can save or cost memory, so the better run counts.
        log = min(emulate(target, folder / "chip", pack(scene, log["k"][0])), log, key=lambda run: run["h"])
    steps = [ticks * round(CALIBRATION_INSTRUCTIONS / log["c"][0]) for ticks in log["t"]]
    static = sizes(folder)[1]
    return Cost(round(statistics.fmean(steps)), max(steps), log["h"][0] + static, log["e"][0] + static, log["s"][0],
                sum(log["a"]), verdict(scene, trace(scene, log)))
