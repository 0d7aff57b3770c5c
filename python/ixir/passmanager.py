"""Pass pipelines: the library's passes, named as for `ixir-opt`, and passes written in Python."""

import enum
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from .ir import Context, MLIRError, Operation
from .ir._core import _check_stack, _parse_pipeline, _PipelineRun, _registered_passes

__all__ = ["ExternalPass", "PassDisplayMode", "PassManager", "registered_passes"]


class _HasOperation(Protocol):
    """An `Operation`, `OpView` or `Module`."""

    @property
    def operation(self) -> Operation: ...


def _operation(argument: _HasOperation) -> Operation:
    operation = getattr(argument, "operation", None)
    if not isinstance(operation, Operation):
        raise TypeError(f"expected an operation or a module, not {type(argument).__name__}")
    return operation


def registered_passes() -> dict[str, str]:
    """The names that a pipeline's text can use, each with a summary."""
    return dict(_registered_passes())


class PassDisplayMode(enum.Enum):
    """Whether statistics are summed for each kind of pass, or follow the pipeline's shape."""

    LIST = 0
    PIPELINE = 1


class ExternalPass:
    """The second argument of a pass that is written in Python."""

    def __init__(self) -> None:
        self._has_failed = False

    def signal_pass_failure(self) -> None:
        """Makes the pipeline stop with an `MLIRError` once the pass has returned."""
        self._has_failed = True


@dataclass(frozen=True)
class _Printing:
    before_all: bool
    after_all: bool
    module_scope: bool
    after_change: bool
    after_failure: bool
    large_elements_limit: int | None
    large_resource_limit: int | None
    debug_info: bool
    generic: bool

    def dump(self, heading: str, op: Operation) -> None:
        """Prints the IR around a pass in Python. The library does so for its own passes."""
        while self.module_scope and (parent := op.parent) is not None:
            op = parent.operation
        text = op.get_asm(
            large_elements_limit=self.large_elements_limit,
            large_resource_limit=self.large_resource_limit,
            enable_debug_info=self.debug_info,
            print_generic_op_form=self.generic,
            use_local_scope=op.parent is not None,
        )
        print(f"// -----// IR Dump {heading} //----- //\n{text.rstrip()}\n", file=sys.stderr)


@dataclass(frozen=True)
class _PythonPass:
    function: Callable[[Any, ExternalPass], object]
    name: str
    argument: str
    op_name: str

    def run(self, root: Operation, printing: _Printing | None) -> None:
        """Runs on `root` or its children, and keeps the edits only if they leave `root` valid."""
        if printing and printing.before_all:
            printing.dump(f"Before {self.name} ({self.argument})", root)
        with root.context.transaction() as transaction:
            try:
                for op in self._targets(root):
                    if op.is_live:
                        self._run_on(op)
                root.verify()
            except Exception as error:
                error.add_note(f"in the pass '{self.name}', whose edits were rolled back")
                if printing and (printing.after_all or printing.after_failure) and root.is_live:
                    printing.dump(f"After {self.name} Failed ({self.argument})", root)
                raise
            has_changed = transaction.has_changed
        prints_after = printing and printing.after_all and not printing.after_failure
        if printing and prints_after and (has_changed or not printing.after_change):
            printing.dump(f"After {self.name} ({self.argument})", root)

    def _targets(self, root: Operation) -> list[Operation]:
        if self.op_name in ("", root.name):
            return [root]
        children = (op.operation for region in root.regions for block in region for op in block)
        return [op for op in children if op.name == self.op_name]

    def _run_on(self, op: Operation) -> None:
        _check_stack()
        state = ExternalPass()
        self.function(op.opview, state)
        if state._has_failed:
            message = "Failure while executing pass pipeline"
            error = MLIRError(f"{message}: the pass '{self.name}' signalled a failure")
            error.message, error.error_diagnostics = message, []
            raise error


class PassManager:
    """A pipeline of passes. `str` gives its text, with all options spelled out.

    IR dumps and reports go to `sys.stderr`.
    """

    def __init__(self, anchor_op: str = "any", context: Context | None = None) -> None:
        """An empty pipeline for ops named `anchor_op`."""
        self._context, text = _parse_pipeline(f"{anchor_op}()", context)
        self._anchor = text.partition("(")[0]
        # The text of the library's passes, for each stretch between two passes in Python.
        self._stretches = [""]
        self._python_passes: list[_PythonPass] = []
        self._verifies = True
        self._times = False
        self._statistics: PassDisplayMode | None = None
        self._printing: _Printing | None = None

    @staticmethod
    def parse(pipeline: str, context: Context | None = None) -> "PassManager":
        """Reads a pipeline such as `builtin.module(cse)`, or raises `ValueError`."""
        context, text = _parse_pipeline(pipeline, context)
        anchor, _, steps = text.removesuffix(")").partition("(")
        manager = PassManager(anchor, context)
        manager._stretches = [steps]
        return manager

    def add(
        self,
        pipeline: str | Callable[[Any, ExternalPass], object],
        name: str | None = None,
        argument: str = "",
        description: str = "",
        op_name: str = "",
    ) -> None:
        """Appends steps such as `cse,func.func(canonicalize)`, or a function as a pass.

        The function gets an op and an `ExternalPass`. With `op_name`, it runs on each op of that
        name directly in the pipeline's op. If it raises, signals a failure or leaves invalid IR,
        all its edits are rolled back. `name` and `argument` stand for it in reports and in the
        pipeline's text. `description` is MLIR's, and is shown nowhere.
        """
        if callable(pipeline):
            name = name or str(getattr(pipeline, "__name__", type(pipeline).__name__))
            self._python_passes.append(_PythonPass(pipeline, name, argument or name, op_name))
            self._stretches.append("")
            return
        steps = ",".join(part for part in (self._stretches[-1], pipeline) if part != "")
        _, text = _parse_pipeline(f"{self._anchor}({steps})", self._context)
        self._stretches[-1] = text.removesuffix(")").partition("(")[2]

    def enable_ir_printing(
        self,
        print_before_all: bool = False,
        print_after_all: bool = True,
        print_module_scope: bool = False,
        print_after_change: bool = False,
        print_after_failure: bool = False,
        large_elements_limit: int | None = None,
        large_resource_limit: int | None = None,
        enable_debug_info: bool = False,
        print_generic_op_form: bool = False,
    ) -> None:
        """Prints the IR around each pass.

        `print_after_change` leaves out the passes that change nothing, and `print_after_failure`
        those that succeed.
        """
        self._printing = _Printing(
            bool(print_before_all),
            bool(print_after_all),
            bool(print_module_scope),
            bool(print_after_change),
            bool(print_after_failure),
            large_elements_limit,
            large_resource_limit,
            bool(enable_debug_info),
            bool(print_generic_op_form),
        )

    def enable_verifier(self, enable: bool) -> None:
        """Whether to verify after each of the library's passes, as is the default.

        The input, and the result of a pass in Python, are always verified.
        """
        self._verifies = bool(enable)

    def enable_timing(self) -> None:
        """Prints the time of each pass after each run."""
        self._times = True

    def enable_statistics(self, displayMode: PassDisplayMode = PassDisplayMode.PIPELINE) -> None:
        """Prints what the library's passes have counted after each run."""
        self._statistics = PassDisplayMode(displayMode)

    def run(self, operation: _HasOperation) -> None:
        """Verifies `operation` and runs the passes on it. Raises `MLIRError` if either fails.

        An exception from a pass in Python arrives unchanged. Objects for what the passes leave in
        place stay usable.
        """
        root = _operation(operation)
        run = _PipelineRun(
            self._verifies, self._printing, self._times, self._statistics is not None
        )
        first, *others = self._stretches
        # Even if it is empty, the first stretch checks that the op is valid and suits the anchor.
        self._run_stretch(run, first, root)
        for python_pass, stretch in list(zip(self._python_passes, others, strict=True)):
            start = time.perf_counter_ns()
            python_pass.run(root, self._printing)
            run.add_time(python_pass.name, time.perf_counter_ns() - start)
            if stretch:
                self._run_stretch(run, stretch, root)
        if reports := run.reports(self._statistics is PassDisplayMode.LIST):
            print(reports, end="", file=sys.stderr)

    def _run_stretch(self, run: _PipelineRun, steps: str, root: Operation) -> None:
        try:
            run.run(f"{self._anchor}({steps})", self._context, root)
        finally:
            if dumps := run.take_dumps():
                print(dumps, end="", file=sys.stderr)

    def __str__(self) -> str:
        steps = self._stretches[:1]
        for python_pass, stretch in zip(self._python_passes, self._stretches[1:], strict=True):
            text, op_name = python_pass.argument, python_pass.op_name
            steps += [text if op_name in ("", self._anchor) else f"{op_name}({text})", stretch]
        return f"{self._anchor}({','.join(step for step in steps if step)})"
