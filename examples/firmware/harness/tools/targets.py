"""Builds the harness for each target and plays scenes on it."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import elf

HARNESS = Path(__file__).resolve().parents[1]
ROOT = HARNESS.parents[2]
BUILD = HARNESS / "target"

STRATEGIES = ["substep", "sweep", "speculative", "depenetration"]
WORKLOADS = ["pyramid_55", "tumbler_48", "shooter_36", "pinball_8"]
SCENES = [*WORKLOADS, "platformer"]
M4F, M0, RISCV, WASM = "thumbv7em-none-eabihf", "thumbv6m-none-eabi", "riscv32imc-unknown-none-elf", "wasm32v1-none"
TARGETS = ["host", "host-scalar", M4F, M0, RISCV, WASM]
DEBUG = "host-debug"
EMULATORS = {
    M4F: ["qemu-system-arm", "-machine", "mps2-an386"],
    M0: ["qemu-system-arm", "-machine", "mps2-an385"],
    RISCV: ["qemu-system-riscv32", "-machine", "virt", "-bios", "none"],
}
DEBIAN_PACKAGES = {"qemu-system-arm": "qemu-system-arm", "qemu-system-riscv32": "qemu-system-misc",
                   "arm-none-eabi-size": "binutils-arm-none-eabi", "node": "nodejs"}

CAPACITIES = ["bodies", "shapes", "contacts", "joints", "events", "terrains", "edits", "corners", "pairs"]
FIELDS = ["finished", "steps", "hash", "total_ticks", "worst_ticks", "data", "ram", "stack", *CAPACITIES, "calibration"]
CALIBRATION_INSTRUCTIONS = 2_000_000
Record = dict[str, int]


class Failure(Exception):
    pass


@dataclass
class Result:
    target: str
    scene: str
    mean: int | None
    worst: int | None
    ram: int
    stack: int | None
    flash: int | None
    hash: str


def require(targets: Sequence[str]) -> None:
    """Names everything that is missing, before anything is built."""
    if not shutil.which("cargo"):
        raise Failure("cargo is missing: see https://rustup.rs")
    programs = {program for target in targets if target in EMULATORS
                for program in (EMULATORS[target][0], "arm-none-eabi-size")} | ({"node"} if WASM in targets else set())
    missing = [f"{program} (on Debian: apt install {DEBIAN_PACKAGES[program]})"
               for program in sorted(programs) if not shutil.which(program)]
    libraries = Path(subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()) / "lib/rustlib"
    missing += [f"{target} (rustup target add {target})"
                for target in targets if not target.startswith("host") and not (libraries / target).exists()]
    if missing:
        raise Failure("please install:\n  " + "\n  ".join(missing))


def build(target: str, programs: Sequence[str], features: Sequence[str] | None = None,
          **variables: str) -> Path:
    """Returns the folder that holds the programs. Unusual builds go apart, so as not to replace the measured ones."""
    folder = BUILD if features is None else BUILD / "variants"
    on_host = target.startswith("host")
    if features is None:
        features = STRATEGIES + (["simd"] if target in ("host", DEBUG) else [])
    command = ["cargo", "build", "--quiet", "--manifest-path", HARNESS / "Cargo.toml", "--target-dir", folder,
               "--no-default-features", "--features", ",".join(features), *(f"--bin={name}" for name in programs)]
    command += [] if target == DEBUG else ["--release"]
    command += [] if on_host else ["--target", target]
    # From the root, where the template's .cargo/config.toml does not apply.
    if subprocess.run(command, cwd=ROOT, env=os.environ | variables).returncode:
        raise Failure(f"the build for {target} failed")
    return folder / ("" if on_host else target) / ("debug" if target == DEBUG else "release")


def numbers(command: Sequence[str | Path], folder: Path | None = None) -> list[int]:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, timeout=900, cwd=folder)
    if done.returncode:
        raise Failure(f"exit code {done.returncode} from {' '.join(map(str, command))}")
    return [int(line, 16) for line in done.stdout.split()]


def emulate(target: str, firmware: Path, folder: Path | None = None) -> list[int]:
    """The firmware can open the files in `folder`."""
    return numbers([*EMULATORS[target], "-icount", "shift=0", "-display", "none", "-monitor", "none", "-serial", "none",
                    "-semihosting-config", "enable=on,target=native", "-kernel", firmware], folder)


def finished(target: str, scene: str, fields: list[int]) -> Record:
    record = dict(zip(FIELDS, fields))
    if not record["finished"]:
        raise Failure(f"{scene} on {target} overflowed or got an error after {record['steps']} steps; "
                      f"compare `measure --usage` with the capacities in {HARNESS / 'src/lib.rs'}")
    return record


def play_on_chip(target: str, scene: str, folder: Path) -> Result:
    record = finished(target, scene, emulate(target, folder / scene))
    per_tick = round(CALIBRATION_INSTRUCTIONS / record["calibration"])
    full, empty = elf.sizes(folder / scene), elf.sizes(folder / "empty")
    if full.data != empty.data:
        raise Failure(f"{scene} on {target} puts {full.data - empty.data} bytes in .data")
    return Result(target, scene, round(record["total_ticks"] * per_tick / record["steps"]),
                  record["worst_ticks"] * per_tick, max(record["ram"], full.bss - empty.bss), record["stack"],
                  full.flash - empty.flash - record["data"], f"{record['hash']:016x}")


def measure(target: str, scenes: Sequence[str]) -> list[Result]:
    on_chip = target in EMULATORS
    folder = build(target, ["empty", *scenes] if on_chip else ["wasm" if target == WASM else "host"])

    def play(scene: str) -> Result:
        if on_chip:
            return play_on_chip(target, scene, folder)
        program = ["node", HARNESS / "wasm.mjs", folder / "wasm.wasm"] if target == WASM else [folder / "host"]
        record = finished(target, scene, numbers([*program, str(SCENES.index(scene))]))
        return Result(target, scene, None, None, record["ram"], None, None, f"{record['hash']:016x}")

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(play, scenes))


def usage(scenes: Sequence[str]) -> list[Record]:
    """Each scene's high-water marks, in a roomy world."""
    program = build("host", ["host"]) / "host"
    return [finished("host", scene, numbers([program, str(SCENES.index(scene)), "roomy"])) for scene in scenes]
