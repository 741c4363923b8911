"""How many of the gauntlet's scenes each engine passes."""

from collections import Counter

from gauntlet.families import SUITES, draw
from gauntlet.judge.walls import TUNNELLED
from gauntlet.runner import Engine
from gauntlet.score import PASS, judge, tally

from reports.markdown import header, row


def cell(kinds: Counter[str]) -> str:
    return f"{kinds[PASS]:,}" + (f" ({kinds[TUNNELLED]})" if kinds[TUNNELLED] else "")


def report(engines: dict[str, Engine], suite: str, seed: str, count: int) -> bool:
    """True if the first engine passes every scene."""
    header(f"passed of {count} (tunnelled)", *engines)
    totals: list[Counter[str]] = [Counter() for _ in engines]
    for family in SUITES[suite]:
        scenes = draw(family, seed, count)
        tallies = [tally(judge(engine, scenes).values()) for engine in engines.values()]
        row(family, *map(cell, tallies))
        totals = [total + kinds for total, kinds in zip(totals, tallies)]
    row(f"**all {totals[0].total():,}**", *(f"**{cell(total)}**" for total in totals))
    return totals[0][PASS] == totals[0].total()
