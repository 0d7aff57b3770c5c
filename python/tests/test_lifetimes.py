"""What keeps IR alive, and when its rows are given back."""

import pytest
from ixir.ir import InsertionPoint, MLIRError, Module, Operation
from samples import FUNCTION, TREE, function, i32, source, walked


def test_a_module_goes_with_its_last_object(context):
    module, func, ops = function()
    result = ops[0].result
    del module, func, ops
    assert context.num_operations == 6 and str(result.owner.parent.parent) == FUNCTION
    del result
    assert context.num_operations == 0


def test_a_module_that_fails_to_verify_goes(context):
    with pytest.raises(MLIRError):
        Module.parse('"func.return"() : () -> ()')
    assert context.num_operations == 0


def test_a_dropped_op_gives_up_its_uses_at_once():
    _, _, (add, _, mul, _) = function()
    copy = mul.clone()
    assert add.result.num_uses == 2
    del copy
    assert add.result.has_one_use


def test_objects_follow_what_is_moved(context):
    old, new = Module.parse(TREE), Module.create()
    inner = old.body.operations[0].entry_block.operations[0]
    new.body.append(old.body.operations[0])
    del old, new
    assert context.num_operations == 4
    inner.parent.detach_from_parent()
    assert context.num_operations == 3 and inner.parent.name == "t.a"
    inner.detach_from_parent()
    assert context.num_operations == 1


def test_a_use_keeps_a_dropped_op(context):
    last = source()
    for _ in range(10_000):
        last = source(operands=[last.result])
    assert context.num_operations == 10_001 and last.operands[0].owner.name == "t.source"
    del last
    assert context.num_operations == 0


def test_dropped_ops_that_use_each_other_go(context):
    module, _, (add, *_) = function()
    first = source(operands=[add.result, add.result])
    first.operands[0] = source(operands=[first.result]).result
    del first
    for _ in range(10):
        add.location = add.location
        source()
    assert add.result.has_one_use


def test_dropping_in_a_walk(context):
    module, others = Module.parse(TREE), [Module.parse(FUNCTION)]
    assert walked(module, lambda _: others.clear()) == "b c a d module"
    assert context.num_operations == 5


@pytest.mark.parametrize("rolls_back", [False, True])
def test_dropping_in_a_transaction(context, rolls_back):
    module, dropped, inserted = Module.create(), Module.parse(FUNCTION), source()
    with context.transaction() as transaction:
        InsertionPoint(module.body).insert(inserted)
        del dropped, inserted
        if rolls_back:
            transaction.roll_back()
    assert context.num_operations == 1 + len(module.body.operations) == 2 - rolls_back


def test_a_rollback_revives_the_module_of_an_erased_op(context):
    module = Module.parse(TREE)
    last = module.body.operations[-1]
    with context.transaction() as transaction:
        last.erase()
        del module
        transaction.roll_back()
    assert last.parent.name == "builtin.module" and context.num_operations == 5


@pytest.mark.parametrize("num_reads", [0, 1000])
def test_an_op_that_a_rollback_moves_back_keeps_its_first_module(context, num_reads):
    first, second = Module.parse(TREE), Module.create()
    with context.transaction() as outer:
        second.body.append(first.body.operations[-1])
        with context.transaction() as inner:
            moved = second.body.operations[0]
            for _ in range(num_reads):
                assert first.body.operations[0].is_live
            inner.roll_back()
        outer.roll_back()
    del first, second
    assert moved.parent.name == "builtin.module" and context.num_operations == 5


def test_deep_nesting_needs_no_stack(context):
    op = source(regions=1)
    for _ in range(50_000):
        op = Operation.create(
            "t.a", regions=1, ip=InsertionPoint(op.regions[0].blocks.append(i32()))
        )
    assert context.num_operations == 50_001
    del op
    assert context.num_operations == 0
