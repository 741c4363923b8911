"""Instructions and bytes on emulated Cortex-M chips, for Backstop and its peers."""

import json
import statistics
from collections.abc import Callable
from pathlib import Path

from gauntlet.runner import ROOT
from gauntlet.scene import Json
from peers import build
from peers.chip import Cost, measure, sizes
from workloads import HANDHELD, make

from reports.markdown import header, row

CHIPS = {build.M4F: "Cortex-M4F", build.M0: "Cortex-M0+"}
# Rapier does not compile for the Cortex-M0+.
FIRMWARE: dict[str, tuple[str, Callable[[str, bool], Path], list[str]]] = {
    "box2d3": ("Box2D 3", build.box2d3_firmware, [build.M4F, build.M0]),
    "rapier": ("Rapier", build.rapier_firmware, [build.M4F]),
}


def measure_backstop(workloads: list[str]) -> dict[tuple[str, str], Json]:
    output = build.call(ROOT / "examples/firmware/measure", "--json", *(f"--target={target}" for target in CHIPS),
                        *(f"--scene={name}" for name in workloads))
    return {(result["target"], result["scene"]): result for result in map(json.loads, output.splitlines())}


def print_costs(title: str, theirs: dict[str, Cost], ours: dict[str, Json]) -> None:
    header(title, "instructions a step", "worst", "RAM", "with gaps", "stack", "allocations", "checks",
           "Backstop's share", "of the worst", "of the RAM")
    for name, cost in theirs.items():
        shares = (f"{ours[name][key] / getattr(cost, key):.2f}" for key in ("mean", "worst", "ram"))
        row(name, cost.mean, cost.worst, cost.ram, cost.fragmented, cost.stack, cost.allocations, cost.fault or "pass",
            *shares)
    if loose := [ours[name]["mean"] / cost.mean for name, cost in theirs.items() if name in HANDHELD]:
        row("**geometric mean, without joints**", *[""] * 7, f"**{statistics.geometric_mean(loose):.2f}**", "", "")


def report(peers: list[str], workloads: list[str]) -> None:
    ours = measure_backstop(workloads)
    flash = {}
    for label, firmware, targets in map(FIRMWARE.__getitem__, peers):
        for target in targets:
            title, folder = f"{label}, {CHIPS[target]}", firmware(target, False)
            print_costs(title, {name: measure(target, folder, make(name)) for name in workloads},
                        {name: ours[target, name] for name in workloads})
            flash[title] = sizes(folder)[0], sizes(firmware(target, True))[0]
    header("bytes of flash, with every kind of shape and joint", "built for speed", "built for size")
    for title, figures in flash.items():
        row(title, *figures)
