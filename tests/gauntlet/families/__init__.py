"""A family draws one scene from a random generator. This module names them, and seeds them."""

from random import Random

from gauntlet.families.collisions import COLLISIONS
from gauntlet.families.machines import MACHINES
from gauntlet.families.reported import REPORTED
from gauntlet.scene import Json

FAMILIES = {family.__name__: family for family in COLLISIONS + REPORTED + MACHINES}
SUITES = {"gauntlet": [family.__name__ for family in COLLISIONS + REPORTED],
          "machines": [family.__name__ for family in MACHINES]}


def expand(name: str) -> list[str]:
    """The families of a suite. A family, or one scene such as `duel/7`, stands for itself."""
    if name in SUITES:
        return SUITES[name]
    family, slash, number = name.partition("/")
    if family not in FAMILIES or (slash and not number.isdecimal()):
        raise ValueError(f"{name} is no suite, family or scene. There are: {', '.join([*SUITES, *FAMILIES])}")
    return [name]


def draw(name: str, seed: str, count: int) -> list[Json]:
    """The first `count` scenes of a family, or the one that is named."""
    family, _, number = name.partition("/")
    return [{"name": f"{family}/{k}", **FAMILIES[family](Random(f"{seed}/{family}/{k}"))}
            for k in ([int(number)] if number else range(count))]
