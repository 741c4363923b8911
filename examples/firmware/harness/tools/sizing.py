"""The tables of docs/sizing.md."""

import re
from collections.abc import Sequence
from pathlib import Path

import elf
from table import Cell, table
from targets import (CALIBRATION_INSTRUCTIONS, CAPACITIES, M0, M4F, RISCV, ROOT, SCENES, STRATEGIES,
                     WORKLOADS, Failure, build, emulate, measure, play_on_chip, require, usage)

PAGE = ROOT / "docs/sizing.md"
CHIPS = {M4F: "Cortex-M4F", M0: "Cortex-M0+", RISCV: "RV32IMC"}
PARTS = {"joints": "joints, every kind", "events": "events and sensors", "tiles": "tile maps, with `set_tile`",
         "chains": "long chains", "queries": "`cast_ray`, `cast_shape` and `overlapping`", "mover": "the mover",
         "projectiles": "projectiles", "outlines": "outlines", "explosions": "explosions",
         "records": "recorded contacts", "saving": "saving", "loading": "loading, with every feature that it may meet"}
THINGS = ["body", "shape, without its corners", "contact, without its pairs", "joint", "event", "terrain",
          "edited tile", "corner", "pair"]


def workloads() -> str:
    return table(["chip", "scene", "mean instructions", "worst", "RAM", "stack", "flash"],
                 [(CHIPS[r.target], r.scene, r.mean, r.worst, r.ram, r.stack, r.flash)
                  for r in measure(list(CHIPS), SCENES)])


def needs() -> str:
    shown = ["bodies", "shapes", "contacts", "corners", "pairs"]
    return table(["scene", *shown], [(scene, *map(used.get, shown)) for scene, used in zip(WORKLOADS, usage(WORKLOADS))])


def flash() -> str:
    def size(strategies: Sequence[str], part: str = "") -> int:
        return elf.sizes(build(M4F, ["extra"], strategies, PART=part) / "extra").flash

    full, bare = size(STRATEGIES), size([])
    strategies = table(["strategy", "added to a build with none", "added to the other three"],
                       [(f"`{name}`", size([name]) - bare, full - size([s for s in STRATEGIES if s != name]))
                        for name in STRATEGIES] + [("all four", full - bare, None)])
    parts = table(["part", "added"], [(name, size(STRATEGIES, part) - full) for part, name in PARTS.items()])
    return f"{strategies}\n\n{parts}"


def checked() -> str:
    def play(features: Sequence[str]) -> tuple[Cell, Cell]:
        result = play_on_chip(M4F, "tumbler_48", build(M4F, ["empty", "tumbler_48"], [*STRATEGIES, *features]))
        return result.mean, result.flash

    return table(["indices", "mean instructions", "flash"], [("trusted", *play([])), ("`checked`", *play(["checked"]))])


def ram() -> str:
    *sizes, mover, projectile = emulate(M4F, build(M4F, ["bytes"], STRATEGIES) / "bytes")
    columns = []
    for base, *raised in (sizes[0::2], sizes[1::2]):
        each = dict(zip(CAPACITIES, ((size - base) // 16 for size in raised), strict=True))
        fixed = base - 16 * sum(each[name] for name in CAPACITIES[:-2])
        each["shapes"] -= each["corners"]
        each["contacts"] -= each["pairs"]
        columns.append([*each.values(), fixed])
    rows: list[Sequence[Cell]] = list(zip([*THINGS, "the rest, once"], [*(f"`{c.upper()}`" for c in CAPACITIES), ""],
                                          *columns))
    rows += [("`Mover`, which the game owns", "", mover, None), ("`Projectile`, likewise", "", projectile, None)]
    return table(["each", "capacity", "bytes", "in a `Snapshot`"], rows)


def angles() -> str:
    def firmware(target: str, part: str, **variables: str) -> tuple[int, list[int]]:
        path = build(target, ["angles"], ["micromath"], PART=part, **variables) / "angles"
        return elf.sizes(path).flash, emulate(target, path)

    def cost(target: str, part: str) -> tuple[int, float]:
        size, (calibration, ticks) = firmware(target, part)
        return size, ticks * round(CALIBRATION_INSTRUCTIONS / calibration) / 1000

    loops = {target: cost(target, "") for target in (M4F, M0)}
    rows = []
    for name in ["from_angle", "from_angle_approx", "angle", "angle_approx"]:
        error = firmware(M4F, name, ERRORS="1")[1][2] / 1e9
        costs = [round(a - b) for target, loop in loops.items() for a, b in zip(cost(target, name), loop)]
        rows.append((f"`Rot::{name}`", f"{error:.1e}", *costs))
    return table(["function", "worst error", "M4F flash", "M4F instructions", "M0+ flash", "M0+ instructions"], rows)


def tables() -> dict[str, str]:
    require(list(CHIPS))
    return {make.__name__: make() for make in (workloads, needs, ram, flash, checked, angles)}


def rewrite(path: Path, measured: dict[str, str]) -> None:
    page = path.read_text()
    for name, text in measured.items():
        start, end = f"<!-- measure: {name} -->", "<!-- end -->"
        page, count = re.subn(f"(?s){start}.*?{end}", f"{start}\n\n{text}\n\n{end}", page)
        if count != 1:
            raise Failure(f"{path} needs one `{start}`, and an `{end}` after it")
    path.write_text(page)
