#!/usr/bin/env python3
"""Time ixir beside MLIR 22, and print Markdown tables.

Without options, it runs the workloads of mlir_peer.cpp and their twins in benches/versus on a
generated program. It builds both sides, runs them in turn, and fails if their checksums differ.
"""

import argparse
import filecmp
import statistics
import sys
from pathlib import Path

import sides
from chart import chart
from sides import heading, positive, row

BUILDS = ["build", "build_typed"]
READS = ["walk", "walk_aged", "uses", "uses_aged", "defs"]
EDITS = ["rauw", "shuffle", "replace", "clone", "erase"]
PASSES = ["cse", "canonicalize"]
WORKLOADS = ["memory", "parse", "print", "verify", *BUILDS, *READS, *EDITS, *PASSES]
TEXT_FLAGS = ["--allow-unregistered-dialect", "--mlir-print-debuginfo"]
PROGRAM = "program"


def main() -> None:
    args = arguments()
    tables = [args.unrepeated, args.context]
    if args.inputs or args.workloads or args.svg or not any(tables):
        versus, series = sides.ours("bench", "versus"), {}
        for name in args.inputs or [PROGRAM]:
            file = sides.generated(args.seed, args.functions) if name == PROGRAM else Path(name)
            workloads = args.workloads or [w for w in WORKLOADS if applies(w, name, file)]
            label = name if Path(name).stem in series else Path(name).stem
            series[label] = compare(label, versus, file, workloads, args.rounds)
        if args.svg:
            args.svg.write_text(chart(series), encoding="utf-8")
    if args.unrepeated:
        compare_unrepeated(args.rounds)
    if args.context:
        compare_contexts(args.rounds)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help=f"a file, or '{PROGRAM}' for the generated one")
    add("--workloads", nargs="+", choices=WORKLOADS, metavar="NAME", help=", ".join(WORKLOADS))
    add("--svg", type=Path, metavar="FILE", help="also draw the ratios of all inputs as a chart")
    add("--unrepeated", action="store_true", help="compare the tools on files with few repeats")
    add("--context", action="store_true", help="compare creating a context with six dialects")
    add("--rounds", type=positive, default=5, help="runs of each side; the best counts (default 5)")
    add("--seed", type=int, default=1, help="of the generated program")
    add("--functions", type=positive, default=1000, help="in it, of 360 ops each (default 1000)")
    args = parser.parse_args()
    for name in args.inputs:
        if name != PROGRAM and not Path(name).is_file():
            parser.error(f"{name} is not a file")
    return args


def applies(workload: str, name: str, file: Path) -> bool:
    """Building reads no input, so it runs with one only. The passes run on functions."""
    if workload in BUILDS:
        return name == PROGRAM
    return workload not in PASSES or b"func.func" in file.read_bytes()


def compare(
    label: str, versus: Path, file: Path, workloads: list[str], rounds: int
) -> dict[str, float]:
    """Prints the table of one input, and returns its ratios."""
    heading(f"`{label}`, ns per op", "MLIR", "ixir", "Ratio")
    ratios = {}
    for workload in workloads:
        theirs, ours = measure(versus, file, workload, rounds)
        ratios[workload] = theirs / ours
        row("memory (bytes)" if workload == "memory" else workload, theirs, ours, theirs / ours)
    if timed := [ratio for workload, ratio in ratios.items() if workload != "memory"]:
        print(
            f"| **geometric mean of the times** | | | **{statistics.geometric_mean(timed):.1f}** |"
        )
    return ratios


def measure(versus: Path, file: Path, workload: str, rounds: int) -> tuple[float, float]:
    """MLIR's lowest cost and ours. Neither is less than the 0.01 to which they are reported."""
    binaries = sides.mlir_peer(), versus
    runs = [[sides.sample(side, file, workload) for side in binaries] for _ in range(rounds)]
    # Two canonicalizers need not leave the very same number of ops.
    tolerance = 0.03 if workload == "canonicalize" else 0
    for (_, theirs), (_, ours) in runs:
        if abs(ours - theirs) > tolerance * theirs:
            sys.exit(f"{workload} on {file}: our checksum is {ours}, MLIR's is {theirs}")
    costs = [max(min(run[side].cost for run in runs), 0.01) for side in (0, 1)]
    return costs[0], costs[1]


def compare_unrepeated(rounds: int) -> None:
    """Both read, verify and print each file of unrepeated.rs, and must print the same."""
    tools = sides.tool("mlir-opt-22"), sides.ours("bin", "ixir-opt")
    folder, *outputs = (sides.cached(name) for name in ("unrepeated", "theirs", "ours"))
    sides.run([sides.ours("bench", "versus"), "--write-unrepeated", folder])
    heading("File", "MLIR, ms", "ixir", "Ratio", "MLIR, MB", "ixir", "Ratio")
    for file in sorted(folder.iterdir()):
        commands: list[list[str | Path]] = [[tool, file, *TEXT_FLAGS] for tool in tools]
        runs = [list(map(sides.usage, commands, outputs)) for _ in range(rounds)]
        if not filecmp.cmp(outputs[0], outputs[1], shallow=False):
            sys.exit(f"our output for {file} differs from MLIR's")
        theirs, ours = map(min, zip(*runs, strict=True))
        row(f"`{file.stem}`", *sides.with_ratios(theirs, ours))


def compare_contexts(rounds: int) -> None:
    versus = sides.ours("bench", "versus")
    theirs, ours = measure(versus, sides.HERE / "small.mlir", "context", rounds)
    heading("Six dialects, µs", "MLIR", "ixir", "Ratio")
    row("context", theirs / 1000, ours / 1000, theirs / ours)


if __name__ == "__main__":
    main()
