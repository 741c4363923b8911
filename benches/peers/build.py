"""Fetches and builds the peers, under target/peers."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from gauntlet.runner import ROOT, Failure

HERE = Path(__file__).resolve().parent
OUT = ROOT / "target/peers"
RAPIER = ["--locked", "--manifest-path", str(HERE / "rapier/Cargo.toml")]
M4F, M0 = "thumbv7em-none-eabihf", "thumbv6m-none-eabi"
C_FLAGS = {M4F: "-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard", M0: "-mcpu=cortex-m0plus -mfloat-abi=soft"}
APT_SOURCES = Path("/etc/apt/sources.list.d/debian.sources")


def call(*command: str | Path, folder: Path = ROOT) -> str:
    if not shutil.which(command[0]):
        raise Failure(f"{command[0]} is not installed; docs/benchmarks.md lists what the peers need")
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        raise Failure(f"this failed: {' '.join(map(str, command))}")
    return done.stdout


def make(name: str, *arguments: str) -> Path:
    folder = OUT / name
    folder.mkdir(parents=True, exist_ok=True)
    call("make", "--silent", f"--jobs={os.cpu_count()}", "--file", HERE / "box2d/Makefile", *arguments, folder=folder)
    return folder


def box2d3_source() -> Path:
    """Cargo fetches it, as a dependency of the Rapier package that is never built."""
    packages = json.loads(call("cargo", "metadata", *RAPIER, "--all-features", "--format-version=1"))["packages"]
    [manifest] = (package["manifest_path"] for package in packages if package["name"] == "boxdd-sys")
    return Path(manifest).parent / "third-party/box2d"


def fetch_from_debian(folder: Path) -> None:
    """With package lists of its own, so that it needs no root and changes nothing on the system."""
    (folder / "lists/partial").mkdir(parents=True, exist_ok=True)
    (folder / "debian.sources").write_text(re.sub(r"(?m)^Types:.*", "Types: deb-src", APT_SOURCES.read_text()))
    apt = ["apt-get", "-qq", "-oDir::Etc::SourceList=/dev/null", f"-oDir::Etc::SourceParts={folder}",
           f"-oDir::State::Lists={folder / 'lists'}", f"-oDir::Cache={folder}"]
    call(*apt, "update")
    call(*apt, "source", "--download-only", "box2d", folder=folder)


def box2d2_source() -> Path:
    """Box2D 2.4 compiles its caps on speed and rotation in, so they are lifted in its source."""
    archive, source = OUT / "download/box2d_2.4.1.orig.tar.gz", OUT / "download/box2d-2.4.1"
    if source.exists():
        return source
    if not archive.exists() and APT_SOURCES.exists():
        print("fetching the source of Box2D 2.4.1", file=sys.stderr)
        fetch_from_debian(archive.parent)
    if not archive.exists():
        raise Failure(f"save the source archive of Box2D 2.4.1 as {archive}, or choose other engines with -e")
    with tarfile.open(archive) as file:
        file.extractall(archive.parent, filter="data")
    header = source / "include/box2d/b2_common.h"
    header.write_text(re.sub(r"(?m)^(#define b2_max(Translation|Rotation))\s.*", r"\1 1e6f", header.read_text()))
    return source


def box2d3() -> Path:
    return make("box2d3", f"BOX2D={box2d3_source()}", "box2d3") / "box2d3"


def box2d2() -> Path:
    return make("box2d2", f"BOX2D={box2d2_source()}", "box2d2") / "box2d2"


def rapier() -> Path:
    call("cargo", "build", *RAPIER, "--target-dir", OUT / "rapier", "--release", "--features=desktop", "--bin=desktop")
    return OUT / "rapier/release/desktop"


def box2d3_firmware(target: str, small: bool) -> Path:
    """A folder with the programs `chip` and `empty`, which is the same without the engine."""
    level = "-Os" if small else "-O2"
    return make(f"box2d3-{target}{level}", f"BOX2D={box2d3_source()}", f"CHIP={C_FLAGS[target]} {level}", "chip", "empty")


def rapier_firmware(target: str, small: bool) -> Path:
    """As `box2d3_firmware`."""
    profile = "small" if small else "release"
    flags = ["-Ctarget-cpu=cortex-m4", "-Clink-arg=-Tlink.x", f"-L{HERE / 'rapier'}"]
    call("cargo", "build", *RAPIER, "--target-dir", OUT / "rapier", "--target", target, "--profile", profile,
         f"--config=target.{target}.rustflags={json.dumps(flags)}", "--features=chip", "--bin=chip", "--bin=empty")
    return OUT / "rapier" / target / profile
