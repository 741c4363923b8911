"""Plays scenes on the two handhelds' emulators, and makes the tables of docs/devices.md."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from table import Cell, table
from targets import (
    BUILD,
    CALIBRATION_INSTRUCTIONS,
    M0,
    M4F,
    M7,
    M33,
    RECORD,
    RISCV,
    RISCV_FPU,
    ROOT,
    STRATEGIES,
    Failure,
    Result,
    build,
    emulate,
    finished,
    measure,
    numbers,
    require,
)

PAGE = ROOT / "docs/devices.md"
HANDHELDS = ROOT / "examples/handhelds"
SCENES = ["pinball_8", "platformer"]
CROWDS = ["boxes", "balls", "cars"]
HALF_FRAMES_A_SECOND = 120
# QEMU counts no cycles. This allows for loads, branches, divisions and waiting for flash.
CYCLES_AN_INSTRUCTION = 2


@dataclass
class Device:
    name: str
    hertz: int
    # One of `measure`'s targets, or a package in examples/handhelds.
    target: str

    @property
    def half_frame(self) -> int:
        return self.hertz // HALF_FRAMES_A_SECOND


MHZ = 1_000_000
RP2040, GBA = Device("RP2040", 125 * MHZ, "rp2040"), Device("Game Boy Advance", 2**24, "gba")
DEVICES = [Device("ESP32-P4, RV32IMAFC", 360 * MHZ, RISCV_FPU), Device("Playdate, Cortex-M7", 168 * MHZ, M7),
           Device("STM32F4, Cortex-M4F", 168 * MHZ, M4F), Device("RP2350, Cortex-M33", 150 * MHZ, M33),
           Device("ESP32-C3, RV32IMC", 160 * MHZ, RISCV), RP2040, GBA]


def on_handheld(device: Device, part: str, timed: bool = True) -> tuple[int, list[int]]:
    """The cycles in a tick, and what the firmware printed. The RP2040's ROM is a stand-in that cannot be `timed`."""
    features = ["--features=no-rom"] if timed and device is RP2040 else []
    variables = {"PART": part, "BUDGET": str(device.half_frame), "CARGO_BUILD_BUILD_DIR": str(BUILD)}
    # The last argument limits the emulated seconds.
    cycles_a_tick, *printed = numbers(["cargo", "run", "--quiet", "--release", "--example=measure", *features, "--",
                                       "900"], HANDHELDS / device.target, os.environ | variables)
    return cycles_a_tick, printed


def play(device: Device, scene: str, desktop: Result, timed: bool = True) -> tuple[int, int]:
    """The cycles of the mean step and of the worst. Both hashes must be the desktop's."""
    cycles_a_tick, printed = on_handheld(device, scene, timed)
    record = finished(device.name, scene, [*RECORD, "state"], printed)
    found, expected = (f"{record['hash']:016x}", f"{record['state']:016x}"), (desktop.hash, desktop.state)
    if found != expected:
        raise Failure(f"{scene}: the hashes are {found} on the {device.name} but {expected} on the host")
    return record["total_ticks"] * cycles_a_tick // record["steps"], record["worst_ticks"] * cycles_a_tick


def check(scenes: Sequence[str]) -> None:
    if others := set(scenes) - set(SCENES):
        raise Failure(f"the handhelds play {' and '.join(SCENES)}, and not {', '.join(sorted(others))}")
    require(["host", M0])
    for desktop in measure(["host"], scenes):
        for device in (RP2040, GBA):
            play(device, desktop.scene, desktop, timed=False)
            print(f"{desktop.scene} has the hash {desktop.hash} on the {device.name}, as on the host")


def fit_row(device: Device) -> list[Cell]:
    if device in (RP2040, GBA):
        cycles_a_tick, printed = on_handheld(device, "fit")
    else:
        folder = build(device.target, ["fit"], STRATEGIES, BUDGET=str(device.half_frame // CYCLES_AN_INSTRUCTION))
        calibration, *printed = emulate(device.target, folder / "fit")
        cycles_a_tick = round(CALIBRATION_INSTRUCTIONS / calibration) * CYCLES_AN_INSTRUCTION
    if len(printed) != 3 * len(CROWDS):
        raise Failure(f"the {device.name} needs a larger world for its {CROWDS[len(printed) // 3]}")
    ones, counts, worsts = printed[0::3], printed[1::3], printed[2::3]
    worst = f"{max(worsts) * cycles_a_tick / (2 * device.half_frame):.1f}" if any(counts) else None
    return [device.name, round(device.hertz / MHZ), "counted" if device in (RP2040, GBA) else "estimated", *counts,
            worst, " / ".join(f"{one * cycles_a_tick / 1000:,.0f}" for one in ones)]


def fit() -> str:
    return table(["device", "MHz", "cycles are", *CROWDS, "worst step, in frames", "thousand cycles for one of each"],
                 map(fit_row, DEVICES))


def cycles() -> str:
    rows = []
    desktops = measure(["host"], SCENES)
    for device in (RP2040, GBA):
        for desktop in desktops:
            mean, worst = play(device, desktop.scene, desktop)
            rows.append((device.name, f"`{desktop.scene}`", mean, worst, f"{mean / (2 * device.half_frame):.2f}"))
    return table(["device", "scene", "mean cycles", "worst", "mean, in frames"], rows)


def tables() -> dict[str, str]:
    require(["host", M0, *(device.target for device in DEVICES if device not in (RP2040, GBA))])
    return {make.__name__: make() for make in (fit, cycles)}
