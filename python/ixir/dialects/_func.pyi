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

__all__ = ["CallIndirectOp", "ConstantOp", "DIALECT_NAMESPACE", "ReturnOp", "call", "call_indirect", "constant", "return_"]

DIALECT_NAMESPACE: _b.str

class CallOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operands_: _Part[_b.list[_ir.Value]]
    callee: _Part[_ir.Attribute]
    arg_attrs: _Part[_ir.Attribute | None]
    res_attrs: _Part[_ir.Attribute | None]
    no_inline: _Part[_b.bool]
    def __new__(cls, result: _t.Iterable[_ir.Type], callee: _t.Any, operands_: _Operands, *, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, no_inline: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def call(result: _t.Iterable[_ir.Type], callee: _t.Any, operands_: _Operands, *, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, no_inline: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...

class CallIndirectOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    callee: _Part[_ir.Value]
    callee_operands: _Part[_b.list[_ir.Value]]
    results_: _Part[_b.list[_ir.OpResult]]
    arg_attrs: _Part[_ir.Attribute | None]
    res_attrs: _Part[_ir.Attribute | None]
    def __new__(cls, results_: _t.Iterable[_ir.Type], callee: _Operand, callee_operands: _Operands, *, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def call_indirect(results_: _t.Iterable[_ir.Type], callee: _Operand, callee_operands: _Operands, *, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...

class ConstantOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    value: _Part[_ir.Attribute]
    def __new__(cls, result: _ir.Type, value: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def constant(result: _ir.Type, value: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FuncOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    body: _Part[_ir.Region]
    sym_name: _Part[_ir.Attribute]
    function_type: _Part[_ir.Attribute]
    sym_visibility: _Part[_ir.Attribute | None]
    arg_attrs: _Part[_ir.Attribute | None]
    res_attrs: _Part[_ir.Attribute | None]
    no_inline: _Part[_b.bool]
    def __new__(cls, sym_name: _t.Any, function_type: _t.Any, *, sym_visibility: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, no_inline: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def func(sym_name: _t.Any, function_type: _t.Any, *, sym_visibility: _t.Any = None, arg_attrs: _t.Any = None, res_attrs: _t.Any = None, no_inline: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> FuncOp: ...

class ReturnOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operands_: _Part[_b.list[_ir.Value]]
    def __new__(cls, operands_: _Operands, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def return_(operands_: _Operands, *, loc: _Loc = None, ip: _Point = None) -> ReturnOp: ...
