"""Edits in walks, loops, transactions and passes."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from ixir.ir import (
    Attribute,
    InsertionPoint,
    IntegerAttr,
    IntegerType,
    Module,
    SymbolTable,
    WalkOrder,
)
from ixir.passmanager import PassManager
from samples import FUNCTION, TREE, function, names, source, uses, walked


@pytest.mark.parametrize(
    ("erased", "order", "expected"),
    [
        ("b", WalkOrder.POST_ORDER, "b c a d module"),
        ("c", WalkOrder.POST_ORDER, "b a d module"),
        ("a", WalkOrder.POST_ORDER, "b d module"),
        ("a", WalkOrder.PRE_ORDER, "module a b d"),
        ("module", WalkOrder.POST_ORDER, "b"),
    ],
)
def test_a_callback_may_erase_anything(erased, order, expected):
    module = Module.parse(TREE)
    a, _ = module.body
    b, c = a.entry_block
    victim = {"a": a, "b": b, "c": c, "module": module.operation}[erased]
    assert walked(module, lambda op: victim.erase() if op == b else None, order) == expected


def test_a_callback_may_raise_and_walk():
    module = Module.parse(TREE)
    with pytest.raises(ZeroDivisionError):
        walked(module, lambda _: walked(module, lambda _: 1 / 0))
    with pytest.raises(TypeError, match="WalkResult"):
        walked(module, lambda _: 3)
    assert walked(module) == "b c a d module"


def test_a_loop_over_ops_may_erase_and_insert():
    module = Module.parse('"t.a"() : () -> ()\n"t.b"() : () -> ()\n"t.c"() : () -> ()')
    b, seen = module.body.operations[1], []
    for op in module.body:
        seen.append(op.name)
        source(ip=InsertionPoint.after(op))
        if b.is_live:
            b.erase()
        op.erase()
    assert seen == ["t.a", "t.c"] and names(module.body) == ["t.source"] * 2


def test_an_exception_rolls_back(context):
    module, _, (add, other, mul, _) = function()
    order = uses(add.operands[0])
    with pytest.raises(ZeroDivisionError), context.transaction():
        new = source(ip=InsertionPoint(mul))
        add.result.replace_all_uses_with(new.result)
        add.erase()
        _ = 1 / 0
    assert str(module) == FUNCTION and uses(other.operands[0]) == order
    assert add.is_live and not new.is_live


def test_transactions_nest(context):
    module = Module.create()
    with InsertionPoint(module.body), context.transaction():
        kept = source()
        with context.transaction() as outer:
            with context.transaction():
                source()
            outer.roll_back()
    assert list(module.body) == [kept]
    with pytest.raises(RuntimeError, match="not open"):
        outer.roll_back()


def test_transactions_and_walks_must_nest(context):
    module = Module.parse(TREE)
    with context.transaction() as transaction, pytest.raises(RuntimeError, match="before a walk"):
        walked(module, lambda _: transaction.roll_back())

    def leave_open(op):
        context.transaction().__enter__()
        op.erase()

    with pytest.raises(RuntimeError, match="left a transaction open"):
        walked(module, leave_open)
    assert walked(module) == "b c a d module"


def test_one_thread_walks_at_a_time():
    module = Module.parse(TREE)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(walked, module).result() == "b c a d module"
        with pytest.raises(RuntimeError, match="another thread"):
            walked(module, lambda _: pool.submit(walked, module).result())


def test_objects_survive_passes_and_their_rollback(context):
    module, _, (add, twin, mul, _) = function()
    with context.transaction() as transaction:
        PassManager.parse("builtin.module(canonicalize,cse)").run(module.operation)
        assert list(mul.operands) == [add.result] * 2 and not twin.is_live
        transaction.roll_back()
    assert mul.operands[1].owner == twin


def test_all_containers_take_negative_indices_and_slices():
    _, func, ops = function()
    assert func.entry_block.operations[-2] == ops[2] and func.entry_block.operations[1:] == ops[1:]
    assert list(reversed(func.entry_block.operations)) == ops[::-1]
    assert func.regions[-1].blocks[-1:] == [func.entry_block]
    assert dict(func.attributes) == dict(func.attributes.items())
    assert list(func.attributes) == ["function_type", "sym_name"]
    assert (
        func.attributes[-1].attr == func.attributes.get("sym_name") == func.attributes.values()[1]
    )
    assert func.attributes.get("other", 3) == 3
    array = Attribute.parse("[1, 2, 3]")
    assert array[1:] == [array[1], array[-1]]


@pytest.mark.parametrize("value", [-1, -(2**99), 2**99 - 1])
def test_wide_integers(value):
    attribute = IntegerAttr.get(IntegerType.get_signless(100), value)
    assert (attribute.value, str(attribute)) == (value, f"{value} : i100")


def test_replacing_symbol_uses_reaches_the_types_of_values():
    module = Module.parse('"t.a"() ({ ^b(%x: !t.ref<@old>): }) : () -> !t.ref<@old>')
    SymbolTable.replace_all_symbol_uses("old", "new", module.operation)
    assert str(module).count("!t.ref<@new>") == 2 and "@old" not in str(module)
