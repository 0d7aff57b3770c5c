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

__all__ = ["AddFOp", "AddIOp", "AddUIExtendedOp", "AndIOp", "AtomicRMWKind", "BitcastOp", "CeilDivSIOp", "CeilDivUIOp", "CmpFOp", "CmpFPredicate", "CmpIOp", "CmpIPredicate", "DIALECT_NAMESPACE", "DivFOp", "DivSIOp", "DivUIOp", "ExtFOp", "ExtSIOp", "ExtUIOp", "FPToSIOp", "FPToUIOp", "FastMathFlags", "FloorDivSIOp", "IndexCastOp", "IndexCastUIOp", "IntegerOverflowFlags", "MaxNumFOp", "MaxSIOp", "MaxUIOp", "MaximumFOp", "MinNumFOp", "MinSIOp", "MinUIOp", "MinimumFOp", "MulFOp", "MulIOp", "MulSIExtendedOp", "MulUIExtendedOp", "NegFOp", "OrIOp", "RemFOp", "RemSIOp", "RemUIOp", "RoundingMode", "SIToFPOp", "ScalingExtFOp", "ScalingTruncFOp", "SelectOp", "ShLIOp", "ShRSIOp", "ShRUIOp", "SubFOp", "SubIOp", "TruncFOp", "TruncIOp", "UIToFPOp", "XOrIOp", "addf", "addi", "addui_extended", "andi", "bitcast", "ceildivsi", "ceildivui", "cmpf", "cmpi", "divf", "divsi", "divui", "extf", "extsi", "extui", "floordivsi", "fptosi", "fptoui", "index_cast", "index_castui", "maximumf", "maxnumf", "maxsi", "maxui", "minimumf", "minnumf", "minsi", "minui", "mulf", "muli", "mulsi_extended", "mului_extended", "negf", "ori", "remf", "remsi", "remui", "scaling_extf", "scaling_truncf", "select", "shli", "shrsi", "shrui", "sitofp", "subf", "subi", "truncf", "trunci", "uitofp", "xori"]

DIALECT_NAMESPACE: _b.str

class AtomicRMWKind(_enum.IntEnum):
    addf = 0
    addi = 1
    andi = 2
    assign = 3
    maximumf = 4
    maxnumf = 5
    maxs = 6
    maxu = 7
    minimumf = 8
    minnumf = 9
    mins = 10
    minu = 11
    mulf = 12
    muli = 13
    ori = 14
    xori = 15

class CmpFPredicate(_enum.IntEnum):
    AlwaysFalse = 0
    OEQ = 1
    OGT = 2
    OGE = 3
    OLT = 4
    OLE = 5
    ONE = 6
    ORD = 7
    UEQ = 8
    UGT = 9
    UGE = 10
    ULT = 11
    ULE = 12
    UNE = 13
    UNO = 14
    AlwaysTrue = 15

class CmpIPredicate(_enum.IntEnum):
    eq = 0
    ne = 1
    slt = 2
    sle = 3
    sgt = 4
    sge = 5
    ult = 6
    ule = 7
    ugt = 8
    uge = 9

class FastMathFlags(_enum.IntFlag):
    none = 0
    reassoc = 1
    nnan = 2
    ninf = 4
    nsz = 8
    arcp = 16
    contract = 32
    afn = 64
    fast = 127

class IntegerOverflowFlags(_enum.IntFlag):
    none = 0
    nsw = 1
    nuw = 2

class RoundingMode(_enum.IntEnum):
    to_nearest_even = 0
    downward = 1
    upward = 2
    toward_zero = 3
    to_nearest_away = 4

class AddFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def addf(lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AddIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    overflowFlags: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, overflowFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def addi(lhs: _Operand, rhs: _Operand, *, overflow_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AddUIExtendedOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    sum: _Part[_ir.OpResult]
    overflow: _Part[_ir.OpResult]
    def __new__(cls, sum: _ir.Type, overflow: _ir.Type, lhs: _Operand, rhs: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def addui_extended(sum: _ir.Type, overflow: _ir.Type, lhs: _Operand, rhs: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResultList: ...

class AndIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def andi(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class BitcastOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    out: _Part[_ir.OpResult]
    def __new__(cls, out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def bitcast(out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CeilDivSIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def ceildivsi(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CeilDivUIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def ceildivui(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CmpFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    predicate: _Part[_ir.Attribute]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, predicate: _t.Any, lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def cmpf(predicate: _t.Any, lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CmpIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    predicate: _Part[_ir.Attribute]
    def __new__(cls, predicate: _t.Any, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def cmpi(predicate: _t.Any, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ConstantOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    result: _Part[_ir.OpResult]
    value: _Part[_ir.Attribute]
    def __new__(cls, value: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def constant(value: _t.Any, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class DivFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def divf(lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class DivSIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    isExact: _Part[_b.bool]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, isExact: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def divsi(lhs: _Operand, rhs: _Operand, *, is_exact: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class DivUIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    isExact: _Part[_b.bool]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, isExact: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def divui(lhs: _Operand, rhs: _Operand, *, is_exact: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ExtFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    out: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, out: _ir.Type, in_: _Operand, *, fastmath: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def extf(out: _ir.Type, in_: _Operand, *, fastmath: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ExtSIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    out: _Part[_ir.OpResult]
    def __new__(cls, out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def extsi(out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ExtUIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    out: _Part[_ir.OpResult]
    def __new__(cls, out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def extui(out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FloorDivSIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def floordivsi(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FPToSIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    out: _Part[_ir.OpResult]
    def __new__(cls, out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def fptosi(out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FPToUIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    out: _Part[_ir.OpResult]
    def __new__(cls, out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def fptoui(out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class IndexCastOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    out: _Part[_ir.OpResult]
    def __new__(cls, out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def index_cast(out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class IndexCastUIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    out: _Part[_ir.OpResult]
    def __new__(cls, out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def index_castui(out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MaximumFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def maximumf(lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MaxNumFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def maxnumf(lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MaxSIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def maxsi(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MaxUIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def maxui(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MinimumFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def minimumf(lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MinNumFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def minnumf(lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MinSIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def minsi(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MinUIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def minui(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MulFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mulf(lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MulIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    overflowFlags: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, overflowFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def muli(lhs: _Operand, rhs: _Operand, *, overflow_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class MulSIExtendedOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    low: _Part[_ir.OpResult]
    high: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mulsi_extended(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResultList: ...

class MulUIExtendedOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    low: _Part[_ir.OpResult]
    high: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def mului_extended(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResultList: ...

class NegFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def negf(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class OrIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def ori(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class RemFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def remf(lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class RemSIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def remsi(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class RemUIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def remui(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ScalingExtFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    scale: _Part[_ir.Value]
    out: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, out: _ir.Type, in_: _Operand, scale: _Operand, *, fastmath: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def scaling_extf(out: _ir.Type, in_: _Operand, scale: _Operand, *, fastmath: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ScalingTruncFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    scale: _Part[_ir.Value]
    out: _Part[_ir.OpResult]
    roundingmode: _Part[_ir.Attribute | None]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, out: _ir.Type, in_: _Operand, scale: _Operand, *, roundingmode: _t.Any = None, fastmath: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def scaling_truncf(out: _ir.Type, in_: _Operand, scale: _Operand, *, roundingmode: _t.Any = None, fastmath: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SelectOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    condition: _Part[_ir.Value]
    true_value: _Part[_ir.Value]
    false_value: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, condition: _Operand, true_value: _Operand, false_value: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def select(condition: _Operand, true_value: _Operand, false_value: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ShLIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    overflowFlags: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, overflowFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def shli(lhs: _Operand, rhs: _Operand, *, overflow_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ShRSIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    isExact: _Part[_b.bool]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, isExact: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def shrsi(lhs: _Operand, rhs: _Operand, *, is_exact: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ShRUIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    isExact: _Part[_b.bool]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, isExact: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def shrui(lhs: _Operand, rhs: _Operand, *, is_exact: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SIToFPOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    out: _Part[_ir.OpResult]
    def __new__(cls, out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def sitofp(out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SubFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def subf(lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SubIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    overflowFlags: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, overflowFlags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def subi(lhs: _Operand, rhs: _Operand, *, overflow_flags: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class TruncFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    out: _Part[_ir.OpResult]
    roundingmode: _Part[_ir.Attribute | None]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, out: _ir.Type, in_: _Operand, *, roundingmode: _t.Any = None, fastmath: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def truncf(out: _ir.Type, in_: _Operand, *, roundingmode: _t.Any = None, fastmath: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class TruncIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    out: _Part[_ir.OpResult]
    overflowFlags: _Part[_ir.Attribute | None]
    def __new__(cls, out: _ir.Type, in_: _Operand, *, overflowFlags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def trunci(out: _ir.Type, in_: _Operand, *, overflow_flags: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class UIToFPOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    in_: _Part[_ir.Value]
    out: _Part[_ir.OpResult]
    def __new__(cls, out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def uitofp(out: _ir.Type, in_: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class XOrIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def xori(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...
