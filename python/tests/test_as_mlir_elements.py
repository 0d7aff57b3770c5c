"""Dense elements and arrays. This file also passes on MLIR's bindings."""

import array

import numpy as np
import pytest
from ixir import ir
from samples import i32

Dense = ir.DenseElementsAttr
parse = ir.Attribute.parse


@pytest.mark.parametrize(
    ("dtype", "signless", "element"),
    [(f"int{n}", False, f"si{n}") for n in (8, 16, 32, 64)]
    + [(f"uint{n}", False, f"ui{n}") for n in (8, 16, 32, 64)]
    + [(f"int{n}", True, f"i{n}") for n in (8, 16, 32, 64)]
    + [(f"float{n}", True, f"f{n}") for n in (16, 32, 64)],
)
@pytest.mark.parametrize("shape", [(), (0, 2), (2, 3)])
def test_numpy_round_trip(dtype, signless, element, shape):
    given = (np.arange(np.prod(shape)) - 2).astype(np.int64).astype(dtype).reshape(shape)
    dense = Dense.get(given, signless=signless)
    assert dense.type == ir.RankedTensorType.get(shape, ir.Type.parse(element))
    assert len(dense) == given.size
    for back in (np.array(dense), np.asarray(dense)):
        assert back.dtype == given.dtype and np.array_equal(back, given)
    assert np.array(dense).flags.writeable
    assert not (given.size and np.asarray(dense).flags.writeable)


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (lambda: Dense.get(b"ab"), "dense<[97, 98]> : tensor<2xi8>"),
        (lambda: Dense.get(array.array("f", [1, 2])), "dense<[1.0, 2.0]> : tensor<2xf32>"),
        (lambda: Dense.get(np.int32([7]), shape=[2, 2]), "dense<7> : tensor<2x2xi32>"),
        (
            lambda: Dense.get(np.int16([0x3F80]), type=ir.BF16Type.get()),
            "dense<1.> : tensor<1xbf16>",
        ),
        (
            lambda: Dense.get(np.int32([1, 2]), type=ir.VectorType.get([2], i32())),
            "dense<[1, 2]> : vector<2xi32>",
        ),
        (
            lambda: Dense.get(bytes([0b101]), type=ir.IntegerType.get_signless(1), shape=[3]),
            "dense<[true, false, true]> : tensor<3xi1>",
        ),
        (lambda: Dense.get([parse("1"), parse("2")]), "dense<[1, 2]> : tensor<2xi64>"),
        (
            lambda: Dense.get([parse("1")], ir.Type.parse("vector<1xi64>")),
            "dense<1> : vector<1xi64>",
        ),
        (lambda: ir.DenseBoolArrayAttr.get([True, False]), "array<i1: true, false>"),
        (lambda: ir.DenseI8ArrayAttr.get([-1]) + [2], "array<i8: -1, 2>"),
        (lambda: ir.DenseI16ArrayAttr.get([]), "array<i16>"),
        (lambda: ir.DenseI32ArrayAttr.get(np.int64([1, 2])), "array<i32: 1, 2>"),
        (lambda: ir.DenseI64ArrayAttr.get(np.int64([1, 2])), "array<i64: 1, 2>"),
        (lambda: ir.DenseF32ArrayAttr.get([0.1]), "array<f32: 0.1>"),
        (lambda: ir.DenseF64ArrayAttr.get((1, 2.5)), "array<f64: 1.0, 2.5>"),
        (lambda: parse("[1]") + [parse("2")], "[1, 2]"),
    ],
)
def test_what_is_made_equals_what_is_parsed(make, text):
    assert make() == parse(text)


def test_splats():
    seven = ir.IntegerAttr.get(i32(), 7)
    splat = Dense.get_splat(ir.RankedTensorType.get([2, 3], i32()), seven)
    assert splat == Dense.get(np.full((2, 3), 7, np.int32))
    assert splat.is_splat and splat.get_splat_value() == seven
    assert np.array(splat).tolist() == [[7] * 3] * 2


def test_single_elements():
    ints, floats = parse("dense<[255, 2]> : tensor<2xi8>"), parse("dense<0.5> : tensor<2xf32>")
    assert (type(ints), type(floats)) == (ir.DenseIntElementsAttr, ir.DenseFPElementsAttr)
    assert (list(ints), list(floats)) == ([-1, 2], [0.5, 0.5])
    assert parse("dense<255> : tensor<2xui8>")[1] == 255
    numbers = parse("array<i32: 1, -2>")
    assert type(numbers) is ir.DenseI32ArrayAttr and list(numbers) == [1, -2]
    assert (len(numbers), numbers[1]) == (2, -2) and parse("array<i1: true>")[0] is True
    assert isinstance(iter(numbers), ir.DenseI32ArrayIterator)


def test_a_resource_is_printed_with_its_module():
    module, kind = ir.Module.create(), ir.RankedTensorType.get([2], i32())
    get = ir.DenseResourceElementsAttr.get_from_buffer
    module.operation.attributes["t.w"] = get(np.int32([1, 2]), "weights", kind)
    assert 'weights: "0x040000000100000002000000"' in str(module)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Dense.get(np.int16([1, 2, 3]), type=i32()),
        lambda: Dense.get(np.int32([1, 2, 3]), shape=[2]),
        lambda: Dense.get(np.int32([1]), type=ir.Type.parse("tensor<1xi32>"), shape=[1]),
        lambda: Dense.get(np.array(["a"])),
        lambda: Dense.get([]),
        lambda: Dense.get([parse("1"), parse("2.0")]),
        lambda: Dense.get_splat(ir.Type.parse("tensor<?xi64>"), parse("1")),
        lambda: Dense.get_splat(ir.Type.parse("tensor<2xi32>"), parse("1")),
        lambda: parse("dense<[1, 2]> : tensor<2xi8>").get_splat_value(),
        lambda: ir.DenseResourceElementsAttr.get_from_buffer(b"ab", "name", i32()),
    ],
)
def test_what_does_not_fit_is_a_value_error(call):
    with pytest.raises(ValueError):
        call()
