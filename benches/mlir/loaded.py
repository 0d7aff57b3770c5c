#!/usr/bin/env python3
"""Times loading MLIR's TableGen definitions, and the arith dialect loaded beside compiled."""

import argparse
import re
import subprocess
import tempfile
import time
from pathlib import Path

DEFINITIONS = [
    "Tensor/IR/TensorOps.td",
    "Vector/IR/VectorOps.td",
    "GPU/IR/GPUOps.td",
    "Linalg/IR/LinalgStructuredOps.td",
    "SPIRV/IR/SPIRVOps.td",
]
FUNCTION = """func.func @f{number}(%a: {int}, %x: {float}) -> {float} {{
  %0 = arith.addi %a, %a overflow<nsw> : {int}
  %1 = arith.muli %0, %a : {int}
  %2 = arith.xori %1, %0 : {int}
  %3 = arith.cmpi slt, %2, %a : {int}
  %4 = arith.extui %3 : {bool} to {int}
  %5 = arith.sitofp %4 : {int} to {float}
  %6 = arith.mulf %5, %x fastmath<fast> : {float}
  %7 = arith.addf %6, %x : {float}
  %8 = arith.negf %7 : {float}
  %9 = arith.subf %8, %5 : {float}
  return %9 : {float}
}}
"""
FUNCTIONS, RUNS = 20_000, 15


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, check=True, input="", capture_output=True, text=True)


def to_json(definition: str, folder: Path) -> Path:
    include = run("llvm-config-22", "--includedir").stdout.strip()
    source, path = f"{include}/mlir/Dialect/{definition}", folder / f"{Path(definition).stem}.json"
    run("llvm-tblgen-22", "--dump-json", "-I", include, source, "-o", path)
    return path


def best_milliseconds(*command: str | Path) -> float:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        run(*command)
        times.append(time.perf_counter() - start)
    return min(times) * 1e3


def time_loading(tool: list[str], folder: Path) -> None:
    for definition in DEFINITIONS:
        path = to_json(definition, folder)
        added = best_milliseconds(*tool, f"--load-dialect={path}") - best_milliseconds(*tool)
        print(f"{path.stem}: {path.stat().st_size / 1e6:.1f} MB in {added:.1f} ms")


def time_ops(tool: list[str], folder: Path, label: str, type_format: str) -> None:
    program = folder / "program.mlir"
    with program.open("w") as file:
        for number in range(1, FUNCTIONS + 1):
            scalars = {"int": "i32", "float": "f32", "bool": "i1"}
            types = {key: type_format.format(n=number, ty=ty) for key, ty in scalars.items()}
            file.write(FUNCTION.format(number=number, **types))
    arith = to_json("Arith/IR/ArithOps.td", folder)
    sides = [["--dialects=func,arith"], ["--dialects=func", f"--load-dialect={arith}"]]
    times: dict[str, tuple[list[float], list[float]]] = {}
    for _ in range(RUNS):
        for side, flags in enumerate(sides):
            report = run(*tool, *flags, "--mlir-timing", program).stderr
            for seconds, phase in re.findall(r"([\d.]+) \(.*%\) +(Parser|Verifier|Output)", report):
                times.setdefault(phase, ([], []))[side].append(float(seconds) * 1e3)
    for phase, (compiled, loaded) in times.items():
        print(f"{label}, {phase}: {min(compiled):.1f} ms compiled, {min(loaded):.1f} ms loaded")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", nargs="?", default="target/release/ixir-opt")
    one_thread = [parser.parse_args().tool, "--mlir-disable-threading"]
    with tempfile.TemporaryDirectory() as directory:
        time_loading(one_thread, Path(directory))
        time_ops(one_thread, Path(directory), "Lines repeat", "{ty}")
        time_ops(one_thread, Path(directory), "No line repeats", "vector<{n}x{ty}>")
