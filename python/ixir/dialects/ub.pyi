# Written by python/generate_dialects.py.
# fmt: off
# ruff: noqa
# mypy: disable-error-code="assignment, misc"
import builtins as _b
import enum as _enum
import typing as _t

from .. import ir as _ir
from ..ir._ops import _Accessor as _Part
from ._define import _Point

_Operand: _t.TypeAlias = _ir.Value | _ir.Operation | _ir.OpResultList
_Operands: _t.TypeAlias = _Operand | _t.Iterable[_Operand | _t.Iterable[_Operand]]
_Loc: _t.TypeAlias = _ir.Location | None

__all__ = ["DIALECT_NAMESPACE", "PoisonOp", "UnreachableOp", "poison", "unreachable"]

DIALECT_NAMESPACE: _b.str

class PoisonOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    result: _Part[_ir.OpResult]
    value: _Part[_ir.Attribute | None]
    def __new__(cls, result: _ir.Type, *, value: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def poison(result: _ir.Type, *, value: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class UnreachableOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    def __new__(cls, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def unreachable(*, loc: _Loc = None, ip: _Point = None) -> UnreachableOp: ...
