"""Markdown tables that also read well in a terminal."""

from collections.abc import Iterable, Sequence

Cell = str | int | None


def table(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    rows = list(rows)
    numeric = [not any(isinstance(row[column], str) for row in rows) for column in range(len(header))]
    texts = [[f"{cell:,}" if isinstance(cell, int) else cell or "" for cell in row] for row in [header, *rows]]
    widths = [max(3, *map(len, column)) for column in zip(*texts)]
    texts.insert(1, ["-" * (width - 1) + (":" if right else "-") for width, right in zip(widths, numeric)])
    return "\n".join("| " + " | ".join(text.rjust(width) if right else text.ljust(width)
                                       for text, width, right in zip(row, widths, numeric)) + " |" for row in texts)
