"""Shows that a firmware that calls the whole public API holds no panic code, no allocator and no .data."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import elf
from targets import BUILD, HARNESS, M0, M4F, RISCV, ROOT, STRATEGIES, Failure, build, require

FEATURES = [*STRATEGIES, "embedded-io", "micromath", "mint"]
BUILDS = [(M4F, "s"), (M4F, "3"), (M0, "s"), (RISCV, "s")]
# The harness's panic handler calls `panic_is_linked`, so whatever can panic keeps that.
PANIC = re.compile(r"panic|rust_begin_unwind")
ALLOCATOR = re.compile(r"__rust_(re|de)?alloc|__rdl_|\balloc::|\bmalloc\b")


def unlisted() -> Iterator[str]:
    """The public items, by rustdoc, whose names the `api` firmware or the list of formats lacks."""
    features = "defmt,micromath,mint,embedded-graphics,embedded-io"
    if subprocess.run(["cargo", "doc", "--quiet", "--no-deps", "--lib", "--features", features,
                       "--target-dir", BUILD / "public"], cwd=ROOT).returncode:
        raise Failure("rustdoc failed")
    docs = BUILD / "public/doc/backstop"
    called = set(re.findall(r"(\w+)(?:\(|::<)", "".join(map(Path.read_text, (HARNESS / "src/bin/api").iterdir()))))
    formatted = set(re.findall(r"\w+", (HARNESS / "src/formats.rs").read_text()))
    items = re.findall(r'href="((?:\w+/)*(struct|enum|fn)\.(\w+)\.html)"', (docs / "all.html").read_text())
    if not items:
        raise Failure(f"found no items in {docs / 'all.html'}")
    for page, kind, name in items:
        if kind != "fn" and name not in formatted:
            yield f"{name} is not in harness/src/formats.rs"
        inherent = re.split(r'id="(?:deref-methods|trait-implementations)', (docs / page).read_text())[0]
        for function in [name] if kind == "fn" else re.findall(r'id="method\.(\w+)', inherent):
            if function not in called and not page.startswith("draw/"):
                yield f"{function} of {page} is not called in harness/src/bin/api"


def panic_sites(firmware: Path) -> list[str]:
    """The source lines that call panic code, each with the lines that it was inlined into."""
    functions = elf.functions(firmware)
    sites = [f"{site:x}" for function in functions.values() for site, callee in function.calls.items()
             if callee in functions and not function.name.startswith("core::panicking")
             and re.search(r"panic|_fail", functions[callee].name)]
    return [" < ".join(elf.binutil("addr2line", "--inlines", "--basenames", "-e", firmware, site)) for site in sites]


def faults(target: str, firmware: Path) -> Iterator[str]:
    names = [name for _, name in elf.symbols(firmware)]
    if any(map(PANIC.search, names)):
        yield "\n  ".join(["it holds panic code", *(panic_sites(firmware) if target != RISCV else [])])
    if found := list(filter(ALLOCATOR.search, names)):
        yield f"it holds an allocator: {', '.join(found)}"
    if data := elf.sizes(firmware).data:
        yield f"it has {data} bytes of .data"


def prove() -> None:
    require([M4F, M0, RISCV])
    if not list(faults(M4F, build(M4F, ["api"], FEATURES, PART="panic") / "api")):
        raise Failure("a firmware that indexes a slice passed, so the check is blind")
    found = list(unlisted())
    for target, level in BUILDS:
        firmware = build(target, ["api"], FEATURES, CARGO_PROFILE_RELEASE_OPT_LEVEL=level) / "api"
        name = f"the whole API on {target} at opt-level {level}"
        if wrong := [f"{name}: {fault}" for fault in faults(target, firmware)]:
            found += wrong
        else:
            print(f"{name}: {elf.sizes(firmware).flash:,} bytes, with no panic code, allocator or .data")
    firmware = build(M4F, ["api"], [*FEATURES, "checked"]) / "api"
    found += [f"the whole API with checked indices: {fault}" for fault in faults(M4F, firmware)]
    build(M4F, ["empty"], [*STRATEGIES, "formats"])
    if found:
        raise Failure("\nerror: ".join(found))
    print("every public function is called, and every public type is defmt::Format")
