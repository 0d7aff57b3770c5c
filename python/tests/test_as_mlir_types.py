"""Shaped types, layouts and casts. This file also passes on MLIR's bindings."""

import pytest
from ixir import ir
from samples import i32

DYNAMIC = ir.ShapedType.get_dynamic_size()
parse = ir.Type.parse


@pytest.mark.parametrize(
    ("kind", "make", "text"),
    [
        (ir.Float8E4M3FNType, lambda c: c.get(), "f8E4M3FN"),
        (ir.Float8E4M3Type, lambda c: c.get(), "f8E4M3"),
        (ir.Float8E4M3FNUZType, lambda c: c.get(), "f8E4M3FNUZ"),
        (ir.Float8E4M3B11FNUZType, lambda c: c.get(), "f8E4M3B11FNUZ"),
        (ir.Float8E5M2Type, lambda c: c.get(), "f8E5M2"),
        (ir.Float8E5M2FNUZType, lambda c: c.get(), "f8E5M2FNUZ"),
        (ir.FloatTF32Type, lambda c: c.get(), "tf32"),
        (ir.ComplexType, lambda c: c.get(i32()), "complex<i32>"),
        (ir.TupleType, lambda c: c.get_tuple([i32(), i32()]), "tuple<i32, i32>"),
        (ir.VectorType, lambda c: c.get([2, 3], i32()), "vector<2x3xi32>"),
        (ir.VectorType, lambda c: c.get([2], i32(), scalable=[True]), "vector<[2]xi32>"),
        (ir.VectorType, lambda c: c.get([2, 3], i32(), scalable_dims=[1]), "vector<2x[3]xi32>"),
        (ir.MemRefType, lambda c: c.get([DYNAMIC], i32()), "memref<?xi32>"),
        (
            ir.MemRefType,
            lambda c: c.get([2], i32(), ir.StridedLayoutAttr.get(4, [2]), ir.Attribute.parse("3")),
            "memref<2xi32, strided<[2], offset: 4>, 3>",
        ),
        (ir.UnrankedMemRefType, lambda c: c.get(i32(), None), "memref<*xi32>"),
        (ir.OpaqueType, lambda c: c.get("t", "a<@f>"), "!t.a<@f>"),
        (ir.OpaqueAttr, lambda c: c.get("t", b"1 2", i32()), "#t<1 2> : i32"),
        (ir.StringAttr, lambda c: c.get_typed(i32(), "a"), '"a" : i32'),
        (ir.StridedLayoutAttr, lambda c: c.get_fully_dynamic(1), "strided<[?], offset: ?>"),
        (ir.AffineMapAttr, lambda c: c.get(ir.AffineMap.get_empty()), "affine_map<() -> ()>"),
    ],
)
def test_parsing_and_downcasting_give_the_concrete_class(kind, make, text):
    base = ir.Type if issubclass(kind, ir.Type) else ir.Attribute
    made, parsed = make(kind), base.parse(text)
    assert made == parsed and str(made) == text and type(parsed) is kind
    plain = base(made)
    assert type(plain) is base and type(plain.maybe_downcast()) is kind
    assert kind.isinstance(plain) and kind(plain) == made
    assert plain.typeid == kind.static_typeid != ir.IndexType.static_typeid
    assert hash(plain.typeid) == hash(kind.static_typeid)


def test_parts():
    pair = parse("tuple<i32, complex<f32>>")
    assert pair.num_types == 2 and pair.get_type(1).element_type == ir.F32Type.get()
    vector = parse("vector<2x[3]xi32>")
    assert (vector.shape, vector.scalable, vector.scalable_dims) == ([2, 3], True, [False, True])
    opaque, attribute = parse("!t.a<@f>"), ir.Attribute.parse("#t<1 2>")
    assert (opaque.dialect_namespace, opaque.data, attribute.data) == ("t", "a<@f>", b"1 2")
    assert attribute.get_named("a").name == "a"
    assert parse("memref<*xi32, 3>").memory_space.value == 3
    components = ir.ShapedTypeComponents.get([2], i32())
    assert (components.shape, components.rank, components.element_type) == ([2], 1, i32())
    assert not ir.ShapedTypeComponents.get(i32()).has_rank


def test_layouts():
    plain = parse("memref<2x?x3xi32>")
    assert plain.layout.value == plain.affine_map == ir.AffineMap.get_identity(3)
    assert plain.get_strides_and_offset() == ([DYNAMIC, 3, 1], 0) and plain.memory_space is None
    strided = parse("memref<2x3xi32, strided<[?, 4], offset: ?>>")
    assert (strided.layout.strides, strided.layout.offset) == ([DYNAMIC, 4], DYNAMIC)
    assert str(strided.affine_map) == "(d0, d1)[s0, s1] -> (d0 * s1 + s0 + d1 * 4)"
    with pytest.raises(RuntimeError):
        parse("memref<2xi32, affine_map<(d0) -> (d0 mod 2)>>").get_strides_and_offset()


@pytest.mark.parametrize(
    "make",
    [
        lambda loc: ir.VectorType.get([DYNAMIC], i32(), loc=loc),
        lambda loc: ir.RankedTensorType.get([-1], i32(), loc=loc),
        lambda loc: ir.UnrankedTensorType.get(ir.NoneType.get(), loc=loc),
        lambda loc: ir.MemRefType.get([2], ir.NoneType.get(), loc=loc),
        lambda loc: ir.UnrankedMemRefType.get(ir.NoneType.get(), None, loc=loc),
        lambda loc: ir.FloatAttr.get(i32(), 1.0, loc=loc),
    ],
)
def test_a_checked_constructor_raises_at_its_location(make):
    given, current = ir.Location.name("given"), ir.Location.name("current")
    for loc, expected in ((given, given), (None, current)):
        with current, pytest.raises(ir.MLIRError, match="Invalid (type|attribute)") as raised:
            make(loc)
        assert [error.location for error in raised.value.error_diagnostics] == [expected]


@pytest.mark.parametrize("base", [ir.Type, ir.Attribute])
def test_a_parse_error_has_the_text_for_its_file(base):
    with pytest.raises(ir.MLIRError) as raised:
        base.parse("<")
    assert raised.value.error_diagnostics[0].location == ir.Location.file("<", 1, 1)


@pytest.mark.parametrize(
    "call",
    [
        lambda: ir.ComplexType.get(ir.IndexType.get()),
        lambda: ir.VectorType.get([2, 3], i32(), scalable=[True]),
        lambda: ir.VectorType.get([2], i32(), scalable_dims=[1]),
        lambda: ir.VectorType.get([2], i32(), scalable=[True], scalable_dims=[0]),
        lambda: parse("memref<*xi32>").shape,
        lambda: ir.VectorType(ir.Type(i32())),
    ],
)
def test_other_misuse_is_a_value_error(call):
    with pytest.raises(ValueError):
        call()


def test_a_location_is_an_attribute(context):
    location = ir.Location.file("f", 1, 2, context)
    assert location.attr == ir.Attribute.parse('loc("f":1:2)')
    assert ir.Location.from_attr(location.attr) == location


@pytest.mark.parametrize(
    ("kind", "value", "text"),
    [
        ("I32Attr", 1, "1 : i32"),
        ("UI8Attr", 200, "200 : ui8"),
        ("SI16Attr", -1, "-1 : si16"),
        ("IndexAttr", 1, "1 : index"),
        ("F32Attr", 0.1, "1.000000e-01 : f32"),
        ("BoolAttr", True, "true"),
        ("UnitAttr", False, "None"),
        ("SymbolNameAttr", "f", '"f"'),
        ("SymbolRefAttr", "f", "@f"),
        ("SymbolRefArrayAttr", [["m", "f"]], "[@m::@f]"),
        ("IndexListArrayAttr", [[1], []], "[[1], []]"),
        ("DictArrayAttr", [{}], "[{}]"),
        ("DenseI16ArrayAttr", [1, 2], "array<i16: 1, 2>"),
        ("IndexElementsAttr", [[1, 2]], "dense<[[1, 2]]> : tensor<1x2xindex>"),
    ],
)
def test_builtin_attribute_builders(context, kind, value, text):
    assert ir.AttrBuilder.contains(kind)
    assert str(ir.AttrBuilder.get(kind)(value, context=context)) == text


def test_registering_an_attribute_builder():
    assert not ir.AttrBuilder.contains("TestAttr")
    with pytest.raises(KeyError):
        ir.AttrBuilder.get("TestAttr")
    assert ir.register_attribute_builder("TestAttr")(min) is min is ir.AttrBuilder.get("TestAttr")
    for taken in ("TestAttr", "I32Attr"):
        with pytest.raises(RuntimeError, match="already registered"):
            ir.AttrBuilder.insert(taken, max)
    ir.AttrBuilder.insert("TestAttr", max, replace=True)
    assert ir.AttrBuilder.get("TestAttr") is max
