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

__all__ = ["AbsFOp", "AbsIOp", "AcosOp", "AcoshOp", "AsinOp", "AsinhOp", "Atan2Op", "AtanOp", "AtanhOp", "CbrtOp", "CeilOp", "ClampFOp", "CopySignOp", "CosOp", "CoshOp", "CountLeadingZerosOp", "CountTrailingZerosOp", "CtPopOp", "DIALECT_NAMESPACE", "ErfOp", "ErfcOp", "Exp2Op", "ExpM1Op", "ExpOp", "FPowIOp", "FastMathFlags", "FloorOp", "FmaOp", "IPowIOp", "IsFiniteOp", "IsInfOp", "IsNaNOp", "IsNormalOp", "Log10Op", "Log1pOp", "Log2Op", "LogOp", "PowFOp", "RoundEvenOp", "RoundOp", "RsqrtOp", "SinOp", "SincosOp", "SinhOp", "SqrtOp", "TanOp", "TanhOp", "TruncOp", "absf", "absi", "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "ceil", "clampf", "copysign", "cos", "cosh", "ctlz", "ctpop", "cttz", "erf", "erfc", "exp", "exp2", "expm1", "floor", "fma", "fpowi", "ipowi", "isfinite", "isinf", "isnan", "isnormal", "log", "log10", "log1p", "log2", "powf", "round", "roundeven", "rsqrt", "sin", "sincos", "sinh", "sqrt", "tan", "tanh", "trunc"]

DIALECT_NAMESPACE: _b.str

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

class AbsFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def absf(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AbsIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, operand: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def absi(operand: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AcosOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def acos(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AcoshOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def acosh(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AsinOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def asin(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AsinhOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def asinh(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AtanOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def atan(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class Atan2Op(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def atan2(lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class AtanhOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def atanh(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CbrtOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def cbrt(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CeilOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def ceil(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ClampFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    value: _Part[_ir.Value]
    min: _Part[_ir.Value]
    max: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, value: _Operand, min: _Operand, max: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def clampf(value: _Operand, min: _Operand, max: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CopySignOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def copysign(lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CosOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def cos(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CoshOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def cosh(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CountLeadingZerosOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, operand: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def ctlz(operand: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CtPopOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, operand: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def ctpop(operand: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class CountTrailingZerosOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, operand: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def cttz(operand: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ErfOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def erf(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ErfcOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def erfc(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ExpOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def exp(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class Exp2Op(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def exp2(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class ExpM1Op(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def expm1(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FloorOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def floor(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FmaOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    a: _Part[_ir.Value]
    b: _Part[_ir.Value]
    c: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, a: _Operand, b: _Operand, c: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def fma(a: _Operand, b: _Operand, c: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class FPowIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def fpowi(lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class IPowIOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def ipowi(lhs: _Operand, rhs: _Operand, *, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class IsFiniteOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def isfinite(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class IsInfOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def isinf(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class IsNaNOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def isnan(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class IsNormalOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def isnormal(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class LogOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def log(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class Log10Op(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def log10(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class Log1pOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def log1p(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class Log2Op(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def log2(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class PowFOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lhs: _Part[_ir.Value]
    rhs: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def powf(lhs: _Operand, rhs: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class RoundOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def round(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class RoundEvenOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def roundeven(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class RsqrtOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def rsqrt(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SinOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def sin(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SincosOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    sin: _Part[_ir.OpResult]
    cos: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def sincos(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResultList: ...

class SinhOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def sinh(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class SqrtOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def sqrt(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class TanOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def tan(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class TanhOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def tanh(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...

class TruncOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operand: _Part[_ir.Value]
    result: _Part[_ir.OpResult]
    fastmath: _Part[_ir.Attribute | None]
    def __new__(cls, operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def trunc(operand: _Operand, *, fastmath: _t.Any = None, results: _t.Iterable[_ir.Type] | None = None, loc: _Loc = None, ip: _Point = None) -> _ir.OpResult: ...
