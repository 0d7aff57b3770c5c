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
MISSING = "a tool is missing: apt-get install g++ time libmlir-22-dev llvm-22-dev mlir-22-tools"


class Sample(NamedTuple):
    cost: float
    checksum: int


class Usage(NamedTuple):
    milliseconds: float
    megabytes: float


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


def ours(kind: str, name: str) -> Path:
    """Builds a `bin` or `bench` of the crate, with Cargo's default optimised profile."""
    print(f"Building {name}", file=sys.stderr)
    manifest = f"--manifest-path={ROOT / 'Cargo.toml'}"
    messages = "--message-format=json-render-diagnostics"
    output = run(["cargo", "build", "--release", manifest, messages, f"--{kind}", name])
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
    with (output or cached("stdout")).open("wb") as stdout:
        start = time.perf_counter()
        subprocess.run([tool("time"), "-f%M", "-o", report, *command], stdout=stdout, check=True)
        elapsed = time.perf_counter() - start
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
