"""Builds and runs the programs that are compared. All that it makes goes under target/."""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gen_program import program

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
CACHE = ROOT / "target" / "mlir"
MISSING = "missing: apt-get install g++ time libmlir-22-dev llvm-22-dev mlir-22-tools clang-22"


class Sample(NamedTuple):
    cost: float
    checksum: int


class Usage(NamedTuple):
    milliseconds: float
    megabytes: float


class ToolFails(Exception):
    pass


def tool(name: str) -> Path:
    return Path(shutil.which(name) or sys.exit(MISSING))


def mlir_peer() -> Path:
    source = HERE / "mlir_peer.cpp"
    binary = cached("mlir_peer")
    if not is_newer(binary, source):
        llvm = tool("llvm-config-22").resolve().parent.parent
        found = (llvm / "lib").glob("libMLIR*.a")
        archives = sorted(a for a in found if "Test" not in a.name and "CAPI" not in a.name)
        if not archives:
            sys.exit(MISSING)
        print("Compiling mlir_peer.cpp", file=sys.stderr)
        options = ["-O3", "-DNDEBUG", "-std=c++17", "-fno-exceptions", "-w", f"-I{llvm}/include"]
        search = [f"-L{llvm}/lib", f"-Wl,-rpath,{llvm}/lib"]
        group: list[str | Path] = ["-Wl,--start-group", *archives, "-Wl,--end-group"]
        run([tool("g++"), *options, source, *search, *group, "-lLLVM", "-o", binary])
    return binary


def ours(kind: str, name: str, *flags: str) -> Path:
    """Builds a `bin` or `bench` of the crate, with Cargo's default optimised profile."""
    print(f"Building {name}", file=sys.stderr)
    manifest = f"--manifest-path={ROOT / 'Cargo.toml'}"
    messages = "--message-format=json-render-diagnostics"
    output = run(["cargo", "build", "--release", manifest, messages, *flags, f"--{kind}", name])
    built = [m for m in map(json.loads, output.splitlines()) if m.get("executable")]
    return next(Path(m["executable"]) for m in built if m["target"]["name"] == name)


def generated(seed: int, functions: int) -> Path:
    path = cached(f"program-{seed}-{functions}.mlir")
    if not is_newer(path, HERE / "gen_program.py"):
        path.write_text(program(seed, functions, statements=100))
    return path


def sample(binary: Path, file: Path, workload: str) -> Sample:
    cost, checksum = run([binary, file, workload]).split()
    return Sample(float(cost), int(checksum))


def usage(command: Sequence[str | Path], output: Path | None = None) -> Usage:
    """Runs a whole process. GNU time gives its memory without that of this script."""
    report = cached("usage")
    timed: list[str | Path] = [tool("time"), "-f%M", "-o", report, *command]
    with (output or cached("stdout")).open("wb") as stdout:
        start = time.perf_counter()
        done = subprocess.run(timed, stdout=stdout, stderr=subprocess.PIPE, errors="replace")
        elapsed = time.perf_counter() - start
    if done.returncode:
        raise ToolFails(f"{Path(command[0]).name} fails: {done.stderr.strip():.200}")
    return Usage(1000 * elapsed, int(report.read_text()) / 1024)


def run(command: Sequence[str | Path]) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command[:3]))} failed:\n{done.stderr.strip()}")
    return done.stdout


def cached(name: str) -> Path:
    CACHE.mkdir(parents=True, exist_ok=True)
    return CACHE / name


def is_newer(product: Path, source: Path) -> bool:
    return product.exists() and product.stat().st_mtime >= source.stat().st_mtime


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def with_ratios(theirs: Usage, ours: Usage) -> list[float]:
    return [cell for a, b in zip(theirs, ours, strict=True) for cell in (a, b, a / b)]


def heading(*titles: str) -> None:
    print(f"\n| {' | '.join(titles)} |\n|---{'|--:' * (len(titles) - 1)}|")


def row(name: str, *figures: float) -> None:
    cells = (f"{figure:,.0f}" if figure >= 100 else f"{figure:.1f}" for figure in figures)
    print(f"| {name} | {' | '.join(cells)} |", flush=True)
