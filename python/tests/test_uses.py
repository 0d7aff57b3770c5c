"""Uses, beyond what MLIR's bindings offer or define."""

import pytest
from ixir.ir import InsertionPoint, Operation
from ixir.passmanager import PassManager
from samples import fan, function, names, uses

ALL = [("t.c", 0), ("t.b", 1), ("t.b", 0), ("t.a", 0)]


def visit(value, edit):
    """The uses that a loop gets, if it calls `edit` on each."""
    seen = []
    for use in value.uses:
        seen.append((use.owner.name, use.operand_number))
        edit(use)
    return seen


def test_users_and_counts():
    _, value, other, (a, b, c) = fan()
    assert value.users == [c, b, b, a] and value.num_uses == 4
    assert value.has_n_uses(4) and value.has_n_uses_or_more(3) and not value.has_n_uses(3)
    assert other.use_empty and not value.use_empty and not value.has_one_use
    a.operands[0] = other
    assert other.has_one_use
    assert len({*value.uses, *value.uses}) == 3


def test_replacing_with_exceptions():
    _, value, other, (a, b, c) = fan()
    value.replace_all_uses_except(other, [a, b])
    assert other.users == [c]
    value.replace_all_uses_except(other, a)
    assert value.users == [a]


def test_replacing_by_predicate():
    _, value, other, _ = fan()
    with pytest.raises(ZeroDivisionError):
        value.replace_uses_with_if(other, lambda use: 1 / (1 - use.operand_number))
    assert uses(value) == ALL
    value.replace_uses_with_if(other, lambda use: use.operand_number == 1)
    assert uses(other) == [("t.b", 1)]


def test_a_predicate_may_erase():
    _, value, other, (_, b, _) = fan()
    value.replace_uses_with_if(other, lambda use: use.owner != b or b.erase())
    assert names(other.users) == ["t.a", "t.c"]


def test_shuffling():
    _, value, _, _ = fan()
    value.shuffle_use_list([1, 2, 3, 0])
    assert uses(value) == ALL[-1:] + ALL[:-1]
    for indices in ([0], [0, 0, 1, 2], [0, 1, 2, -1]):
        with pytest.raises(ValueError, match="permutation"):
            value.shuffle_use_list(indices)


def test_a_loop_may_redirect_each_use():
    _, value, other, _ = fan()
    assert (
        visit(value, lambda use: use.owner.operands.__setitem__(use.operand_number, other)) == ALL
    )
    assert value.use_empty


def test_a_loop_may_erase_users():
    _, value, _, _ = fan()
    assert visit(value, lambda use: use.owner.erase()) == [("t.c", 0), ("t.b", 1), ("t.a", 0)]


def test_a_loop_gets_neither_new_uses_nor_a_new_order():
    module, value, _, _ = fan()
    assert visit(value, lambda _: value.shuffle_use_list([3, 2, 1, 0])) == ALL
    with InsertionPoint(module.body):
        assert visit(value, lambda _: Operation.create("t.new", operands=[value])) == ALL


def test_a_loop_survives_a_rollback(context):
    _, value, other, _ = fan()

    def try_out(_):
        with context.transaction() as transaction:
            value.replace_all_uses_with(other)
            transaction.roll_back()

    assert visit(value, try_out) == ALL


def test_a_loop_raises_once_passes_have_run():
    module, func, _ = function()
    manager = PassManager.parse("builtin.module(cse)")
    with pytest.raises(RuntimeError, match="passes ran"):
        visit(func.entry_block.arguments[0], lambda _: manager.run(module.operation))
