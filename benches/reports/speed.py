"""The time for a step in each workload, on each engine."""

import statistics
from pathlib import Path

from gauntlet.runner import Engine
from workloads import make

from reports import chart
from reports.markdown import header, row
from reports.timing import Method, Timing, time

Rows = dict[str, list[Timing]]


def ratios(timings: list[Timing]) -> list[float]:
    """Each engine's mean step over the first's."""
    return [timing.mean / timings[0].mean for timing in timings]


def print_drifts(engines: list[str], rows: Rows) -> None:
    drifts = {name: [timing.drift for timing in timings] for name, timings in rows.items() if timings[0].drift is not None}
    if drifts:
        header("top crate, mm from its ideal place", *engines)
    for name, metres in drifts.items():
        row(name, *("" if drift is None else f"{1000 * drift:,.1f}" for drift in metres))


def print_faults(engines: list[str], rows: Rows) -> bool:
    """True if the first engine has none. A peer's fault is a finding, and no failure of the benchmark."""
    faults = [f"- {engine} fails {name}: {timing.fault}."
              for name, timings in rows.items() for engine, timing in zip(engines, timings) if timing.fault]
    print("\n" + ("\n".join(faults) or "Every engine passes every check."))
    return not any(timings[0].fault for timings in rows.values())


def report(engines: dict[str, Engine], groups: dict[str, list[str]], method: Method, svg: Path | None) -> bool:
    """A table for each group of workloads."""
    first, *peers = names = list(engines)
    rows: Rows = {}
    bars: list[chart.Group] = []
    for group, workloads in groups.items():
        header(f"{group}, µs a step: mean (worst)", *names, *(f"{peer} / {first}" for peer in peers))
        for name in workloads:
            timings = rows[name] = time(engines, make(name), method)
            row(name, *(f"{timing.mean:,.1f} ({timing.worst:,.0f})" for timing in timings),
                *(f"{ratio:.2f}" for ratio in ratios(timings)[1:]))
            notes = [f"{timing.mean:,.1f} µs" + (", fails a check" if timing.fault else "") for timing in timings]
            bars.append(chart.Group(name, ratios(timings), notes))
        means = [statistics.geometric_mean(column) for column in zip(*(ratios(rows[name]) for name in workloads))]
        if peers:
            row("**geometric mean**", *[""] * len(names), *(f"**{mean:.2f}**" for mean in means[1:]))
        bars.append(chart.Group(f"{group}: mean", means, [""] * len(names), bold=True))
    print_drifts(names, rows)
    if svg:
        svg.write_text(chart.draw(names, bars), encoding="utf-8")
    return print_faults(names, rows)
