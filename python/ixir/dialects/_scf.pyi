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

__all__ = ["ConditionOp", "DIALECT_NAMESPACE", "ExecuteRegionOp", "ForallOp", "InParallelOp", "IndexSwitchOp", "ParallelOp", "ReduceOp", "ReduceReturnOp", "WhileOp", "YieldOp", "condition", "execute_region", "forall", "forall_in_parallel", "if_", "index_switch", "parallel", "reduce", "reduce_return", "while_", "yield_"]

DIALECT_NAMESPACE: _b.str

class ConditionOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    condition: _Part[_ir.Value]
    args: _Part[_b.list[_ir.Value]]
    def __new__(cls, condition: _Operand, args: _Operands, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def condition(condition: _Operand, args: _Operands, *, loc: _Loc = None, ip: _Point = None) -> ConditionOp: ...

class ExecuteRegionOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    region: _Part[_ir.Region]
    no_inline: _Part[_b.bool]
    def __new__(cls, result: _t.Iterable[_ir.Type], *, no_inline: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def execute_region(result: _t.Iterable[_ir.Type], *, no_inline: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...

class ForOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lowerBound: _Part[_ir.Value]
    upperBound: _Part[_ir.Value]
    step: _Part[_ir.Value]
    initArgs: _Part[_b.list[_ir.Value]]
    results_: _Part[_b.list[_ir.OpResult]]
    region: _Part[_ir.Region]
    unsignedCmp: _Part[_b.bool]
    def __new__(cls, results_: _t.Iterable[_ir.Type], lowerBound: _Operand, upperBound: _Operand, step: _Operand, initArgs: _Operands, *, unsignedCmp: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def for_(results_: _t.Iterable[_ir.Type], lower_bound: _Operand, upper_bound: _Operand, step: _Operand, init_args: _Operands, *, unsigned_cmp: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...

class ForallOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    dynamicLowerBound: _Part[_b.list[_ir.Value]]
    dynamicUpperBound: _Part[_b.list[_ir.Value]]
    dynamicStep: _Part[_b.list[_ir.Value]]
    outputs: _Part[_b.list[_ir.Value]]
    results_: _Part[_b.list[_ir.OpResult]]
    region: _Part[_ir.Region]
    staticLowerBound: _Part[_ir.Attribute]
    staticUpperBound: _Part[_ir.Attribute]
    staticStep: _Part[_ir.Attribute]
    mapping: _Part[_ir.Attribute | None]
    def __new__(cls, results_: _t.Iterable[_ir.Type], dynamicLowerBound: _Operands, dynamicUpperBound: _Operands, dynamicStep: _Operands, staticLowerBound: _t.Any, staticUpperBound: _t.Any, staticStep: _t.Any, outputs: _Operands, *, mapping: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def forall(results_: _t.Iterable[_ir.Type], dynamic_lower_bound: _Operands, dynamic_upper_bound: _Operands, dynamic_step: _Operands, static_lower_bound: _t.Any, static_upper_bound: _t.Any, static_step: _t.Any, outputs: _Operands, *, mapping: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...

class InParallelOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    region: _Part[_ir.Region]
    def __new__(cls, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def forall_in_parallel(*, loc: _Loc = None, ip: _Point = None) -> InParallelOp: ...

class IfOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    condition: _Part[_ir.Value]
    results_: _Part[_b.list[_ir.OpResult]]
    thenRegion: _Part[_ir.Region]
    elseRegion: _Part[_ir.Region]
    def __new__(cls, results_: _t.Iterable[_ir.Type], condition: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def if_(results_: _t.Iterable[_ir.Type], condition: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...

class IndexSwitchOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value]
    results_: _Part[_b.list[_ir.OpResult]]
    defaultRegion: _Part[_ir.Region]
    caseRegions: _Part[_b.list[_ir.Region]]
    cases: _Part[_ir.Attribute]
    def __new__(cls, results_: _t.Iterable[_ir.Type], arg: _Operand, cases: _t.Any, num_caseRegions: _b.int, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def index_switch(results_: _t.Iterable[_ir.Type], arg: _Operand, cases: _t.Any, num_case_regions: _b.int, *, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...

class ParallelOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    lowerBound: _Part[_b.list[_ir.Value]]
    upperBound: _Part[_b.list[_ir.Value]]
    step: _Part[_b.list[_ir.Value]]
    initVals: _Part[_b.list[_ir.Value]]
    results_: _Part[_b.list[_ir.OpResult]]
    region: _Part[_ir.Region]
    def __new__(cls, results_: _t.Iterable[_ir.Type], lowerBound: _Operands, upperBound: _Operands, step: _Operands, initVals: _Operands, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def parallel(results_: _t.Iterable[_ir.Type], lower_bound: _Operands, upper_bound: _Operands, step: _Operands, init_vals: _Operands, *, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...

class ReduceOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    operands_: _Part[_b.list[_ir.Value]]
    reductions: _Part[_b.list[_ir.Region]]
    def __new__(cls, operands_: _Operands, num_reductions: _b.int, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def reduce(operands_: _Operands, num_reductions: _b.int, *, loc: _Loc = None, ip: _Point = None) -> ReduceOp: ...

class ReduceReturnOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    result: _Part[_ir.Value]
    def __new__(cls, result: _Operand, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def reduce_return(result: _Operand, *, loc: _Loc = None, ip: _Point = None) -> ReduceReturnOp: ...

class WhileOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    inits: _Part[_b.list[_ir.Value]]
    results_: _Part[_b.list[_ir.OpResult]]
    before: _Part[_ir.Region]
    after: _Part[_ir.Region]
    def __new__(cls, results_: _t.Iterable[_ir.Type], inits: _Operands, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def while_(results_: _t.Iterable[_ir.Type], inits: _Operands, *, loc: _Loc = None, ip: _Point = None) -> _t.Any: ...

class YieldOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    results_: _Part[_b.list[_ir.Value]]
    def __new__(cls, results_: _Operands, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def yield_(results_: _Operands, *, loc: _Loc = None, ip: _Point = None) -> YieldOp: ...
