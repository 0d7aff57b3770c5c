"""Pass pipelines, written as for `ixir-opt --pass-pipeline`."""

from .ir import Context, Operation
from .ir._core import _parse_pipeline, _run_pipeline

__all__ = ["PassManager"]


class PassManager:
    """A pipeline of passes. `str` gives its text, with all options spelled out."""

    def __init__(self, anchor_op: str = "any", context: Context | None = None) -> None:
        """An empty pipeline for ops named `anchor_op`."""
        self._context, self._text = _parse_pipeline(f"{anchor_op}()", context)

    @staticmethod
    def parse(pipeline: str, context: Context | None = None) -> "PassManager":
        """Reads a pipeline such as `builtin.module(cse)`, or raises `ValueError`."""
        manager = PassManager(context=context)
        _, manager._text = _parse_pipeline(pipeline, manager._context)
        return manager

    def add(self, pipeline: str) -> None:
        """Appends steps such as `cse,func.func(canonicalize)`, or raises `ValueError`."""
        head = self._text.removesuffix(")")
        comma = "," if pipeline and not head.endswith("(") else ""
        _, self._text = _parse_pipeline(f"{head}{comma}{pipeline})", self._context)

    def run(self, operation: Operation) -> None:
        """Verifies `operation` and runs the passes on it. Raises `MLIRError` if either fails.

        Objects for what the passes leave in place stay usable.
        """
        _run_pipeline(self._text, self._context, operation)

    def __str__(self) -> str:
        return self._text
