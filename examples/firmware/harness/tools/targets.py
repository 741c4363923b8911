"""Builds the harness for each target and plays scenes on it."""

import os
import platform
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import elf

HARNESS = Path(__file__).resolve().parents[1]
ROOT = HARNESS.parents[2]
BUILD = HARNESS / "target"

STRATEGIES = ["substep", "sweep", "speculative", "depenetration"]
WORKLOADS = ["pyramid_55", "tumbler_48", "shooter_36", "pinball_8"]
SCENES = [*WORKLOADS, "platformer", "ragdolls_33", "crossing_27"]


@dataclass
class Target:
    # None for the host's own.
    triple: str | None
    # The command that runs a program, if the host cannot.
    runner: Sequence[str] = ()
    # The program that plays any scene.
    program: str = "host"
    lanes: int = 1
    flags: str = ""


def cortex(triple: str, machine: str, flags: str = "") -> Target:
    return Target(triple, ["qemu-system-arm", "-machine", machine], "any_scene", flags=flags)


def riscv(triple: str) -> Target:
    return Target(triple, ["qemu-system-riscv32", "-machine", "virt", "-bios", "none"], "any_scene")


M4F, M0, M33, M7 = "thumbv7em-none-eabihf", "thumbv6m-none-eabi", "thumbv8m.main-none-eabihf", "cortex-m7"
RISCV, RISCV_FPU = "riscv32imc-unknown-none-elf", "riscv32imafc-unknown-none-elf"
WASM, AARCH64, DEBUG, AVX2 = "wasm32v1-none", "aarch64-unknown-none", "host-debug", "host-avx2"
NODE = ["node", str(HARNESS / "wasm.mjs")]
KNOWN = {
    "host": Target(None, lanes=4),
    "host-scalar": Target(None),
    AVX2: Target("host-tuple", lanes=8, flags="-Ctarget-feature=+avx2,+fma"),
    M4F: cortex(M4F, "mps2-an386"),
    # QEMU has no Cortex-M0+ with enough RAM, so this is a Cortex-M3 that runs the M0+'s code.
    M0: cortex(M0, "mps2-an385"),
    M33: cortex(M33, "mps2-an505"),
    RISCV: riscv(RISCV),
    RISCV_FPU: riscv(RISCV_FPU),
    AARCH64: Target(AARCH64, ["qemu-aarch64"], "aarch64", lanes=4),
    WASM: Target(WASM, NODE, "wasm"),
    "wasm32-simd": Target(WASM, NODE, "wasm", lanes=4, flags="-Ctarget-feature=+simd128"),
    M7: cortex(M4F, "mps2-an500", "-Ctarget-cpu=cortex-m7"),
    DEBUG: Target(None, lanes=4),
}
# Those that are played unless others are named.
TARGETS = [name for name in KNOWN
           if name not in (M7, DEBUG) and (name != AVX2 or platform.machine().lower() in ("x86_64", "amd64"))]
# The chips, which count instructions.
EMULATORS = {name: target.runner for name, target in KNOWN.items() if target.program == "any_scene"}
DEBIAN_PACKAGES = {"qemu-system-arm": "qemu-system-arm", "qemu-system-riscv32": "qemu-system-misc",
                   "qemu-aarch64": "qemu-user", "arm-none-eabi-size": "binutils-arm-none-eabi", "node": "nodejs"}

CAPACITIES = ["bodies", "shapes", "contacts", "joints", "events", "terrains", "edits", "corners", "pairs"]
RECORD = ["finished", "steps", "hash", "total_ticks", "worst_ticks", "data", "ram", "stack", *CAPACITIES]
# What the firmware of one scene prints, and what a program that plays any scene prints.
FIELDS, ANY_SCENE_FIELDS = [*RECORD, "calibration"], [*RECORD, "lanes", "state"]
CALIBRATION_INSTRUCTIONS = 2_000_000
Record = dict[str, int]


class Failure(Exception):
    pass


@dataclass(kw_only=True)
class Result:
    target: str
    scene: str
    mean: int | None = None
    worst: int | None = None
    ram: int
    stack: int | None = None
    flash: int | None = None
    flash_small: int | None = None
    # Of the bodies' poses and velocities after every step.
    hash: str
    # `World::hash` at the end, which the firmware of one scene does not link.
    state: str | None = None


def require(targets: Sequence[str]) -> None:
    """Names everything that is missing, before anything is built."""
    if not shutil.which("cargo"):
        raise Failure("cargo is missing: see https://rustup.rs")
    programs = {program for target in targets for program in KNOWN[target].runner[:1]}
    programs |= {"arm-none-eabi-size" for target in targets if target in EMULATORS}
    missing = [f"{program} (on Debian: apt install {DEBIAN_PACKAGES[program]})"
               for program in sorted(programs) if not shutil.which(program)]
    libraries = Path(rustc("sysroot")) / "lib/rustlib"
    missing += [f"{name} (rustup target add {name})" for name in sorted(set(filter(None, map(triple, targets))))
                if not (libraries / name).exists()]
    if missing:
        raise Failure("please install:\n  " + "\n  ".join(missing))


def rustc(fact: str) -> str:
    return subprocess.check_output(["rustc", "--print", fact], text=True).strip()


def triple(target: str) -> str | None:
    """Naming the host's triple keeps the target's flags from the build scripts, which are then not built again."""
    name = KNOWN[target].triple
    return rustc(name) if name == "host-tuple" else name


def build(target: str, programs: Sequence[str], features: Sequence[str] | None = None, apart: str = "variants",
          **variables: str) -> Path:
    """Returns the folder that holds the programs. Unusual builds go `apart`, so as not to replace the measured ones."""
    known, name = KNOWN[target], triple(target)
    folder = BUILD / apart if features is not None else BUILD if target in ("host", name) else BUILD / target
    if features is None:
        features = STRATEGIES + (["simd"] if known.lanes > 1 else [])
    command: list[str | Path] = [
        "cargo", "build", "--quiet", "--manifest-path", HARNESS / "Cargo.toml", "--target-dir", folder,
        "--no-default-features", "--features", ",".join(["qemu", *features]), *(f"--bin={name}" for name in programs)]
    command += [] if target == DEBUG else ["--release"]
    command += ["--target", name] if name else []
    # All the folders share what goes before the link, from Cargo 1.91 on.
    variables["CARGO_BUILD_BUILD_DIR"] = str(BUILD)
    if known.flags:
        variables["RUSTFLAGS"] = f"{os.environ.get('RUSTFLAGS', '')} {known.flags}"
    # From the root, where the template's .cargo/config.toml does not apply.
    if subprocess.run(command, cwd=ROOT, env=os.environ | variables, check=False).returncode:
        raise Failure(f"the build for {target} failed")
    return folder / (name or "") / ("debug" if target == DEBUG else "release")


def numbers(command: Sequence[str | Path], folder: Path | None = None,
            variables: dict[str, str] | None = None) -> list[int]:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, timeout=900, cwd=folder,
                          env=variables, check=False)
    if done.returncode:
        raise Failure(f"exit code {done.returncode} from {' '.join(map(str, command))}")
    return [int(line, 16) for line in done.stdout.split()]


def emulate(target: str, firmware: Path, folder: Path | None = None, count: bool = True) -> list[int]:
    """The firmware can open the files in `folder`. Its clock means nothing unless QEMU is to `count` instructions."""
    return numbers([*EMULATORS[target], *(["-icount", "shift=0"] if count else []), "-display", "none", "-monitor",
                    "none", "-serial", "none", "-semihosting-config", "enable=on,target=native", "-kernel", firmware],
                   folder)


def finished(target: str, scene: str, names: Sequence[str], fields: list[int]) -> Record:
    record = dict(zip(names, fields, strict=True))
    if not record["finished"]:
        raise Failure(f"{scene} on {target} overflowed or got an error after {record['steps']} steps; "
                      f"compare `measure --usage` with the capacities in {HARNESS / 'src/lib.rs'}")
    return record


def play_on_chip(target: str, scene: str, folder: Path, small: Path | None = None) -> Result:
    """Plays the scene's own firmware. The one in the folder `small`, which is built for size, must agree with it."""
    record = finished(target, scene, FIELDS, emulate(target, folder / scene))
    per_tick = round(CALIBRATION_INSTRUCTIONS / record["calibration"])
    full, empty = elf.sizes(folder / scene), elf.sizes(folder / "empty")
    if full.data != empty.data:
        raise Failure(f"{scene} on {target} puts {full.data - empty.data} bytes in .data")
    flash, flash_small = full.flash - empty.flash - record["data"], None
    if small:
        if finished(target, scene, FIELDS, emulate(target, small / scene, count=False))["hash"] != record["hash"]:
            raise Failure(f"{scene} on {target} has another hash when it is built for size")
        flash_small = min(flash, elf.sizes(small / scene).flash - elf.sizes(small / "empty").flash - record["data"])
    return Result(target=target, scene=scene, mean=round(record["total_ticks"] * per_tick / record["steps"]),
                  worst=record["worst_ticks"] * per_tick, ram=max(record["ram"], full.bss - empty.bss),
                  stack=record["stack"], flash=flash, flash_small=flash_small, hash=f"{record['hash']:016x}")


def play_for_hash(target: str, scene: str, folder: Path) -> Result:
    known, index = KNOWN[target], SCENES.index(scene)
    program = folder / ("wasm.wasm" if known.triple == WASM else known.program)
    if target in EMULATORS:
        with tempfile.TemporaryDirectory() as name:
            (Path(name) / "scene").write_bytes(bytes([index]))
            fields = emulate(target, program, Path(name), count=False)
    else:
        fields = numbers([*known.runner, program, str(index)])
    record = finished(target, scene, ANY_SCENE_FIELDS, fields)
    if record["lanes"] != known.lanes:
        raise Failure(f"{target} was built with {record['lanes']} SIMD lanes, and not {known.lanes}")
    return Result(target=target, scene=scene, ram=record["ram"], hash=f"{record['hash']:016x}",
                  state=f"{record['state']:016x}")


def measure(targets: Sequence[str], scenes: Sequence[str], counted: Sequence[str] = tuple(EMULATORS),
            small: bool = False) -> list[Result]:
    """Each `counted` chip gets a firmware for each scene. Any other target gets one program, for the hashes."""

    def plays(target: str) -> Iterator[Callable[[], Result]]:
        if target in counted:
            folder = build(target, ["empty", *scenes])
            tiny = build(target, ["empty", *scenes], STRATEGIES, f"small/{target}",
                         CARGO_PROFILE_RELEASE_OPT_LEVEL="z") if small else None
            return (partial(play_on_chip, target, scene, folder, tiny) for scene in scenes)
        folder = build(target, [KNOWN[target].program])
        return (partial(play_for_hash, target, scene, folder) for scene in scenes)

    # One target plays while the next is built.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        started = [pool.submit(play) for target in targets for play in plays(target)]
        return [play.result() for play in started]


def usage(scenes: Sequence[str]) -> list[Record]:
    """Each scene's high-water marks, in a roomy world."""
    program = build("host", ["host"]) / "host"
    return [finished("host", scene, ANY_SCENE_FIELDS, numbers([program, str(SCENES.index(scene)), "roomy"]))
            for scene in scenes]
