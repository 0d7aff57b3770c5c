#!/usr/bin/env python3
"""Time ixir-opt beside MLIR's tools on the inputs of programs.py, and print Markdown tables.

runs      Whole processes with their default threads: wall time and peak memory.
passes    Each pass alone on one thread, without the verifier, by each tool's --mlir-timing.
threads   Our phases on one thread and on all, by --mlir-timing.
growth    Our cost for ten times SQLite, over ten times the cost for SQLite.
code      The speed of the executables that we make, relative to those of llc -O0.
mlirpass  The whole processes of ixir-opt, mlir-opt and the crate mlirpass, which it installs.
"""

import argparse
import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import programs
import sides

C_PROGRAMS = ["sqlite", "quickjs-g", "zstd-O2-g"]
INPUTS = ["ten-lines", "kernels", *C_PROGRAMS]
SEVEN_PASSES = "sroa,mem2reg,sccp,canonicalize,cse,loop-invariant-code-motion,canonicalize"
BYTECODE, GENERIC = "--emit-bytecode", "--mlir-print-op-generic"
ONE_THREAD = "--mlir-disable-threading"
PHASES = ["Parser", "Verifier", "Passes", "Output"]
NO_ROLLBACK = "{allow-pattern-rollback=0}"
LOWERING = (
    "expand-strided-metadata,lower-affine,arith-expand,"
    f"convert-scf-to-cf{NO_ROLLBACK},convert-to-llvm{NO_ROLLBACK},reconcile-unrealized-casts"
)
TRANSLATE = "mlir-translate-22 --mlir-to-llvmir"
LLC = "llc-22 -O0 -filetype=obj"
MLIRPASS = "mlirpass@0.4.1"
# MLIR's `remove-dead-values` takes longer on the kernels.
TIME_LIMIT_SECONDS = 10


def pipeline(passes: str) -> str:
    return f"--pass-pipeline=builtin.module({passes})"


class Job(NamedTuple):
    flags: str
    # Commands, each reading the output of the one before. By default, mlir-opt with our flags.
    theirs: tuple[str, ...] = ()
    reads_bytecode: bool = False


JOBS = {
    "text": Job("--mlir-print-debuginfo"),
    "to bytecode": Job(BYTECODE),
    "bytecode to bytecode": Job(BYTECODE, reads_bytecode=True),
    "seven passes": Job(pipeline(f"any({SEVEN_PASSES})")),
    "LLVM IR": Job("--emit=llvm", (TRANSLATE,)),
    "object": Job("--emit=object", (TRANSLATE, LLC)),
}
FUNCTION_PASSES = ["canonicalize", "cse", "sroa", "mem2reg", "sccp", "loop-invariant-code-motion"]
MODULE_PASSES = ["inline", "remove-dead-values", "symbol-dce", "symbol-privatize"]
PASSES = {name: f"any({name})" for name in FUNCTION_PASSES} | {name: name for name in MODULE_PASSES}
LOWERINGS = {name: name + NO_ROLLBACK for name in ["convert-scf-to-cf", "convert-to-llvm"]}


class Bench(NamedTuple):
    ours: Path
    only: str
    rounds: int

    def rows(self, jobs: Sequence[str], inputs: Sequence[str]) -> Iterator[tuple[str, str]]:
        return ((j, i) for j in jobs for i in inputs if re.search(self.only, f"{j} {i}"))

    def best(self, file: Path, *contenders: Sequence[str]) -> list[sides.Usage]:
        """Runs each one's commands in turn, and gives the usage of its fastest round.

        If a command fails, it says so and gives nothing. MLIR's `mem2reg` does on QuickJS.
        """
        is_small = file.stat().st_size < 100_000
        rounds = range(10 * self.rounds if is_small else self.rounds)
        try:
            runs = [[run_in_a_row(commands, file) for commands in contenders] for _ in rounds]
        except sides.ToolFails as failure:
            print(f"{file.name}: {failure}", file=sys.stderr)
            return []
        return [min(side) for side in zip(*runs, strict=True)]


def run_in_a_row(commands: Sequence[str], file: Path) -> sides.Usage:
    """The sum of the commands' times, and the largest of their memories."""
    usages = []
    for number, command in enumerate(commands):
        usages.append(sides.usage([*command.split(), file, "-o", "-"], output_of(number)))
        file = output_of(number)
    return sides.Usage(sum(u.milliseconds for u in usages), max(u.megabytes for u in usages))


def output_of(command_number: int) -> Path:
    return sides.cached(f"output{command_number}")


def converted(name: str, flag: str) -> Path:
    """An input as mlir-opt writes it with this flag."""
    file = sides.cached(f"{name}{flag}")
    if not file.exists():
        sides.run([sides.tool("mlir-opt-22"), flag, programs.path(name), "-o", file])
    return file


def input_of(job: Job, name: str) -> Path:
    return converted(name, BYTECODE) if job.reads_bytecode else programs.path(name)


def compare_runs(bench: Bench) -> None:
    sides.heading("Job", "Input", "MLIR, ms", "ixir", "Ratio", "MLIR, MB", "ixir", "Ratio")
    for job_name, name in bench.rows(list(JOBS), INPUTS):
        job = JOBS[job_name]
        commands = list(job.theirs or [f"mlir-opt-22 {job.flags}"])
        if job.theirs and name not in C_PROGRAMS:
            commands.insert(0, f"mlir-opt-22 {pipeline(LOWERING)} {BYTECODE}")
        if usages := bench.best(input_of(job, name), commands, [f"{bench.ours} {job.flags}"]):
            sides.row(f"{job_name} | `{name}`", *sides.with_ratios(*usages))


def phase_milliseconds(tool: Path, flags: str, file: Path) -> dict[str, float]:
    """The tool's own report of its time, in which all passes count as one phase."""
    command = [str(tool), *flags.split(), "--mlir-timing", "--mlir-output-format=json", str(file)]
    done = subprocess.run(
        [*command, "-o", str(output_of(0))],
        capture_output=True,
        check=True,
        timeout=TIME_LIMIT_SECONDS,
    )
    phases: dict[str, float] = defaultdict(float)
    for timer in json.loads(done.stderr):
        is_own_phase = timer["name"] in [*PHASES, "Rest", "Total"]
        phases[timer["name"] if is_own_phase else "Passes"] += 1000 * timer["wall"]["duration"]
    return phases


def pass_milliseconds(tool: Path, passes: str, file: Path) -> float:
    flags = f"{pipeline(passes)} {ONE_THREAD} --verify-each=0 {BYTECODE}"
    # The report has a resolution of 0.1 ms.
    return max(phase_milliseconds(tool, flags, file)["Passes"], 0.1)


def compare_passes(bench: Bench) -> None:
    sides.heading("Pass", "Input", "MLIR, ms", "ixir", "Ratio")
    rows = [*bench.rows(list(PASSES), INPUTS[1:]), *bench.rows(list(LOWERINGS), ["kernels"])]
    for pass_name, name in rows:
        passes, file = (PASSES | LOWERINGS)[pass_name], converted(name, BYTECODE)
        title, rounds = f"`{pass_name}` | `{name}`", range(bench.rounds)
        ours = min(pass_milliseconds(bench.ours, passes, file) for _ in rounds)
        try:
            theirs = min(pass_milliseconds(sides.tool("mlir-opt-22"), passes, file) for _ in rounds)
        except subprocess.TimeoutExpired:
            print(f"| {title} | over {TIME_LIMIT_SECONDS} s | {ours:,.1f} | |")
        except subprocess.CalledProcessError:
            print(f"| {title} | fails | {ours:,.1f} | |")
        else:
            sides.row(title, theirs, ours, theirs / ours)


def show_threads(bench: Bench) -> None:
    sides.heading("Phase", "Input", "One thread, ms", "All", "Speed-up")
    for _, name in bench.rows(["threads"], ["kernels", "sqlite", "quickjs-g"]):
        settings = [f"{JOBS['seven passes'].flags} {threads}" for threads in (ONE_THREAD, "")]
        runs = [
            [phase_milliseconds(bench.ours, flags, programs.path(name)) for flags in settings]
            for _ in range(bench.rounds)
        ]
        for phase in PHASES:
            one, many = (min(run[side][phase] for run in runs) for side in (0, 1))
            sides.row(f"{phase} | `{name}`", one, many, one / many)


def show_growth(bench: Bench) -> None:
    sides.heading("Job", "SQLite, ms", "Tenfold", "Growth per op")
    jobs = JOBS | {name: Job(f"--{name}") for name in MODULE_PASSES}
    for job_name, _ in bench.rows(list(jobs), ["sqlite"]):
        job = jobs[job_name]
        files = (input_of(job, name) for name in ["sqlite", "sqlite-tenfold"])
        small, large = (bench.best(f, [f"{bench.ours} {job.flags}"])[0].milliseconds for f in files)
        sides.row(job_name, small, large, large / small / 10)


def compare_code(bench: Bench) -> None:
    passes = pipeline(f"inline,symbol-dce,any({SEVEN_PASSES})")
    compilers = {
        "llc -O0": [TRANSLATE, f"{LLC} -relocation-model=pic"],
        "--emit=object": [f"{bench.ours} --emit=object"],
        "Passes, and speed": [f"{bench.ours} {passes} --emit=object --opt-level=speed"],
        "clang -O2": [TRANSLATE, "clang-22 -O2 -w -c -x ir"],
    }
    sides.heading("Program", *compilers)
    for _, name in bench.rows(["code"], ["lua", "bzip2"]):
        executables = [sides.cached(f"executable{number}") for number in range(len(compilers))]
        for commands, executable in zip(compilers.values(), executables, strict=True):
            run_in_a_row(commands, programs.path(name))
            sides.run(["cc", output_of(len(commands) - 1), "-lm", "-o", executable])
        if len({sides.run([executable]) for executable in executables}) != 1:
            sys.exit(f"the executables of {name} print different results")
        runs = [[sides.usage([e]).milliseconds for e in executables] for _ in range(bench.rounds)]
        base, *others = map(min, zip(*runs, strict=True))
        print(f"| {name} | {base:.0f} ms | {' | '.join(f'{base / t:.2f}' for t in others)} |")


def compare_mlirpass(bench: Bench) -> None:
    sides.run(["cargo", "install", "--locked", "--root", sides.CACHE, MLIRPASS])
    tools = [sides.tool("mlir-opt-22"), sides.CACHE / "bin" / "mlirpass", bench.ours]
    jobs = {
        "text": "",
        "canonicalize, cse": pipeline("any(canonicalize,cse)"),
        "seven passes": JOBS["seven passes"].flags,
    }
    sides.heading("Job", "Input", "MLIR, ms", "mlirpass", "ixir", "MLIR, MB", "mlirpass", "ixir")
    for job, name in bench.rows(list(jobs), ["ten-lines", "kernels", "sqlite"]):
        # mlirpass reads only some ops in custom form.
        commands = ([f"{tool} {GENERIC} {jobs[job]}"] for tool in tools)
        if usages := bench.best(converted(name, GENERIC), *commands):
            times, memories = zip(*usages, strict=True)
            sides.row(f"{job} | `{name}`", *times, *memories)


TABLES: dict[str, Callable[[Bench], None]] = {
    "runs": compare_runs,
    "passes": compare_passes,
    "threads": show_threads,
    "growth": show_growth,
    "code": compare_code,
    "mlirpass": compare_mlirpass,
}

if __name__ == "__main__":
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    parser.add_argument("tables", nargs="+", choices=TABLES)
    parser.add_argument("--only", default="", help="a pattern for the 'JOB INPUT' of the rows")
    parser.add_argument("--rounds", type=sides.positive, default=3, help="the best counts")
    parser.add_argument("--ours", type=Path, help="an ixir-opt to use, in place of building one")
    args = parser.parse_args()
    ours = args.ours or sides.ours("bin", "ixir-opt", "--features=native")
    for table in args.tables:
        TABLES[table](Bench(ours.resolve(), args.only, args.rounds))
