"""Reads linked firmware with GNU binutils."""

import re
import subprocess
import tempfile
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path


def binutil(name: str, *arguments: str | Path) -> list[str]:
    return subprocess.check_output([f"arm-none-eabi-{name}", *arguments], text=True).splitlines()


@dataclass
class Sizes:
    text: int
    data: int
    bss: int

    @property
    def flash(self) -> int:
        return self.text + self.data


def sizes(elf: Path) -> Sizes:
    sections = {words[0]: int(words[1]) for line in binutil("size", "-A", elf) if len(words := line.split()) == 3
                and words[1].isdigit()}
    text = sum(sections.get(name, 0) for name in (".vector_table", ".text", ".rodata"))
    return Sizes(text, sections[".data"], sections[".bss"])


def has_riscv_square_root(elf: Path) -> bool:
    """Whether the code holds an `fsqrt.s` of a register onto itself. These binutils cannot disassemble RISC-V."""
    with tempfile.TemporaryDirectory() as folder:
        binutil("objcopy", "-I", "elf32-little", "-O", "binary", "--only-section=.text", elf, f"{folder}/text")
        code = Path(folder, "text").read_bytes()
    return any((0x5800_0053 | register << 15 | register << 7).to_bytes(4, "little") in code for register in range(32))


def symbols(elf: Path) -> list[tuple[int, str]]:
    """The size and name of everything in flash, largest first."""
    rows = (line.split(maxsplit=3) for line in binutil("nm", "--demangle", "--size-sort", "-r", "-S", elf))
    return [(int(size, 16), name) for _, size, kind, name in rows if kind in "tTrRwW"]


@dataclass
class Function:
    name: str
    frame: int = 0
    # The address of each direct call, and the address that it calls.
    calls: dict[int, int] = field(default_factory=dict)


def functions(elf: Path) -> dict[int, Function]:
    """The functions of a Cortex-M firmware by address, from its disassembly."""
    found: dict[int, Function] = {}
    function = Function("")
    for line in binutil("objdump", "--demangle", "--disassemble", "--no-show-raw-insn", elf):
        if start := re.fullmatch(r"([0-9a-f]+) <(.*)>:", line):
            function = found[int(start[1], 16)] = Function(start[2])
        elif push := re.search(r"\t(?:v?push\S*\t|stmdb\tsp!, )\{(.*)\}", line):
            for first, last in re.findall(r"(\w+)(?:-d(\d+))?", push[1]):
                function.frame += 8 * (int(last or first[1:]) - int(first[1:]) + 1) if first[0] == "d" else 4
        elif grow := re.search(r"\tsub\S*\tsp, (?:sp, )?#(\d+)|\[sp, #-(\d+)\]!", line):
            function.frame += int(grow[1] or grow[2])
        elif call := re.match(r" *([0-9a-f]+):\tb\S*\t([0-9a-f]+) <[^+]*>$", line):
            function.calls[int(call[1], 16)] = int(call[2], 16)
    return found


def deepest_calls(elf: Path) -> list[Function]:
    """The chain of direct calls with the most stack, whether or not a scene takes it."""
    found = functions(elf)
    active: set[int] = set()

    def depth(chain: list[Function]) -> int:
        return sum(function.frame for function in chain)

    @cache
    def below(address: int) -> list[Function]:
        active.add(address)
        chains = [below(callee) for callee in found[address].calls.values() if callee in found and callee not in active]
        active.remove(address)
        return [found[address], *max(chains, key=depth, default=[])]

    return max(map(below, found), key=depth)
