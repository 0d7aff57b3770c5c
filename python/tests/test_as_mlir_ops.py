"""Views and printing. This file also passes on MLIR's bindings, with `mlir` for `ixir`."""

import io

import pytest
from ixir import ir
from ixir.dialects import arith, builtin, cf, func, index, llvm, math, memref, scf


@pytest.fixture
def module():
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):
        yield module


@pytest.fixture
def i32():
    return ir.IntegerType.get_signless(32)


def lines(op):
    return [line.strip() for line in str(op).strip().splitlines()]


def test_builders_infer_types_and_convert_properties(module, i32):
    @func.func(i32, ir.F32Type.get())
    def f(a, x):
        flags = arith.IntegerOverflowFlags.nsw | arith.IntegerOverflowFlags.nuw
        total = arith.addi(a, arith.ConstantOp(i32, 7), overflow_flags=flags)
        is_less = arith.cmpi(arith.CmpIPredicate.slt, lhs=total, rhs=a)
        low, _ = arith.mului_extended(a, a)
        size = index.casts(ir.IndexType.get(), arith.select(is_less, low, a))
        return index.add(size, size), math.sqrt(x, fastmath=arith.FastMathFlags.fast)

    assert module.operation.verify()
    assert lines(f.func_op)[:-1] == [
        "func.func @f(%arg0: i32, %arg1: f32) -> (index, f32) {",
        "%c7_i32 = arith.constant 7 : i32",
        "%0 = arith.addi %arg0, %c7_i32 overflow<nsw, nuw> : i32",
        "%1 = arith.cmpi slt, %0, %arg0 : i32",
        "%low, %high = arith.mului_extended %arg0, %arg0 : i32",
        "%2 = arith.select %1, %low, %arg0 : i32",
        "%3 = index.casts %2 : i32 to index",
        "%4 = index.add %3, %3",
        "%5 = math.sqrt %arg1 fastmath<fast> : f32",
        "return %4, %5 : index, f32",
    ]


def test_loops_branches_and_calls(module, i32):
    external = func.FuncOp("next", ([i32], [i32]), visibility="private")

    @func.func(i32, ir.IntegerType.get_signless(1))
    def f(start, condition):
        for _, value, result in scf.for_(0, 10, 2, [start]):  # noqa: B007
            branch = scf.IfOp(condition, [i32], hasElse=True)
            with ir.InsertionPoint(branch.then_block):
                scf.YieldOp([func.CallOp(external, [value])])
            with ir.InsertionPoint(branch.else_block):
                scf.yield_(func.CallOp([i32], "next", [start]))
            scf.yield_(branch.results)
        return result

    assert module.operation.verify()
    assert external.is_external and not f.func_op.is_external
    loop = f.func_op.entry_block.operations[3]
    assert isinstance(loop, scf.ForOp)
    assert loop.step.owner.opview.literal_value == 2
    assert list(loop.initArgs) == [f.func_op.arguments[0]]
    assert "func.call @next(%arg3) : (i32) -> i32" in str(loop)


def test_llvm_ops(module, i32):
    one = llvm.mlir_constant(ir.IntegerAttr.get(i32, 1))
    assert str(llvm.icmp(llvm.ICmpPredicate.ult, one, one).owner) == (
        '%1 = llvm.icmp "ult" %0, %0 : i32'
    )


def test_groups_get_segment_sizes(module, i32):
    function = func.FuncOp("f", ([ir.IntegerType.get_signless(1), i32], []))
    entry = function.add_entry_block()
    left, right = entry.create_after(i32, i32), entry.create_after()
    condition, value = entry.arguments
    branch = cf.CondBranchOp(
        condition, [value, value], [], left, right, ip=ir.InsertionPoint(entry)
    )
    assert str(branch.attributes["operandSegmentSizes"]) == "array<i32: 1, 2, 0>"
    assert branch.condition == condition
    assert (list(branch.trueDestOperands), list(branch.falseDestOperands)) == ([value, value], [])


def test_properties_can_be_read_set_and_removed(module, i32):
    op = memref.GlobalOp("g", ir.MemRefType.get([4], i32), constant=True, alignment=16)
    assert (op.sym_name.value, op.alignment.value, op.sym_visibility) == ("g", 16, None)
    assert op.constant
    op.constant, op.alignment, op.sym_visibility = False, None, ir.StringAttr.get("private")
    assert str(op) == 'memref.global "private" @g : memref<4xi32>'
    with pytest.raises(ValueError):
        op.sym_name = None


def test_a_view_equals_its_operation(module):
    inner = builtin.ModuleOp()
    assert inner == inner.operation == module.body.operations[0]
    assert hash(inner) == hash(inner.operation)
    assert isinstance(inner.operation.opview, builtin.ModuleOp)
    assert type(ir.Operation.create("x.y")) is ir.OpView
    assert inner.body.owner == inner


def test_result_types_are_inferred_on_request(module, i32):
    value = arith.constant(i32, 1)
    assert ir.Operation.create("arith.addi", None, [value] * 2, infer_type=True).result.type == i32
    assert arith.SubIOp.build_generic(operands=[value, value]).result.type == i32
    interface = ir.InferTypeOpInterface(arith.MulUIExtendedOp)
    assert interface.inferReturnTypes([value, value]) == [i32, i32]
    with pytest.raises(TypeError):
        interface.opview  # noqa: B018
    with pytest.raises(ValueError):
        ir.InferTypeOpInterface(module.operation)


def test_one_op_can_be_parsed():
    op = ir.Operation.parse("func.func private @f()", source_name="a.mlir")
    assert isinstance(op, func.FuncOp) and str(op.location) == 'loc("a.mlir":1:1)'
    assert func.FuncOp.parse("func.func private @g()").name.value == "g"
    with pytest.raises(ir.MLIRError):
        func.FuncOp.parse("module {}")
    with pytest.raises(ir.MLIRError):
        ir.Operation.parse("module {} module {}")


def test_printing_options(capsys):
    module = ir.Module.parse("%0 = arith.constant dense<[1, 2, 3]> : tensor<3xi8>")
    op, text, binary = module.operation, io.StringIO(), io.BytesIO()
    assert "dense_resource<__elided__>" in op.get_asm(large_elements_limit=2)
    assert "[1, 2, 3]" in op.get_asm(large_elements_limit=3)
    assert op.get_asm(skip_regions=True).strip() == "module {...}"
    op.print(file=text, print_generic_op_form=True)
    assert text.getvalue().startswith('"builtin.module"() ({')
    op.print(ir.AsmState(op), binary, True)
    assert binary.getvalue().decode().startswith(str(module).strip())
    binary = io.BytesIO()
    op.print(None, None, False, False, True, False, False, False, binary, True, True)
    assert binary.getvalue() == op.get_asm(True, print_generic_op_form=True, skip_regions=True)
    op.print()
    assert capsys.readouterr().out == str(module)


def test_values_are_named_through_a_state():
    module = ir.Module.parse('%0 = "x.a"() : () -> i1  %1 = "x.b"() : () -> i1')
    state = ir.AsmState(module.operation)
    assert [op.result.get_name(state) for op in module.body] == ["%0", "%1"]


def test_bytecode_of_a_version_that_does_not_exist_is_refused():
    with pytest.raises(ValueError):
        ir.Module.create().operation.write_bytecode(io.BytesIO(), desired_version=99)
