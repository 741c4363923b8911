"""The scenes that are timed. A name is a kind and a rough number of bodies, and any number will do."""

import math
from collections.abc import Callable

from gauntlet.scene import Json

from workloads.crowds import (
    clash,
    compounds,
    gravel,
    islands,
    puppets,
    sleepers,
    stirrer,
)
from workloads.jointed import crossing, net, ragdolls
from workloads.loose import pinball, pyramid, shooter, tumbler

KINDS: dict[str, Callable[[int], Json]] = {
    "pyramid": lambda bodies: pyramid(math.isqrt(2 * bodies)),
    "tumbler": tumbler,
    "shooter": shooter,
    "pinball": pinball,
    "ragdolls": lambda bodies: ragdolls(max(bodies // 11, 1)),
    "crossing": lambda bodies: crossing(max(bodies // 27, 1)),
    "net": lambda bodies: net(math.isqrt(bodies)),
    **{kind.__name__: kind for kind in (stirrer, islands, gravel, compounds, clash, sleepers, puppets)},
}
SIZES = range(8, 20_001)

HANDHELD = ["pyramid_55", "tumbler_48", "shooter_36", "pinball_8"]
HANDHELD_JOINTED = ["ragdolls_33", "crossing_27"]
GROUPS = {
    "loose": [*HANDHELD, "pyramid_820", "tumbler_480", "shooter_361", "pinball_80"],
    "jointed": [*HANDHELD_JOINTED, "net_36", "ragdolls_330", "crossing_270", "net_400"],
    "crowds": ["stirrer_1000", "islands_1000", "gravel_1000", "compounds_1000", "clash_1000", "sleepers_1000",
               "puppets_1100", "net_1024"],
    "large": ["stirrer_4000", "islands_5000", "gravel_5000", "compounds_3000", "clash_5000", "sleepers_5000",
              "puppets_5500", "net_2500", "pyramid_5050", "tumbler_4900", "shooter_4000", "pinball_2000"],
}


def parse(name: str) -> tuple[str, int]:
    kind, _, size = name.partition("_")
    if kind not in KINDS or not size.isdecimal() or int(size) not in SIZES:
        raise ValueError(f"{name} is no workload. Give a group ({', '.join(GROUPS)}), or a kind and a size from "
                         f"{SIZES[0]} to {SIZES[-1]:,}, as in tumbler_480. The kinds are {', '.join(KINDS)}.")
    return kind, int(size)


def make(name: str) -> Json:
    kind, size = parse(name)
    return {"name": name, **KINDS[kind](size)}
