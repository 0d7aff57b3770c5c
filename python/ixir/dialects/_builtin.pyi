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

__all__ = ["DIALECT_NAMESPACE", "UnrealizedConversionCastOp", "module", "unrealized_conversion_cast"]

DIALECT_NAMESPACE: _b.str

class ModuleOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    bodyRegion: _Part[_ir.Region]
    sym_name: _Part[_ir.Attribute | None]
    sym_visibility: _Part[_ir.Attribute | None]
    def __new__(cls, *, sym_name: _t.Any = None, sym_visibility: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def module(*, sym_name: _t.Any = None, sym_visibility: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> ModuleOp: ...

class UnrealizedConversionCastOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    inputs: _Part[_b.list[_ir.Value]]
    outputs: _Part[_b.list[_ir.OpResult]]
    def __new__(cls, outputs: _t.Iterable[_ir.Type], inputs: _Operands, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def unrealized_conversion_cast(outputs: _t.Iterable[_ir.Type], inputs: _Operands, *, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...
