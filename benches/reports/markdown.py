"""Prints a table a row at a time, since a row can take a minute."""


def row(*cells: object) -> None:
    print("| " + " | ".join(f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in cells) + " |", flush=True)


def header(first: str, *rest: str) -> None:
    print()
    row(first, *rest)
    row("---", *["---:"] * len(rest))
