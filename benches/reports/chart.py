"""Draws times as bars, in SVG."""

from dataclasses import dataclass
from html import escape
from itertools import cycle

COLOURS = ["#0f766e", "#94a3b8", "#d4a373", "#a78bfa", "#f87171"]
WIDTH, TOP, LEFT, LONGEST_BAR, BAR, LETTER = 760, 84, 150, 420, 14, 7


@dataclass
class Group:
    """A bar for each engine, in units of the first's time, so that small and large workloads share a scale."""

    label: str
    ratios: list[float]
    notes: list[str]
    bold: bool = False


def draw_group(group: Group, top: int, unit: float) -> list[str]:
    weight = "bold" if group.bold else "normal"
    parts = [(f'<text x="{LEFT - 12}" y="{top + BAR * len(group.ratios) // 2 + 3}" text-anchor="end" '
              f'font-weight="{weight}">{escape(group.label)}</text>')]
    for slot, (ratio, note, colour) in enumerate(zip(group.ratios, group.notes, cycle(COLOURS))):
        y, length = top + BAR * slot, ratio * unit
        parts += [f'<rect x="{LEFT}" y="{y}" width="{length:.1f}" height="{BAR - 2}" rx="2" fill="{colour}"/>',
                  (f'<text x="{LEFT + length + 6:.1f}" y="{y + 10}" font-size="11">{ratio:.2f}×'
                   f'<tspan dx="8" fill="#64748b">{escape(note)}</tspan></text>')]
    return parts


def draw(engines: list[str], groups: list[Group]) -> str:
    unit = LONGEST_BAR / max(ratio for group in groups for ratio in group.ratios)
    pitch = BAR * (len(engines) + 1)
    parts = [(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {TOP + pitch * len(groups) + 8}" '
              f'width="{WIDTH}" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#1e293b">'),
             '<rect width="100%" height="100%" rx="8" fill="white"/>',
             ('<text x="20" y="32" font-size="17" font-weight="bold">'
              f'Time for a step, relative to {escape(engines[0])}. Shorter is faster.</text>')]
    x = LEFT
    for engine, colour in zip(engines, cycle(COLOURS)):
        parts += [f'<rect x="{x}" y="52" width="12" height="12" rx="2" fill="{colour}"/>',
                  f'<text x="{x + 18}" y="62">{escape(engine)}</text>']
        x += 40 + LETTER * len(engine)
    for index, group in enumerate(groups):
        parts += draw_group(group, TOP + pitch * index, unit)
    return "\n".join([*parts, "</svg>\n"])
