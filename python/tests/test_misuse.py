"""Misuse raises an ordinary exception. A Rust panic is none: it derives from `BaseException`."""

import inspect
import random

import pytest
from ixir import ir
from ixir.passmanager import PassManager
from samples import FUNCTION, function, i32, source


def test_every_property_of_an_erased_object_raises():
    module, func, (add, *_) = function()
    block = func.entry_block
    objects = [
        add,
        add.result,
        block.arguments[0],
        block,
        block.region,
        ir.InsertionPoint(add),
        module,
    ]
    views = [add.operands, add.results, add.attributes, block.operations, block.region.blocks]
    before = set(objects)
    module.operation.erase()
    source(regions=1).regions[0].blocks.append(i32())
    assert set(objects) == before and repr(add) == "<Operation (erased)>"
    harmless = {"context", "is_live", "operation", "opview"}
    for item in objects:
        for name, _ in inspect.getmembers_static(type(item), inspect.isgetsetdescriptor):
            if name not in harmless and not name.startswith("_"):
                with pytest.raises(RuntimeError, match="has been erased"):
                    getattr(item, name)
    for view in views:
        with pytest.raises(RuntimeError, match="has been erased"):
            len(view)


def test_another_context_is_refused():
    with ir.Context(), ir.Location.unknown() as location:
        other, _, (alien, *_) = function()
        kind, unit = i32(), ir.UnitAttr.get()
    module, _, (add, *_) = function()
    for misuse in (
        lambda: source(operands=[alien.result]),
        lambda: source(attributes={"a": unit}),
        lambda: source(ip=ir.InsertionPoint(alien)),
        lambda: source(loc=location),
        lambda: add.move_before(alien),
        lambda: add.result.set_type(kind),
        lambda: add.result.replace_all_uses_with(alien.result),
        lambda: ir.FunctionType.get([kind], []),
        lambda: ir.ArrayAttr.get([unit]),
        lambda: PassManager().run(other.operation),
    ):
        with pytest.raises(ValueError, match="another context"):
            misuse()
    assert str(module) == FUNCTION and add != alien and kind != i32()


def test_edits_that_make_no_sense_change_nothing():
    module, func, (add, *_) = function()
    for misuse, message in (
        (add.erase, "'arith.muli'.* is a user"),
        (lambda: func.entry_block.erase_argument(0), "is a user"),
        (lambda: func.move_before(add), "inside itself"),
        (lambda: add.move_after(module.operation), "no parent"),
        (lambda: ir.InsertionPoint(module.body).insert(add), "already has a parent"),
        (lambda: ir.InsertionPoint(module.operation), "detached"),
        (module.operation.detach_from_parent, "detached"),
        (lambda: ir.SymbolTable(module.operation).insert(add), "no symbol name"),
        (lambda: add.attributes.__setitem__("", ir.UnitAttr.get()), "empty"),
        (lambda: source(regions=2**40), "regions"),
        (lambda: ir.Operation.create(""), "name"),
        (lambda: ir.IntegerType.get_signless(2**30), "bits|wid"),
        (lambda: ir.IntegerAttr.get(ir.F32Type.get(), 1), "integer"),
    ):
        with pytest.raises(ValueError, match=message):
            misuse()
    assert str(module) == FUNCTION


def test_passes_refuse_invalid_ir():
    module, func, (add, *_) = function()
    manager = PassManager.parse("builtin.module(canonicalize)")
    outside = add.clone()
    with pytest.raises(ir.MLIRError, match="uses something inside"):
        manager.run(module.operation)
    outside.erase()
    ir.Operation.create("arith.addi", ip=ir.InsertionPoint(add))
    with pytest.raises(ir.MLIRError, match="arith.addi"):
        manager.run(module.operation)


PROGRAM = """
func.func private @g(i32) -> i32
func.func @f(%c: i1, %x: i32, %n: index) -> i32 {
  %true = arith.constant true
  %0 = scf.if %true -> i32 {
    %1 = func.call @g(%x) : (i32) -> i32
    scf.yield %1 : i32
  } else {
    scf.yield %x : i32
  }
  %2 = scf.for %i = %n to %n step %n iter_args(%a = %0) -> i32 {
    %3 = arith.addi %a, %x : i32
    scf.yield %3 : i32
  }
  cf.cond_br %c, ^a(%2 : i32), ^a(%x : i32)
^a(%r: i32):
  return %r : i32
}
"""


def edit_at_random(seed):
    rng = random.Random(seed)
    ops, values, blocks = [], [], []

    def gather(op):
        ops.append(op)
        values.extend([*op.results, *op.operands])
        blocks.extend(block for region in op.regions for block in region)

    for _ in range(2):
        ir.Module.parse(PROGRAM).operation.walk(gather)
    op, value, block = (lambda pool=pool: rng.choice(pool) for pool in (ops, values, blocks))
    manager = PassManager.parse("any(canonicalize,cse)")

    def attempt(depth):
        def transact():
            with ir.Context.current.transaction() as transaction:
                attempt(depth + 1)
                attempt(depth + 1)
                if rng.random() < 0.7:
                    transaction.roll_back()

        edits = [
            lambda: op().erase(),
            lambda: op().detach_from_parent(),
            lambda: op().move_before(op()),
            lambda: op().clone(rng.choice([False, ir.InsertionPoint(op())])).walk(gather),
            lambda: gather(ir.Operation.create(op().name, [value().type], [value()], regions=1)),
            lambda: op().operands.__setitem__(0, value()),
            lambda: op().successors.__setitem__(0, block()),
            lambda: op().attributes.__setitem__(op().attributes[0].name, op().attributes[-1].attr),
            lambda: (attributes := op().attributes).__delitem__(attributes[0].name),
            lambda: value().replace_all_uses_with(value()),
            lambda: value().set_type(value().type),
            lambda: block().append(op()),
            lambda: block().append_to(block().region),
            lambda: block().erase_argument(0),
            lambda: blocks.append(block().create_before(i32())),
            lambda: ir.SymbolTable(op()).insert(op()),
            lambda: (str(op()), str(block()), str(value()), value().get_name()),
            lambda: op().get_asm(assume_verified=True, use_local_scope=True),
            lambda: [attempt(2) for _ in value().uses],
            lambda: rng.choice([ops, values, blocks]).pop(),
            *[lambda: manager.run(op().parent or op())] * 4,
        ]
        if depth < 2:
            edits += [transact] * 4 + [lambda: op().walk(lambda _: attempt(2))]
        try:
            rng.choice(edits)()
        except (ValueError, RuntimeError, LookupError, TypeError, ir.MLIRError):
            return

    for _ in range(40):
        attempt(0)
    for pool in (ops, values, blocks):
        pool.clear()


def test_random_edits_neither_panic_nor_leak(context):
    for seed in range(200):
        edit_at_random(seed)
        assert context.num_operations == 0, seed
