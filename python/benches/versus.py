"""Times ixir's bindings against MLIR's, in one process that can import both.

Exits with 1 unless ixir is at least 3 times as fast at creating ops, iterating over uses and
walking, and at each other task twice as fast or about as fast as a memory copy.
"""

import argparse
import gc
import importlib
import io
import sys
import time
from collections.abc import Callable
from pathlib import Path

GOAL = 2.0
GENERIC_GOAL = 3.0  # For the tasks of `generic_ops`.
COPY_SLACK = 1.5  # A task on an array may take this many times as long as copying it.
ARRAY_BYTES = 16 << 20
TEN_LINES = (Path(__file__).parents[2] / "benches/mlir/small.mlir").read_text()

Run = Callable[[str, int, Callable[[], object]], None]


def generic_ops(run: Run, package: str, size: int, name: str) -> None:
    ir = importlib.import_module(f"{package}.ir")
    importlib.import_module(f"{package}.dialects.arith")

    def create() -> None:
        with ir.InsertionPoint(module.body):
            for _ in range(size):
                ir.Operation.create(name, results=[i32], operands=[value, value])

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
        run(f"generic {name}: create", size, create)
        run(f"generic {name}: iterate uses", 2 * size, iterate_uses)
        run(f"generic {name}: uses' owners", 2 * size, iterate_owners)
        run(f"generic {name}: walk", size + 2, walk)


def typed_ops(run: Run, package: str, size: int) -> None:
    ir, arith, func = (
        importlib.import_module(f"{package}.{name}")
        for name in ("ir", "dialects.arith", "dialects.func")
    )

    def build() -> None:
        with ir.InsertionPoint(block):
            total = block.arguments[0]
            for number in range(size // 3):
                total = arith.addi(total, arith.MulIOp(total, arith.constant(i32, number)))
            func.ReturnOp([total])

    with ir.Context(), ir.Location.unknown():
        module, i32 = ir.Module.create(), ir.IntegerType.get_signless(32)
        function = func.FuncOp("f", ([i32], [i32]), ip=ir.InsertionPoint(module.body))
        block, file = function.add_entry_block(), io.BytesIO()
        run("build typed ops", size, build)
        run("iterate typed ops", size, lambda: sum(isinstance(op, arith.AddIOp) for op in block))
        run("collect typed ops", size, lambda: list(block))
        ops = list(block)[:-1]
        constants, sums = ops[0::3], ops[2::3]
        argument = block.arguments[0]
        run("compare named operands", len(sums), lambda: sum(op.lhs == argument for op in sums))
        run("collect named operands", len(sums), lambda: [op.lhs for op in sums])
        run("collect properties", len(constants), lambda: [op.value for op in constants])
        run(
            "collect attributes",
            len(constants),
            lambda: [op.attributes["value"] for op in constants],
        )
        run("print", size, lambda: str(module))
        run("write bytecode", size, lambda: module.operation.write_bytecode(file))
        text, bytecode = str(module), file.getvalue()
    # MLIR takes milliseconds to make a context, which is not part of reading.
    for_text, for_bytecode = ir.Context(), ir.Context()
    run("parse", size, lambda: ir.Module.parse(text, for_text))
    run("read bytecode", size, lambda: ir.Module.parse(bytecode, for_bytecode))


def passes(run: Run, package: str, size: int) -> None:
    ir, managers = (importlib.import_module(f"{package}.{name}") for name in ("ir", "passmanager"))

    def compile_small() -> None:
        for _ in range(count):
            small = ir.Module.parse(TEN_LINES)
            manager.run(small.operation)
            str(small)

    with ir.Context():
        manager = managers.PassManager.parse("builtin.module(func.func(canonicalize,cse))")
        count = size // 10
        module = ir.Module.parse("".join(TEN_LINES.replace("@f", f"@f{n}") for n in range(count)))
        run("canonicalize and cse", size, lambda: manager.run(module.operation))
        run("ten lines: parse, passes, print", size, compile_small)


def arrays(run: Run, package: str) -> None:
    ir, np = importlib.import_module(f"{package}.ir"), importlib.import_module("numpy")
    array, kibibytes = np.arange(ARRAY_BYTES // 4, dtype=np.float32), ARRAY_BYTES >> 10
    with ir.Context(), ir.Location.unknown():
        run("array: memory copy", kibibytes, array.copy)
        run("array: from NumPy", kibibytes, lambda: ir.DenseElementsAttr.get(array))
        attribute = ir.DenseElementsAttr.get(array)
        run("array: copy to NumPy", kibibytes, lambda: np.array(attribute))


def measure(package: str, size: int) -> dict[str, float]:
    """Nanoseconds for each op, use or KiB, by task."""
    times = {}

    def run(task: str, count: int, work: Callable[[], object]) -> None:
        # The collector stays on, but a task should not pay for a pass that earlier ones made due.
        gc.collect()
        start = time.perf_counter_ns()
        made = work()
        times[task] = (time.perf_counter_ns() - start) / count
        del made  # Freeing it is not part of the task.

    generic_ops(run, package, size, "arith.addi")
    # MLIR tries to import the dialect's module whenever it makes a view of an unregistered op.
    generic_ops(run, package, size, "bench.add")
    typed_ops(run, package, size)
    passes(run, package, size)
    arrays(run, package)
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", type=int, default=30_000, help="ops in the module")
    parser.add_argument("--rounds", type=int, default=5, help="rounds, of which the best counts")
    options = parser.parse_args()
    rounds = [
        [measure(package, options.ops) for package in ("mlir", "ixir")]
        for _ in range(options.rounds)
    ]
    theirs, ours = (
        {task: min(times[task] for times in side) for task in side[0]}
        for side in zip(*rounds, strict=True)
    )

    print(f"{'ns for each':<34}{'MLIR':>8}{'ixir':>8}{'ratio':>8}")
    copy = min(side["array: memory copy"] for side in (theirs, ours))
    has_missed = False
    for task, nanoseconds in ours.items():
        ratio = theirs[task] / nanoseconds
        is_copy = task.startswith("array") and nanoseconds < COPY_SLACK * copy
        goal = GENERIC_GOAL if task.startswith("generic") else GOAL
        is_short = ratio < goal and not is_copy
        has_missed |= is_short
        note = f"  below {goal:.0f}" if is_short else ""
        print(f"{task:<34}{theirs[task]:>8.0f}{nanoseconds:>8.0f}{ratio:>8.1f}{note}")
    return int(has_missed)


if __name__ == "__main__":
    sys.exit(main())
