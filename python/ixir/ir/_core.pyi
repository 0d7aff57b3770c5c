from collections.abc import Sequence
from types import ModuleType
from typing import ClassVar, Self, final

from ._ops import Block, Operation
from ._values import Location

__all__ = [
    "Context",
    "DiagnosticInfo",
    "DiagnosticSeverity",
    "InsertionPoint",
    "MLIRError",
    "Transaction",
    "WalkOrder",
    "WalkResult",
]

class MLIRError(Exception):
    message: str
    error_diagnostics: list[DiagnosticInfo]

@final
class DiagnosticSeverity:
    ERROR: ClassVar[DiagnosticSeverity]
    WARNING: ClassVar[DiagnosticSeverity]
    NOTE: ClassVar[DiagnosticSeverity]
    REMARK: ClassVar[DiagnosticSeverity]
    def __int__(self) -> int: ...

@final
class DiagnosticInfo:
    @property
    def severity(self) -> DiagnosticSeverity: ...
    @property
    def location(self) -> Location: ...
    @property
    def message(self) -> str: ...
    @property
    def notes(self) -> list[DiagnosticInfo]: ...

@final
class Context:
    current: ClassVar[Context | None]
    def __new__(
        cls, *, dialects: Sequence[str] | None = None, load: Sequence[ModuleType] | None = None
    ) -> Self: ...
    @property
    def allow_unregistered_dialects(self) -> bool: ...
    @allow_unregistered_dialects.setter
    def allow_unregistered_dialects(self, value: bool) -> None: ...
    @property
    def num_operations(self) -> int: ...
    def is_registered_operation(self, operation_name: str) -> bool: ...
    def transaction(self) -> Transaction: ...
    def __enter__(self) -> Self: ...
    def __exit__(self, *_args: object) -> None: ...

@final
class Transaction:
    def roll_back(self) -> None: ...
    def __enter__(self) -> Self: ...
    def __exit__(self, kind: object, value: object, traceback: object, /) -> None: ...

@final
class InsertionPoint:
    current: ClassVar[InsertionPoint]
    def __new__(cls, block_or_operation: Block | Operation, /) -> Self: ...
    @staticmethod
    def at_block_begin(block: Block) -> InsertionPoint: ...
    @staticmethod
    def at_block_terminator(block: Block) -> InsertionPoint: ...
    @staticmethod
    def after(operation: Operation) -> InsertionPoint: ...
    def insert(self, operation: Operation) -> None: ...
    @property
    def block(self) -> Block: ...
    @property
    def ref_operation(self) -> Operation | None: ...
    def __enter__(self) -> Self: ...
    def __exit__(self, *_args: object) -> None: ...

@final
class WalkOrder:
    PRE_ORDER: ClassVar[WalkOrder]
    POST_ORDER: ClassVar[WalkOrder]
    def __int__(self) -> int: ...

@final
class WalkResult:
    ADVANCE: ClassVar[WalkResult]
    INTERRUPT: ClassVar[WalkResult]
    SKIP: ClassVar[WalkResult]
    def __int__(self) -> int: ...

def _parse_pipeline(text: str, context: Context | None) -> tuple[Context, str]: ...
def _run_pipeline(text: str, context: Context, operation: Operation) -> None: ...
