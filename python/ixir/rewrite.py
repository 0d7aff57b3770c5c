"""Rewrite patterns that are written in Python, and the drivers that apply them.

A pattern is a function of an op and a `PatternRewriter`. As in MLIR, it returns a true value if it
does not apply. It may edit the IR in any way, with or without the rewriter. The edits of a pattern
that does not apply are rolled back, and so is a driver's whole run if it ends in an exception.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from .ir import Context, InsertionPoint, Operation, Value
from .ir._core import _check_stack, _fold_greedily, _nested_ops
from .passmanager import _HasOperation, _operation

__all__ = [
    "FrozenRewritePatternSet",
    "PatternRewriter",
    "RewritePatternSet",
    "apply_patterns_and_fold_greedily",
    "walk_and_apply_patterns",
]


class PatternRewriter:
    """The second argument of a pattern."""

    def __init__(self, op: Operation) -> None:
        self._op = op

    @property
    def ip(self) -> InsertionPoint:
        """The place before the matched op. It is the current insertion point in the pattern."""
        return InsertionPoint(self._op)

    def replace_op(self, op: _HasOperation, new: _HasOperation | Iterable[Value]) -> None:
        """Replaces the results of `op` by values or by another op's results, and erases it."""
        old = _operation(op)
        values = list(new if isinstance(new, Iterable) else _operation(new).results)
        if len(values) != len(old.results):
            raise ValueError(f"'{old.name}' has {len(old.results)} results, not {len(values)}")
        for result, value in zip(old.results, values, strict=True):
            result.replace_all_uses_with(value)
        old.erase()

    def erase_op(self, op: _HasOperation) -> None:
        """Erases an op. Raises `ValueError` if it is still used."""
        _operation(op).erase()


class _Pattern(NamedTuple):
    root: str
    function: Callable[[Any, PatternRewriter], object]
    benefit: int


class RewritePatternSet:
    """A list of patterns that can still be added to."""

    def __init__(self, context: Context | None = None) -> None:
        """An empty set. Patterns name their ops by text, so it suits every context."""
        self._patterns: list[_Pattern] = []

    def add(
        self, root: type | str, fn: Callable[[Any, PatternRewriter], object], benefit: int = 1
    ) -> None:
        """Adds a pattern for the ops of a name, or of a class from `ixir.dialects`.

        Patterns with a higher benefit are tried first, and equal ones in the order of addition.
        """
        name = getattr(root, "OPERATION_NAME", root)
        if not isinstance(name, str) or not callable(fn):
            raise TypeError("a pattern needs an op's name or class, and a function")
        self._patterns.append(_Pattern(name, fn, benefit))

    def freeze(self) -> "FrozenRewritePatternSet":
        """The patterns so far, ready for a driver."""
        return FrozenRewritePatternSet(self)


class FrozenRewritePatternSet:
    """Patterns, sorted by op and benefit."""

    def __init__(self, patterns: RewritePatternSet) -> None:
        self._by_root: dict[str, list[_Pattern]] = {}
        for pattern in sorted(patterns._patterns, key=lambda pattern: -pattern.benefit):
            self._by_root.setdefault(pattern.root, []).append(pattern)

    def _apply_once(self, root: Operation) -> bool:
        """Tries the patterns on each op that is now in `root`. Returns whether any applied."""
        _check_stack()
        has_changed = False
        ops = _nested_ops(root, list(self._by_root))[::-1]
        while ops:
            op = ops.pop()
            # An earlier pattern may have erased or detached it.
            if op.is_live and op.parent is not None:
                has_changed |= any(_try(pattern, op) for pattern in self._by_root[op.name])
        return has_changed


def _try(pattern: _Pattern, op: Operation) -> bool:
    """Whether the pattern applied to `op` and changed something."""
    rewriter = PatternRewriter(op)
    with op.context.transaction() as transaction:
        with op.location, rewriter.ip:
            declines = pattern.function(op.opview, rewriter)
        if declines and transaction.has_changed:
            transaction.roll_back()
        return transaction.has_changed


def _check_frozen(patterns: object) -> None:
    if not isinstance(patterns, FrozenRewritePatternSet):
        raise TypeError("a driver takes the result of RewritePatternSet.freeze()")


def walk_and_apply_patterns(op: _HasOperation, set: FrozenRewritePatternSet) -> None:
    """Tries the patterns once on each op nested in `op`, in post-order, and folds nothing.

    Raises `MLIRError` if the result is invalid.
    """
    root = _operation(op)
    _check_frozen(set)
    with root.context.transaction():
        set._apply_once(root)
        root.verify()


def apply_patterns_and_fold_greedily(
    op: _HasOperation, set: FrozenRewritePatternSet, *, max_rounds: int = 100
) -> None:
    """Applies patterns, folds and erases dead ops in `op`, until nothing changes.

    `op` must be isolated from above. Each round takes time linear in it: it tries the patterns on
    the ops that are there at its start, in post-order, and then folds. Raises `MLIRError` if the
    IR is invalid before or after a round, and `RuntimeError` if the rounds run out.
    """
    root = _operation(op)
    _check_frozen(set)
    with root.context.transaction():
        _fold_greedily(root)
        for _ in range(max_rounds):
            if not set._apply_once(root):
                return
            _fold_greedily(root)
        raise RuntimeError(f"the patterns did not converge in {max_rounds} rounds")
