"""Types, attributes and locations, where ixir goes beyond MLIR 19's bindings."""

import ctypes
import gc
import subprocess
import sys
import threading

import numpy as np
import pytest
from ixir import ir
from samples import i32

Dense = ir.DenseElementsAttr
parse = ir.Attribute.parse
GRID = np.arange(12).reshape(3, 4)


@pytest.mark.parametrize(
    "given",
    [
        GRID.T,
        GRID[::-1, ::2].astype(np.float16)[:, ::-1],
        np.broadcast_to(np.int8(3), (2, 2)),
        GRID.astype(">i4"),
        (GRID + 1j).astype(">c8"),
        GRID + 1j,
        GRID % 2 == 0,
        np.arange(1001) % 3 == 0,
        np.ones(100, bool),
        np.array([True, False]),
        np.float32(1.5),
        (ctypes.c_int16 * 2)(1, -2),
    ],
)
def test_any_buffer_comes_back_equal(given):
    dense, given = Dense.get(given), np.asarray(given)
    back = np.asarray(dense)
    assert back.dtype == given.dtype.newbyteorder("=") and np.array_equal(back, given)
    assert list(dense) == given.ravel().tolist()


def test_an_array_without_a_buffer_format_needs_a_type():
    days = np.array([1, 2], "datetime64[D]")
    assert Dense.get(days, type=ir.IndexType.get()) == parse("dense<[1, 2]> : tensor<2xindex>")
    with pytest.raises(ValueError, match="type="):
        Dense.get(days)


def test_the_addresses_in_an_array_of_objects_are_not_taken_for_numbers():
    objects, i64 = np.array([1, 2], object), ir.IntegerType.get_signless(64)
    with pytest.raises(TypeError, match="Python objects"):
        Dense.get(objects, type=i64)
    with pytest.raises(TypeError, match="Python objects"):
        ir.DenseResourceElementsAttr.get_from_buffer(objects, "w", ir.Type.parse("tensor<2xi64>"))
    assert list(ir.DenseI64ArrayAttr.get(objects)) == [1, 2]


def test_a_view_outlives_the_rollback_of_the_op_that_it_was_read_from(context):
    weights = np.arange(1 << 18, dtype=np.int32)
    text = f"""
        "t.a"() {{w = dense_resource<w> : tensor<{weights.size}xi32>}} : () -> ()
        {{-# dialect_resources: {{builtin: {{w: "0x04000000{weights.tobytes().hex()}"}}}} #-}}"""
    with context.transaction() as transaction:
        view = np.asarray(ir.Operation.parse(text).attributes["w"])[1:]
        transaction.roll_back()
    gc.collect()
    assert np.array_equal(view, weights[1:])


def test_elements_that_numpy_lacks_are_read_as_bytes():
    dense = parse("dense<[1.0, 2.0]> : tensor<2xbf16>")
    assert dense.raw_data == b"\x80\x3f\x00\x40" and dense[1] == 2.0
    with pytest.raises(TypeError, match="raw_data"):
        np.array(dense)
    assert parse(f"dense<{-(2**70)}> : tensor<2xi128>")[1] == -(2**70)
    assert list(parse('dense<["a", "b"]> : tensor<2x!t.s>')) == [b"a", b"b"]


@pytest.mark.parametrize(
    "make",
    [
        Dense.get,
        lambda given: ir.DenseResourceElementsAttr.get_from_buffer(
            given, "w", ir.RankedTensorType.get(given.shape, i32())
        ),
    ],
)
def test_a_view_is_no_copy_and_keeps_its_data(make):
    given = np.arange(1 << 20, dtype=np.int32)
    with ir.Context():
        attribute = make(given)
    view = np.asarray(attribute)
    assert np.shares_memory(view, np.asarray(attribute)) and not np.shares_memory(view, given)
    del attribute
    gc.collect()
    assert np.array_equal(view, given)
    with pytest.raises(ValueError):
        view.flags.writeable = True


def test_a_resource_without_fitting_data_has_no_view():
    kind = ir.RankedTensorType.get([9], i32())
    short = ir.DenseResourceElementsAttr.get_from_buffer(b"abcde", "w", kind)
    assert short.raw_data == b"abcde"
    for attribute in (short, parse("dense_resource<missing> : tensor<2xi32>")):
        with pytest.raises(ValueError, match="data"):
            np.asarray(attribute)


def test_a_dense_array_checks_the_range_of_unsigned_numbers():
    with pytest.raises(OverflowError):
        ir.DenseI8ArrayAttr.get(np.uint8([200]))


def test_parts_of_locations():
    span = ir.Location.file("f", 1, 2, 3, 4)
    assert span == ir.Location.file("f", start_line=1, start_col=2, end_line=3, end_col=4)
    assert str(span) == 'loc("f":1:2 to 3:4)' and span.is_a_file() and span.filename == "f"
    assert (span.start_line, span.start_col, span.end_line, span.end_col) == (1, 2, 3, 4)
    name = ir.Location.name("n", span)
    assert name.is_a_name() and (name.name_str, name.child_loc) == ("n", span)
    call = ir.Location.callsite(name, [span])
    assert call.is_a_callsite() and (call.callee, call.caller) == (name, span)
    fused = ir.Location.fused([call, name], parse("1"))
    assert fused.is_a_fused() and (fused.locations, fused.metadata) == ([call, name], parse("1"))
    for part in ("filename", "name_str", "callee", "locations"):
        with pytest.raises(ValueError):
            getattr(ir.Location.unknown(), part)


def test_shifting_inputs():
    d, s = ir.AffineDimExpr.get, ir.AffineSymbolExpr.get
    assert (d(0) + d(1) + s(1)).shift_dims(2, 3, offset=1) == d(0) + d(4) + s(1)
    assert (d(0) + s(0)).shift_symbols(1, 2) == d(0) + s(2)


def resource():
    return ir.DenseResourceElementsAttr.get_from_buffer(b"a", "w", ir.Type.parse("tensor<i8>"))


def foreign_dim():
    return ir.AffineDimExpr.get(0, ir.Context())


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda d0: d0 * d0, "not affine"),
        (lambda d0: d0 + foreign_dim(), "another context"),
        (lambda d0: ir.AffineMap.get(1, 0, [foreign_dim()]), "another context"),
        (lambda d0: ir.AffineMap.get(0, 0, [d0]), "not declared"),
        (lambda d0: ir.AffineMap.get_identity(2**32 - 1), "number of dimensions"),
        (lambda d0: ir.AffineMap.get_minor_identity(1, 2), "more results"),
        (lambda d0: d0.shift_dims(1, 2**32 - 1), "too large"),
        (lambda d0: ir.StridedLayoutAttr.get_fully_dynamic(2**40), "number of dimensions"),
        (lambda d0: ir.OpaqueType.get("t", "a> //"), "balance"),
        (lambda d0: ir.OpaqueAttr.get("arith", b"a", i32()), "registered"),
        (lambda d0: ir.Location.from_attr(parse("1")), "another kind"),
    ],
)
def test_what_would_crash_mlir_is_a_value_error(call, reason):
    with pytest.raises(ValueError, match=reason):
        call(ir.AffineDimExpr.get(0))


@pytest.mark.parametrize(
    ("start", "nest"),
    [
        (lambda: ir.AffineDimExpr.get(0), lambda inner: inner % ir.AffineSymbolExpr.get(0)),
        (i32, lambda inner: ir.TupleType.get_tuple([inner])),
        (i32, lambda inner: ir.TupleType.get_tuple([inner] * 1000)),
        (i32, lambda inner: ir.FunctionType.get([inner], [])),
        (i32, lambda inner: ir.MemRefType.get([], inner)),
        (ir.UnitAttr.get, lambda inner: ir.ArrayAttr.get([inner])),
        (resource, lambda inner: ir.ArrayAttr.get([inner])),
        (ir.UnitAttr.get, lambda inner: ir.DictAttr.get({"a": inner})),
        (ir.Location.unknown, lambda inner: ir.Location.name("n", inner)),
        (ir.Location.unknown, lambda inner: ir.Location.callsite(ir.Location.unknown(), [inner])),
        (ir.Location.unknown, lambda inner: ir.Location.fused([], inner.attr)),
    ],
)
def test_nesting_ends_in_an_exception_even_on_a_small_stack(context, start, nest):
    def deepest(value):
        with pytest.raises((ValueError, ir.MLIRError), match="limit"):
            while True:
                value = nest(value)
        return value

    def work():
        with context:
            innermost = start()
            first, second = deepest(innermost), deepest(innermost)
            results.append(first == second and hash(first) == hash(second) and len(repr(first)))

    results = []
    previous = threading.stack_size(128 << 10)
    thread = threading.Thread(target=work)
    thread.start()
    threading.stack_size(previous)
    thread.join()
    assert results[0] > 1000


CASTERS = """
import sys
from ixir import ir

@ir.register_type_caster(ir.IntegerType.static_typeid)
class Int(ir.Type): ...

@ir.register_value_caster(ir.IntegerType.static_typeid)
class Scalar(ir.Value): ...

with ir.Context():
    module = ir.Module.parse("%0 = arith.constant 1 : i8  %1 = arith.constant 1.0 : f32")
    whole, real = (op.results[0] for op in module.body.operations)
    assert (type(whole), type(whole.type), type(real)) == (Scalar, Int, ir.OpResult)
    assert type(ir.Value(whole).maybe_downcast()) is Scalar
    assert ir.IntegerType(whole.type).width == 8 and ir.OpResult(whole).result_number == 0
    ir.register_type_caster(ir.IntegerType.static_typeid, replace=True)(ir.Type.maybe_downcast)
    try:
        ir.Type.parse("i8")
    except RecursionError:
        print(ir.DenseElementsAttr.get(b"a").raw_data, "numpy" in sys.modules)
"""


def test_casters_apply_to_the_process_and_numpy_is_not_imported():
    run = subprocess.run([sys.executable, "-c", CASTERS], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("b'a' False\n", "")
