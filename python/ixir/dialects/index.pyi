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

__all__ = ["AddOp", "AndOp", "BoolConstantOp", "CastSOp", "CastUOp", "CeilDivSOp", "CeilDivUOp", "CmpOp", "ConstantOp", "DIALECT_NAMESPACE", "DivSOp", "DivUOp", "FloorDivSOp", "IndexCmpPredicate", "MaxSOp", "MaxUOp", "MinSOp", "MinUOp", "MulOp", "OrOp", "RemSOp", "RemUOp", "ShlOp", "ShrSOp", "ShrUOp", "SizeOfOp", "SubOp", "XOrOp", "add", "and_", "bool_constant", "casts", "castu", "ceildivs", "ceildivu", "cmp", "constant", "divs", "divu", "floordivs", "maxs", "maxu", "mins", "minu", "mul", "or_", "rems", "remu", "shl", "shrs", "shru", "sizeof", "sub", "xor"]

DIALECT_NAMESPACE: _b.str

class IndexCmpPredicate(_enum.IntEnum):
    EQ = 0
    NE = 1
    SLT = 2
    SLE = 3
    SGT = 4
    SGE = 5
    ULT = 6
    ULE = 7
    UGT = 8
    UGE = 9

class AddOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def add(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AndOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def and_(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class BoolConstantOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    result: _Part[_ir.OpResult]
    value: _Part[_ir.Attribute]
    def __new__(cls, value: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def bool_constant(value: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CastSOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    input: _Part[_ir.Value]
    output: _Part[_ir.OpResult]
    def __new__(cls, output: _ir.Type, input: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def casts(output: _ir.Type, input: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CastUOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    input: _Part[_ir.Value]
    output: _Part[_ir.OpResult]
    def __new__(cls, output: _ir.Type, input: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def castu(output: _ir.Type, input: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CeilDivSOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def ceildivs(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CeilDivUOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def ceildivu(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CmpOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    pred: _Part[_ir.Attribute]
    def __new__(cls, pred: _t.Any, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def cmp(pred: _t.Any, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ConstantOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    result: _Part[_ir.OpResult]
    value: _Part[_ir.Attribute]
    def __new__(cls, value: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def constant(value: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class DivSOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def divs(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class DivUOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def divu(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FloorDivSOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def floordivs(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MaxSOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def maxs(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MaxUOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def maxu(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MinSOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mins(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MinUOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def minu(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MulOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mul(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class OrOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def or_(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class RemSOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def rems(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class RemUOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def remu(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ShlOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def shl(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ShrSOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def shrs(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ShrUOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def shru(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SizeOfOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    result: _Part[_ir.OpResult]
    def __new__(cls, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def sizeof(*, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SubOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def sub(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class XOrOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def xor(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...
