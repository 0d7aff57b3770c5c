"""What `ixir.dialects` adds to MLIR's, its misuse, and its generated files."""

import ast
import contextlib
import importlib
import inspect
import io
import json
import random
import runpy
import shutil
import subprocess
import sys
from array import array
from functools import partial
from pathlib import Path

import pytest
from ixir import dialects, ir
from ixir.dialects import arith, cf, func, memref
from ixir.dialects._signatures import BUILT_IN, built_in_names, signature
from ixir.ir._ops import _describe_ops

ROOT = Path(__file__).parents[2]
GENERATOR = runpy.run_path(str(ROOT / "python" / "generate_dialects.py"))
INCLUDE = Path("/usr/lib/llvm-22/include")
needs_mlir = pytest.mark.skipif(
    not (INCLUDE / "mlir").exists() or not shutil.which("mlir-tblgen-22"),
    reason="needs MLIR 22's definitions and tools",
)


@pytest.fixture
def one():
    return arith.constant(ir.IntegerType.get_signless(32), 1)


@pytest.mark.parametrize("dialect", BUILT_IN)
def test_the_stubs_are_current(dialect):
    written = GENERATOR["stub_path"](dialect).read_text()
    assert written == GENERATOR["stub_text"](dialect), "run python/generate_dialects.py"


@needs_mlir
@pytest.mark.parametrize("dialect", BUILT_IN)
def test_the_functions_have_the_signatures_of_mlir(dialect):
    source = "".join(f'include "mlir/{td}"\n' for td in GENERATOR["DEFINITIONS"][dialect].split())
    command = ["mlir-tblgen-22", "-gen-python-op-bindings", f"-bind-dialect={dialect}"]
    code = subprocess.check_output([*command, f"-I{INCLUDE}"], input=source, text=True)
    module = vars(importlib.import_module(f"ixir.dialects.{GENERATOR['stub_path'](dialect).stem}"))
    theirs = [node for node in ast.parse(code).body if isinstance(node, ast.FunctionDef)]
    shared = [function for function in theirs if function.name in module]
    assert shared
    for function in shared:
        ours = inspect.signature(module[function.name]).parameters.values()
        positional = [own.name for own in ours if own.kind != own.KEYWORD_ONLY]
        # MLIR makes a property that is not an attribute positional, even if it has a default.
        defaults = {"overflow_flags", "no_wrap_flags"} if dialect == "llvm" else set()
        expected = [own.arg for own in function.args.args if own.arg not in defaults]
        assert positional == expected, function.name
        assert {own.name for own in ours} >= {own.arg for own in function.args.kwonlyargs}


def test_without_the_dialect_modules_a_function_keeps_its_op_name():
    script = """if True:
        from ixir.ir import Context, Module, Operation
        (op,) = Module.parse("func.func private @f()", Context()).body.operations
        assert isinstance(op, Operation) and op.name == "func.func"
    """
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    "build",
    [
        lambda one: arith.addi(one),
        lambda one: arith.addi(one, one, one),
        lambda one: arith.addi(one, one, lhs=one),
        lambda one: arith.addi(one, one, overflowFlags=0),
        lambda one: arith.AddIOp(one, None),
        lambda one: arith.AddIOp(one, one, loc=1),
        lambda one: arith.constant(one.type, "1"),
        lambda one: func.return_(["one"]),
        lambda one: cf.br([], one),
        lambda one: ir.OpView(one),
    ],
)
def test_wrong_arguments_make_no_op(context, one, build):
    with pytest.raises(TypeError):
        build(one)
    assert context.num_operations == 1


@pytest.mark.parametrize("dialect", BUILT_IN)
def test_random_arguments_give_an_op_or_an_ordinary_exception(one, dialect):
    """A panic is not an `Exception`, so it fails the test."""
    rng, module = random.Random(dialect), ir.Module.create()
    attribute, block = one.owner.value, func.FuncOp("f", ([], [])).add_entry_block()
    by_role = {
        "results": [one.type, [], [one.type] * 2, ir.Type.parse("memref<?xf32>")],
        "attribute": [attribute, 1, "a", [1], ir.UnitAttr.get(), one.type],
        "successors": [block, [block] * 2, []],
        "regions": [0, 2, -5],
    }
    members, names = importlib.import_module(f"ixir.dialects.{dialect}"), built_in_names(dialect)
    built = 0
    for op in [signature(description, names) for description in _describe_ops(dialect, [])] * 4:
        arguments = {
            own.name: rng.choice(by_role.get(own.role, [one, one, one, [one] * 2, None]))
            for own in op.parameters
            if own.is_positional
        }
        view_class = getattr(members, op.class_name)
        try:
            view = ir.OpView.__new__(view_class, **arguments, ip=ir.InsertionPoint(module.body))
        except (TypeError, ValueError, AttributeError, ir.MLIRError):
            continue
        built += 1
        reads = [partial(getattr, view, part.name) for part in op.parts]
        writes = [view.to_dot, module.to_llvm_ir, partial(view.write_bytecode, io.BytesIO())]
        for use in [*reads, *writes, view.verify, partial(view.get_asm, assume_verified=True)]:
            with contextlib.suppress(Exception):
                use()
        assert view.operation.name == op.op_name
        view.erase()
    assert built


@pytest.mark.parametrize(("code", "element"), [("f", "f32"), ("h", "i16"), ("q", "index")])
def test_a_constant_takes_an_array_of_its_elements(code, element):
    constant = arith.ConstantOp(ir.Type.parse(f"tensor<2x{element}>"), array(code, [1, 2]))
    assert list(constant.value) == [1, 2]


@pytest.mark.parametrize(
    ("code", "shape"), [("d", "4xf32"), ("i", "2xf32"), ("f", "2xi32"), ("q", "4xi32")]
)
def test_a_constant_does_not_reinterpret_an_array(code, shape):
    with pytest.raises(ValueError, match="cannot hold"):
        arith.constant(ir.Type.parse(f"tensor<{shape}>"), array(code, [1, 2]))


def test_types_that_cannot_be_inferred_can_be_given(one):
    with pytest.raises(ValueError, match="'memref.load' cannot be inferred"):
        memref.load(one, [])
    assert memref.load(one, [], results=[one.type]).type == one.type


def test_a_builder_needs_its_dialect():
    location = ir.Location.unknown(ir.Context(dialects=["arith"]))
    with pytest.raises(ValueError, match="lacks the op 'func.return'"):
        func.return_([], loc=location)


def test_the_parts_of_a_malformed_or_erased_op_raise(one):
    for name, part in [("arith.addi", "rhs"), ("cf.cond_br", "trueDestOperands")]:
        with pytest.raises(ValueError, match="declared shape"):
            getattr(ir.Operation.create(name, operands=[one]), part)
    op = arith.AddIOp(one, one)
    op.erase()
    with pytest.raises(RuntimeError, match="erased"):
        op.lhs  # noqa: B018


def test_a_class_can_be_registered_for_any_op(one):
    @dialects.register_operation
    class TagOp(ir.OpView):
        OPERATION_NAME = "views.tag"

    op = TagOp.build_generic(results=[], operands=[one, None, [one]])
    assert type(op) is TagOp and list(op.operands) == [one, one]
    assert [type(user) for user in one.users] == [TagOp, TagOp]


def test_shapes_are_inferred():
    value = ir.Operation.create("x.y", [ir.Type.parse("tensor<2x3xf32>")]).result
    interface = ir.InferShapedTypeOpInterface(arith.NegFOp)
    (components,) = interface.inferReturnTypeComponents([value])
    assert (components.shape, components.element_type) == ([2, 3], ir.F32Type.get())


def test_a_loaded_dialect_gets_classes_and_functions():
    t = dialects.load("t", ROOT / "tests" / "tablegen" / "ops.json")
    with ir.Context(load=[t]), ir.Location.unknown():
        one = arith.constant(ir.IntegerType.get_signless(32), 1)
        true = arith.constant(ir.IntegerType.get_signless(1), 1)
        op = t.SegmentsOp([one, one], mask=true, n=5)
        assert (op.all, op.mask, op.n.value) == ([one, one], true, 5)
        assert t.segments([]).mask is None
        module = ir.Module.parse("t.segments []")
        assert type(module.body.operations[0]) is t.SegmentsOp
    assert not ir.Context().is_registered_operation("t.segments")


@pytest.mark.parametrize(
    ("names", "keywords", "members"),
    [
        ("type type_ n", "type_ type__ n", "type_ type__ n"),
        ("fooBar foo_bar n", "foo_bar foo_bar_ n", "fooBar foo_bar n"),
        ("In Loc IP", "in_ loc_ ip_", "In Loc IP"),
    ],
)
def test_names_that_clash_in_python_get_underscores(names, keywords, members):
    records = json.loads((ROOT / "tests" / "tablegen" / "ops.json").read_bytes())
    records["T_SegmentsOp"]["assemblyFormat"] = None
    arguments = records["T_SegmentsOp"]["arguments"]["args"]
    for argument, name in zip(arguments, names.split(), strict=True):
        argument[1] = name
    t = dialects.load("t", json.dumps(records).encode())
    with ir.Context(load=[t]), ir.Location.unknown():
        one = arith.constant(ir.IntegerType.get_signless(32), 1)
        true = arith.constant(ir.IntegerType.get_signless(1), 1)
        op = t.segments(**dict(zip(keywords.split(), ([one], true, 5), strict=True)))
        group, mask, number = (getattr(op, member) for member in members.split())
        assert (group, mask, number.value) == ([one], true, 5)


@needs_mlir
def test_a_loaded_dialect_gets_enums_and_inferred_types():
    file = INCLUDE / "mlir/Dialect/Vector/IR/VectorOps.td"
    records = subprocess.check_output(["llvm-tblgen-22", "--dump-json", f"-I{INCLUDE}", file])
    vector = dialects.load("vector", records)
    with ir.Context(load=[vector]), ir.Location.unknown():
        one = arith.constant(ir.F32Type.get(), 1.0)
        ones = vector.broadcast(ir.VectorType.get([4], one.type), one)
        total = vector.reduction(one.type, vector.CombiningKind.ADD, vector.fma(ones, ones, ones))
        assert str(total.owner.kind) == "#vector.kind<add>"
        assert total.owner.vector.type == ones.type


@pytest.mark.parametrize(
    ("dialect", "file"),
    [("t", b"{"), ("t", b"{}"), ("arith", b"{}"), ("other", ROOT / "tests/tablegen/ops.json")],
)
def test_loading_what_is_not_there_is_an_error(dialect, file):
    with pytest.raises(ValueError):
        dialects.load(dialect, file)


def test_the_example_in_the_manual_prints_what_it_says(capsys):
    page = (ROOT / "docs" / "python-dialects.md").read_text(encoding="utf-8")
    code = page.split("```python")[1].split("```")[0]
    exec(code, {})
    assert capsys.readouterr().out.strip() == code.rsplit("# ", 1)[1].strip()
