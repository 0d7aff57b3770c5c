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

__all__ = ["AssertOp", "BranchOp", "CondBranchOp", "DIALECT_NAMESPACE", "SwitchOp", "assert_", "br", "cond_br", "switch"]

DIALECT_NAMESPACE: _b.str

class AssertOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    arg: _Part[_ir.Value]
    msg: _Part[_ir.Attribute]
    def __new__(cls, arg: _Operand, msg: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def assert_(arg: _Operand, msg: _t.Any, *, loc: _Loc = None, ip: _Point = None) -> AssertOp: ...

class BranchOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    destOperands: _Part[_b.list[_ir.Value]]
    dest: _Part[_ir.Block]
    def __new__(cls, destOperands: _Operands, dest: _ir.Block, *, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def br(dest_operands: _Operands, dest: _ir.Block, *, loc: _Loc = None, ip: _Point = None) -> BranchOp: ...

class CondBranchOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    condition: _Part[_ir.Value]
    trueDestOperands: _Part[_b.list[_ir.Value]]
    falseDestOperands: _Part[_b.list[_ir.Value]]
    trueDest: _Part[_ir.Block]
    falseDest: _Part[_ir.Block]
    branch_weights: _Part[_ir.Attribute | None]
    def __new__(cls, condition: _Operand, trueDestOperands: _Operands, falseDestOperands: _Operands, trueDest: _ir.Block, falseDest: _ir.Block, *, branch_weights: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def cond_br(condition: _Operand, true_dest_operands: _Operands, false_dest_operands: _Operands, true_dest: _ir.Block, false_dest: _ir.Block, *, branch_weights: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> CondBranchOp: ...

class SwitchOp(_ir.OpView):
    OPERATION_NAME: _t.ClassVar[_b.str]
    flag: _Part[_ir.Value]
    defaultOperands: _Part[_b.list[_ir.Value]]
    caseOperands: _Part[_b.list[_ir.Value]]
    defaultDestination: _Part[_ir.Block]
    caseDestinations: _Part[_b.list[_ir.Block]]
    case_values: _Part[_ir.Attribute | None]
    case_operand_segments: _Part[_ir.Attribute]
    def __new__(cls, flag: _Operand, defaultOperands: _Operands, caseOperands: _Operands, case_operand_segments: _t.Any, defaultDestination: _ir.Block, caseDestinations: _t.Iterable[_ir.Block], *, case_values: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> _t.Self: ...
def switch(flag: _Operand, default_operands: _Operands, case_operands: _Operands, case_operand_segments: _t.Any, default_destination: _ir.Block, case_destinations: _t.Iterable[_ir.Block], *, case_values: _t.Any = None, loc: _Loc = None, ip: _Point = None) -> SwitchOp: ...
