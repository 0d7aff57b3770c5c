"""The ops of the llvm dialect."""

from .. import ir
from . import _llvm
from ._define import _Point
from ._llvm import *  # noqa: F403


def mlir_constant(
    value: ir.Attribute,
    *,
    loc: ir.Location | None = None,
    ip: _Point = None,
) -> ir.OpResult:
    """The result of a new `ConstantOp` that has the type of `value`."""
    return _llvm.mlir_constant(value.type, value, loc=loc, ip=ip)
