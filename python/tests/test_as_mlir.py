"""Ops, blocks and values. This file also passes on MLIR's bindings, with `mlir` for `ixir`."""

import pytest
from ixir.ir import (
    Block,
    BlockArgument,
    Context,
    DiagnosticSeverity,
    FunctionType,
    IndexType,
    InsertionPoint,
    IntegerAttr,
    Location,
    MLIRError,
    Module,
    Operation,
    OpResult,
    StringAttr,
    SymbolTable,
    TypeAttr,
    UnitAttr,
    Value,
    WalkOrder,
    WalkResult,
)
from ixir.passmanager import PassManager
from samples import FUNCTION, TREE, fan, function, i32, names, source, uses, walked


def test_with_blocks_nest(context):
    module = Module.create()
    with Location.file("a.py", 1, 2) as location, InsertionPoint(module.body) as point:
        assert (Context.current, Location.current) == (context, location)
        assert InsertionPoint.current is point
        assert source().location == location
        with Context() as inner:
            assert Context.current is inner
            with pytest.raises(RuntimeError):
                Operation.create("t.a")
    assert Location.current == Location.unknown()
    with pytest.raises(ValueError):
        _ = InsertionPoint.current
    assert names(module.body) == ["t.source"]


def test_locations_print():
    file, name = Location.file("a", 1, 2), Location.name("n")
    assert str(Location.name("n", file)) == 'loc("n"("a":1:2))'
    assert str(Location.fused([file, name])) == 'loc(fused["a":1:2, "n"])'
    assert (
        str(Location.callsite(name, [file, name]))
        == 'loc(callsite("n" at callsite("a":1:2 at "n")))'
    )


def test_unregistered_dialects_need_allowing(context):
    op = source()
    assert op.verify()
    context.allow_unregistered_dialects = False
    for refused in (lambda: Module.parse(TREE), op.verify):
        with pytest.raises(MLIRError, match="registered"):
            refused()


def test_a_function_is_built_from_parts():
    module = Module.create()
    signature = TypeAttr.get(FunctionType.get([i32(), i32()], [i32()]))
    attributes = {"sym_name": StringAttr.get("f"), "function_type": signature}
    func = Operation.create(
        "func.func", attributes=attributes, regions=1, ip=InsertionPoint(module.body)
    )
    block = func.regions[0].blocks.append(i32(), i32())
    with InsertionPoint(block):
        sums = [Operation.create("arith.addi", [i32()], list(block.arguments)) for _ in range(2)]
        product = Operation.create("arith.muli", [i32()], [op.result for op in sums])
        Operation.create("func.return", operands=[product.result])
    assert module.operation.verify()
    assert str(module) == FUNCTION


def test_printing_options():
    module, func, (add, *_) = function()
    assert str(add) == "%0 = arith.addi %arg0, %arg1 : i32"
    assert add.get_asm(binary=True) == str(add).encode()
    assert add.get_asm(print_generic_op_form=True).startswith('%0 = "arith.addi"(%arg0, %arg1) <{')
    assert add.get_asm(enable_debug_info=True, use_local_scope=True).endswith('loc("-":3:10)')
    assert str(source()) == '%0 = "t.source"() : () -> i32\n'
    assert str(Operation.create("arith.addi")).startswith('"arith.addi"()')


@pytest.mark.parametrize(
    ("text", "place"),
    [("\n  nonsense", '"-":2:3'), ('"func.return"() : () -> ()', '"-":1:1')],
)
def test_parsing_raises_with_diagnostics(text, place):
    with pytest.raises(MLIRError, match="Unable to parse module assembly") as caught:
        Module.parse(text)
    (diagnostic,) = caught.value.error_diagnostics
    assert diagnostic.severity == DiagnosticSeverity.ERROR
    assert str(diagnostic.location) == f"loc({place})"
    assert diagnostic.message in str(caught.value)


def test_verifying_raises_with_notes():
    module, _, (add, _, mul, _) = function()
    add.move_after(mul)
    with pytest.raises(MLIRError, match="Verification failed") as caught:
        module.operation.verify()
    (diagnostic,) = caught.value.error_diagnostics
    assert diagnostic.location == mul.location
    assert add.location in [note.location for note in diagnostic.notes]


def test_navigation():
    module, func, (add, *_) = function()
    block = func.entry_block
    assert add.parent == func == block.owner == func.regions[0].owner
    assert func.parent == module.operation and module.operation.parent is None
    assert block.region == func.regions[0] and list(block.region) == [block]
    assert add.operation == add and add.context is module.context


def test_containers():
    module, func, ops = function()
    block, operands = func.entry_block, ops[0].operands
    assert (len(block.operations), len(operands), len(func.regions), len(func.results)) == (
        4,
        2,
        1,
        0,
    )
    assert operands[-1] == block.arguments[1]
    assert list(operands[::-1]) == [operands[1], operands[0]]
    assert list(block.arguments[1:]) == [operands[1]]
    assert list(operands + operands) == list(operands) * 2
    assert block.arguments.types == [i32(), i32()] and ops[0].results.types == [i32()]
    for container in (operands, block.operations, func.regions, block.region.blocks):
        with pytest.raises(IndexError):
            container[len(container)]
    with pytest.raises(ValueError):
        _ = func.operation.result


def test_operands_and_successors_are_assignable():
    module, func, (add, *_) = function()
    add.operands[-1] = add.operands[0]
    assert str(add) == "%0 = arith.addi %arg0, %arg0 : i32"
    middle = func.entry_block.create_after()
    last = middle.create_after(i32())
    branch = Operation.create("cf.br", successors=[middle], ip=InsertionPoint(middle))
    branch.successors[0] = last
    assert list(branch.successors) == [last]


def test_blocks_and_arguments():
    op = Operation.create("t.a", regions=2)
    second = Block.create_at_start(op.regions[0], [i32()])
    first = second.create_before()
    assert list(op.regions[0].blocks) == [first, second]
    assert second.add_argument(IndexType.get(), Location.unknown()) is not None
    second.erase_argument(0)
    assert second.arguments.types == [IndexType.get()]
    first.append_to(op.regions[1])
    assert first.region == op.regions[1]


def test_attributes_include_properties():
    module, func, _ = function()
    attributes = func.attributes
    attributes["sym_name"] = StringAttr.get("g")
    attributes["t.n"] = IntegerAttr.get(i32(), 3)
    assert [attributes[i].name for i in range(len(attributes))] == [
        "function_type",
        "sym_name",
        "t.n",
    ]
    assert 'sym_name = "g"}> (' in func.get_asm(print_generic_op_form=True)
    assert attributes["t.n"].value == 3
    del attributes["t.n"]
    assert "t.n" not in attributes
    with pytest.raises(KeyError):
        attributes["t.n"]


def test_insertion_points():
    module, func, ops = function()
    block = func.entry_block
    Operation.create("t.first", ip=InsertionPoint.at_block_begin(block))
    Operation.create("t.last", ip=InsertionPoint.at_block_terminator(block))
    point = InsertionPoint(ops[1])
    point.insert(Operation.create("t.between"))
    assert (point.block, point.ref_operation) == (block, ops[1])
    assert names(block)[::2] == ["t.first", "t.between", "arith.muli", "func.return"]
    assert names(block)[-2] == "t.last"
    with pytest.raises(IndexError):
        Operation.create("t.late", ip=InsertionPoint(block))
    with point:
        Operation.create("t.detached", ip=False)
    assert len(block.operations) == 7


def test_moving_cloning_detaching_and_erasing():
    module = Module.parse(TREE)
    a, d = module.body
    b, c = a.regions[0].blocks[0]
    d.move_before(c)
    b.move_after(a)
    assert walked(module) == "d c a b module"
    a.clone(InsertionPoint(b))
    module.body.append(c.detach_from_parent())
    assert walked(module) == "d a d c a b c module"
    b.erase()
    assert walked(module) == "d a d c a c module"
    with pytest.raises(RuntimeError):
        _ = b.operation.name


def test_walk_orders_and_results():
    def answer(name, result):
        return lambda op: result if op.name == name else WalkResult.ADVANCE

    module = Module.parse(TREE)
    assert walked(module) == "b c a d module"
    assert walked(module, order=WalkOrder.PRE_ORDER) == "module a b c d"
    assert walked(module, answer("t.a", WalkResult.SKIP), WalkOrder.PRE_ORDER) == "module a d"
    assert walked(module, answer("t.c", WalkResult.INTERRUPT)) == "b c"


def test_values():
    module, func, (add, *_) = function()
    result, argument = OpResult(add.result), BlockArgument(add.operands[1])
    assert (result.owner, result.result_number, result.get_name()) == (add, 0, "%0")
    assert (argument.owner, argument.arg_number, argument.get_name()) == (
        func.entry_block,
        1,
        "%arg1",
    )
    assert OpResult.isinstance(result) and not OpResult.isinstance(argument)
    assert Value(result) == result
    with pytest.raises(ValueError):
        OpResult(argument)
    result.set_type(IndexType.get())
    assert result.type == IndexType.get()


def test_equal_objects_hash_alike():
    module, func, (add, other, mul, _) = function()
    assert len({add.result, mul.operands[0], other.result}) == 2
    assert len({add, add.result.owner, other}) == 2
    assert len({func.entry_block, add.operands[0].owner}) == 1
    assert len({i32(), add.result.type, UnitAttr.get(), UnitAttr.get()}) == 2


def test_uses_come_newest_first():
    module, value, other, (a, b, c) = fan()
    Operation.create("t.d", operands=[value], ip=InsertionPoint(module.body))
    assert uses(value) == [("t.d", 0), ("t.c", 0), ("t.b", 1), ("t.b", 0), ("t.a", 0)]
    assert [use.owner in [a, c] for use in value.uses] == [False, True, False, False, True]
    before = uses(value)
    value.replace_all_uses_with(other)
    assert (uses(value), uses(other)) == ([], before[::-1])


def test_symbol_tables():
    module = Module.parse("func.func private @f()\nfunc.func @g() { call @f() : () -> ()\nreturn }")
    table, (f, g) = SymbolTable(module.operation), module.body
    assert table["f"] == f and "h" not in table
    with pytest.raises(KeyError):
        table["h"]
    twin = Operation.create("t.symbol", attributes={"sym_name": StringAttr.get("f")})
    assert table.insert(twin).value == "f_0"
    assert len(module.body.operations) == 3
    del table["f_0"]
    SymbolTable.set_symbol_name(f, "h")
    SymbolTable.replace_all_symbol_uses("f", "h", module.operation)
    SymbolTable.set_visibility(f, "nested")
    assert (SymbolTable.get_symbol_name(f).value, SymbolTable.get_visibility(f).value) == (
        "h",
        "nested",
    )
    assert "call @h()" in str(g) and module.operation.verify()
    table.erase(g)
    assert len(module.body.operations) == 1


def test_passes():
    module = Module.parse(FUNCTION)
    manager = PassManager.parse("builtin.module(func.func(cse))")
    manager.add("symbol-dce")
    assert str(manager) == "builtin.module(func.func(cse),symbol-dce)"
    manager.run(module.operation)
    assert "arith.muli %0, %0" in str(module)
    with pytest.raises(ValueError, match="no-such-pass"):
        PassManager.parse("builtin.module(no-such-pass)")
    with pytest.raises(MLIRError):
        PassManager.parse("func.func(cse)").run(module.operation)
