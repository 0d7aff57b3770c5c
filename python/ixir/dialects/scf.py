"""The ops of the scf dialect."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

from .. import ir
from . import _scf, arith, register_operation
from ._define import _Point
from ._scf import *  # noqa: F403

_Operand = ir.Value | ir.Operation


@register_operation
class ForOp(_scf.ForOp):
    """An `scf.for`, whose body starts with its arguments and no ops."""

    __slots__ = ()

    def __new__(
        cls,
        lower_bound: _Operand,
        upper_bound: _Operand,
        step: _Operand,
        iter_args: ir.Operation | Iterable[_Operand] | None = None,
        *,
        loc: ir.Location | None = None,
        ip: _Point = None,
    ) -> Self:
        initial = iter_args.results if isinstance(iter_args, ir.Operation) else iter_args
        values = [own.result if isinstance(own, ir.Operation) else own for own in initial or ()]
        types = [value.type for value in values]
        loop = super().__new__(cls, types, lower_bound, upper_bound, step, values, loc=loc, ip=ip)
        locations = [loop.location] * (1 + len(types))
        loop.region.blocks.append(loop.lowerBound.type, *types, arg_locs=locations)
        return loop

    @property
    def body(self) -> ir.Block:
        """The block that is repeated."""
        return self.entry_block

    @property
    def induction_variable(self) -> ir.BlockArgument:
        """The counter."""
        return self.body.arguments[0]

    @property
    def inner_iter_args(self) -> list[ir.BlockArgument]:
        """The values that one iteration passes to the next, as the body sees them."""
        return self.body.arguments[1:]


@register_operation
class IfOp(_scf.IfOp):
    """An `scf.if`, with an empty block for each branch. MLIR has had both names for `has_else`."""

    __slots__ = ()

    def __new__(
        cls,
        cond: _Operand,
        results_: Iterable[ir.Type] | None = None,
        *,
        has_else: bool = False,
        hasElse: bool = False,
        loc: ir.Location | None = None,
        ip: _Point = None,
    ) -> Self:
        branch = super().__new__(cls, results_ or (), cond, loc=loc, ip=ip)
        branch.thenRegion.blocks.append()
        if has_else or hasElse:
            branch.elseRegion.blocks.append()
        return branch

    @property
    def then_block(self) -> ir.Block:
        """The block that runs if the condition holds."""
        return self.entry_block

    @property
    def else_block(self) -> ir.Block | None:
        """The block that runs otherwise, or `None`."""
        return next(iter(self.elseRegion), None)


def for_(
    start: int | _Operand,
    stop: int | _Operand | None = None,
    step: int | _Operand | None = None,
    iter_args: Iterable[_Operand] | None = None,
    *,
    loc: ir.Location | None = None,
    ip: _Point = None,
) -> Iterator[Any]:
    """Builds a `ForOp` over the bounds of a `range`. The body of a loop over this fills it.

    It yields once: the counter alone, or with `iter_args` also the body's values and the loop's
    results. If there is just one of those, it is not in a sequence.
    """
    if stop is None:
        start, stop = 0, start
    lower, upper, stride = (
        arith.ConstantOp.create_index(bound, loc=loc, ip=ip) if isinstance(bound, int) else bound
        for bound in (start, stop, 1 if step is None else step)
    )
    loop = ForOp(lower, upper, stride, iter_args, loc=loc, ip=ip)
    counter, *carried = loop.body.arguments
    with ir.InsertionPoint(loop.body):
        match carried:
            case []:
                yield counter
            case [only]:
                yield counter, only, loop.result
            case _:
                yield counter, tuple(carried), loop.results
