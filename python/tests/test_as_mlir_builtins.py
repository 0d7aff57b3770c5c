"""Types and attributes. This file also passes on MLIR's bindings, with `mlir` for `ixir`."""

import pytest
from ixir import ir
from samples import i32

DYNAMIC = ir.ShapedType.get_dynamic_size()


@pytest.mark.parametrize(
    ("kind", "make", "text"),
    [
        (ir.IntegerType, lambda c: c.get_signless(7), "i7"),
        (ir.IntegerType, lambda c: c.get_signed(8), "si8"),
        (ir.IntegerType, lambda c: c.get_unsigned(8), "ui8"),
        (ir.IndexType, lambda c: c.get(), "index"),
        (ir.NoneType, lambda c: c.get(), "none"),
        (ir.BF16Type, lambda c: c.get(), "bf16"),
        (ir.F16Type, lambda c: c.get(), "f16"),
        (ir.F32Type, lambda c: c.get(), "f32"),
        (ir.F64Type, lambda c: c.get(), "f64"),
        (ir.FunctionType, lambda c: c.get([i32()], []), "(i32) -> ()"),
        (ir.RankedTensorType, lambda c: c.get([2, DYNAMIC], i32()), "tensor<2x?xi32>"),
        (ir.UnrankedTensorType, lambda c: c.get(i32()), "tensor<*xi32>"),
        (ir.UnitAttr, lambda c: c.get(), "unit"),
        (ir.IntegerAttr, lambda c: c.get(i32(), -5), "-5 : i32"),
        (ir.FloatAttr, lambda c: c.get(ir.F16Type.get(), 0.5), "5.000000e-01 : f16"),
        (ir.FloatAttr, lambda c: c.get_f32(1), "1.000000e+00 : f32"),
        (ir.FloatAttr, lambda c: c.get_f64(1), "1.000000e+00 : f64"),
        (ir.StringAttr, lambda c: c.get("a\n"), '"a\\0A"'),
        (ir.BoolAttr, lambda c: c.get(True), "true"),
        (ir.TypeAttr, lambda c: c.get(i32()), "i32"),
        (ir.ArrayAttr, lambda c: c.get([ir.UnitAttr.get()]), "[unit]"),
        (
            ir.DictAttr,
            lambda c: c.get({"b": ir.BoolAttr.get(False), "a": ir.UnitAttr.get()}),
            "{a, b = false}",
        ),
        (ir.FlatSymbolRefAttr, lambda c: c.get("f"), "@f"),
        (ir.SymbolRefAttr, lambda c: c.get(["m", "f"]), "@m::@f"),
    ],
)
def test_what_is_made_equals_what_is_parsed(kind, make, text):
    base = ir.Type if issubclass(kind, ir.Type) else ir.Attribute
    made, parsed = make(kind), base.parse(text)
    assert made == parsed == kind(parsed) == base(made) and hash(made) == hash(parsed)
    assert str(made) == text and kind.isinstance(parsed)
    other = base.parse("tuple<>" if base is ir.Type else "affine_map<() -> ()>")
    assert not kind.isinstance(other)
    with pytest.raises(ValueError):
        kind(other)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("255 : i8", -1),
        ("255 : ui8", 255),
        ("-3 : index", -3),
        ("2.5 : f32", 2.5),
        ("true", True),
        ('"é"', "é"),
        ("@f", "f"),
        ("@m::@f", ["m", "f"]),
    ],
)
def test_attribute_values(text, value):
    assert ir.Attribute.parse(text).value == value


def test_parts_of_types():
    assert (i32().width, i32().is_signless, i32().is_signed, i32().is_unsigned) == (
        32,
        True,
        False,
        False,
    )
    assert ir.F16Type.get().width == 16 and repr(i32()) == "IntegerType(i32)"
    function = ir.Type.parse("(i32) -> (f32, f32)")
    assert (function.inputs, function.results) == ([i32()], [ir.F32Type.get()] * 2)
    tensor = ir.Type.parse('tensor<2x?xi32, "e">')
    assert (tensor.rank, tensor.shape, tensor.element_type) == (2, [2, DYNAMIC], i32())
    assert tensor.has_rank and not tensor.has_static_shape and tensor.encoding.value == "e"
    assert tensor.is_dynamic_dim(1) and tensor.get_dim_size(0) == 2


def test_parts_of_attributes():
    array = ir.Attribute.parse('[1 : i32, 2.0, i32, "\\FF", {a = false}]')
    number, real, kind, string, dictionary = array
    assert len(array) == 5 and array[1] == real
    assert (int(number), number.type, float(real), kind.value) == (1, i32(), 2.0, i32())
    assert string.value_bytes == b"\xff"
    assert len(dictionary) == 1 and "a" in dictionary and not dictionary["a"]
    assert [(entry.name, str(entry.attr)) for entry in dictionary] == [("a", "false")]
    with pytest.raises(KeyError):
        dictionary["b"]


@pytest.mark.parametrize(("base", "unknown"), [(ir.Type, "!t.t"), (ir.Attribute, "#t.a")])
def test_parsing_raises(context, base, unknown):
    assert str(base.parse(unknown)) == unknown
    context.allow_unregistered_dialects = False
    for text in (unknown, "<"):
        with pytest.raises(ir.MLIRError, match="Unable to parse"):
            base.parse(text)
