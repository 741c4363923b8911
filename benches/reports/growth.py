"""How the time for a step grows with the number of bodies."""

from gauntlet.runner import Engine, Failure
from workloads import SIZES, make, parse

from reports.markdown import header, row
from reports.speed import Rows, print_faults
from reports.timing import Method, time


def report(engines: dict[str, Engine], workloads: list[str], method: Method) -> bool:
    """Times each workload beside one of its kind that is a tenth of its size."""
    header("mean µs a step (time for ten times the bodies)", "dynamic bodies", *engines)
    rows: Rows = {}
    for name in workloads:
        kind, size = parse(name)
        if size // 10 not in SIZES:
            raise Failure(f"{name} is too small to take a tenth of; give a size of at least {10 * SIZES[0]}")
        scenes = make(f"{kind}_{size // 10}"), make(name)
        few, many = (sum(body["type"] == "dynamic" for body in scene["bodies"]) for scene in scenes)
        rows |= {scene["name"]: time(engines, scene, method) for scene in scenes}
        row(kind, f"{few:,} to {many:,}",
            *(f"{small.mean:,.0f} to {large.mean:,.0f} ({10 * (large.mean / many) / (small.mean / few):.1f})"
              for small, large in zip(rows[scenes[0]["name"]], rows[name])))
    return print_faults(list(engines), rows)
