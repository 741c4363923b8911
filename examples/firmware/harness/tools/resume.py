"""Saves a game on the desktop, and plays it to its end on each emulated chip."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from table import table
from targets import (
    CALIBRATION_INSTRUCTIONS,
    FIELDS,
    Failure,
    build,
    emulate,
    numbers,
    require,
)


def check(chips: Sequence[str]) -> None:
    require(["host", *chips])
    rows = []
    with tempfile.TemporaryDirectory() as name:
        save = Path(name) / "saved.bin"
        [expected] = numbers([build("host", ["host"]) / "host", "save", save])
        for chip in chips:
            printed = emulate(chip, build(chip, ["resume"]) / "resume", save.parent)
            own, record = printed[:-len(FIELDS)], dict(zip(FIELDS, printed[-len(FIELDS):]))
            if not record["finished"]:
                raise Failure(f"the saved game did not load, save again and play on {chip}")
            loading, saving, found = own
            if found != expected:
                raise Failure(f"the saved game ends with the hash {found:016x} on {chip} but {expected:016x} on the host")
            per_tick = round(CALIBRATION_INSTRUCTIONS / record["calibration"])
            rows.append((chip, save.stat().st_size, saving * per_tick, loading * per_tick, record["stack"],
                         f"{found:016x}"))
    print(table(["target", "bytes", "to save", "to load", "stack", "hash"], rows))
    print("\nSaving and loading are in instructions. The hash is the desktop's.")
