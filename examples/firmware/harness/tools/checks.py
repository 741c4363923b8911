"""What `measure --check` holds the results to."""

import json
from collections.abc import Iterator, Sequence

import elf
from targets import BUILD, HARNESS, M4F, RISCV_FPU, WORKLOADS, Result

RECORDED = HARNESS / "recorded.json"
ALLOWED_RISE = 0.03
KB = 1024


def limits(scene: str) -> dict[str, int]:
    return {"ram": (12 if scene == "pinball_8" else 48) * KB, "stack": 3 * KB, "flash": 48 * KB}


def workloads_on_m4f(results: Sequence[Result]) -> list[Result]:
    return [result for result in results if result.target == M4F and result.scene in WORKLOADS]


def record(results: Sequence[Result]) -> None:
    means = json.loads(RECORDED.read_text()) | {result.scene: result.mean for result in workloads_on_m4f(results)}
    RECORDED.write_text(json.dumps(means, indent=2) + "\n")


def differences(results: Sequence[Result]) -> Iterator[str]:
    for name in ("hash", "state"):
        first: dict[str, tuple[str, str]] = {}
        for result in results:
            if found := getattr(result, name):
                expected, target = first.setdefault(result.scene, (found, result.target))
                if found != expected:
                    yield f"{result.scene}: the {name} is {found} on {result.target} but {expected} on {target}"


def faults(results: Sequence[Result]) -> Iterator[str]:
    yield from differences(results)
    if any(result.target == RISCV_FPU for result in results) and \
            not elf.has_riscv_square_root(BUILD / RISCV_FPU / "release/any_scene"):
        yield f"{RISCV_FPU} does not use its square root instruction"
    recorded = json.loads(RECORDED.read_text())
    for result in workloads_on_m4f(results):
        for name, limit in limits(result.scene).items():
            if (size := getattr(result, name)) > limit:
                yield f"{result.scene}: {size:,} bytes of {name} is over the limit of {limit:,}"
        if result.mean > (before := recorded[result.scene]) * (1 + ALLOWED_RISE):
            yield (f"{result.scene}: {result.mean:,} instructions a step is {result.mean / before - 1:.1%} over the "
                   f"recorded {before:,}; if that is meant, run `measure --record`")
