"""Times ixir's bindings against MLIR's, in one process that can import both.

Exits with 1 unless ixir is at least 3 times as fast at each task.
"""

import argparse
import importlib
import sys
import time
from collections.abc import Callable
from typing import Any

GOAL = 3.0


def measure(ir: Any, size: int) -> dict[str, float]:
    """Nanoseconds for each op or use, by task."""
    times = {}

    def run(task: str, count: int, work: Callable[[], None]) -> None:
        start = time.perf_counter_ns()
        work()
        times[task] = (time.perf_counter_ns() - start) / count

    def create() -> None:
        with ir.InsertionPoint(module.body):
            for _ in range(size):
                ir.Operation.create("bench.add", results=[i32], operands=[value, value])

    def iterate_uses() -> None:
        total = 0
        for use in value.uses:
            total += use.operand_number
        assert total == size

    def iterate_owners() -> None:
        assert sum(use.owner == first for use in value.uses) == 0

    def walk() -> None:
        count, advance = 0, ir.WalkResult.ADVANCE

        def visit(_: object) -> object:
            nonlocal count
            count += 1
            return advance

        module.operation.walk(visit)
        assert count == size + 2

    with ir.Context() as context, ir.Location.unknown():
        context.allow_unregistered_dialects = True
        module, i32 = ir.Module.create(), ir.IntegerType.get_signless(32)
        first = ir.Operation.create("bench.source", [i32], ip=ir.InsertionPoint(module.body))
        value = first.result
        run("create ops", size, create)
        run("iterate uses", 2 * size, iterate_uses)
        run("iterate uses' owners", 2 * size, iterate_owners)
        run("walk", size + 2, walk)
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", type=int, default=50_000, help="ops in the module")
    parser.add_argument("--rounds", type=int, default=7, help="rounds, of which the best counts")
    options = parser.parse_args()
    bindings = [importlib.import_module(name) for name in ("mlir.ir", "ixir.ir")]
    rounds = [[measure(ir, options.ops) for ir in bindings] for _ in range(options.rounds)]

    print(f"{'ns for each':<22}{'MLIR':>8}{'ixir':>8}{'ratio':>8}")
    ratios = []
    for task in rounds[0][0]:
        theirs, ours = (min(times[task] for times in side) for side in zip(*rounds, strict=True))
        ratios.append(theirs / ours)
        print(f"{task:<22}{theirs:>8.0f}{ours:>8.0f}{ratios[-1]:>8.1f}")
    return int(min(ratios) < GOAL)


if __name__ == "__main__":
    sys.exit(main())
