"""Affine expressions, maps and integer sets. This file also passes on MLIR's bindings."""

import pytest
from ixir import ir


def inputs():
    return ir.AffineDimExpr.get(0), ir.AffineDimExpr.get(1), ir.AffineSymbolExpr.get(0)


def parse(text):
    return ir.Attribute.parse(f"affine_map<{text}>").value


@pytest.mark.parametrize(
    ("kind", "make", "text"),
    [
        (ir.AffineAddExpr, lambda d0, d1, s0: d0 * 2 + d1 - 3, "d0 * 2 + d1 - 3"),
        (ir.AffineAddExpr, lambda d0, d1, s0: 1 - d0, "-d0 + 1"),
        (ir.AffineMulExpr, lambda d0, d1, s0: 2 * d0, "d0 * 2"),
        (ir.AffineModExpr, lambda d0, d1, s0: 5 % s0, "5 mod s0"),
        (ir.AffineDimExpr, lambda d0, d1, s0: d1 + 0, "d1"),
        (ir.AffineConstantExpr, lambda *_: ir.AffineExpr.get_constant(2) * 3, "6"),
        (ir.AffineCeilDivExpr, lambda d0, _, s0: ir.AffineCeilDivExpr.get(d0, s0), "d0 ceildiv s0"),
        (ir.AffineFloorDivExpr, lambda d0, *_: ir.AffineExpr.get_floor_div(d0, 2), "d0 floordiv 2"),
    ],
)
def test_an_expression_equals_the_parsed_one(kind, make, text):
    made, (parsed,) = make(*inputs()), parse(f"(d0, d1)[s0] -> ({text})").results
    assert made == parsed == kind(made) and hash(made) == hash(parsed)
    assert repr(made) == f"AffineExpr({text})"
    assert not ir.AffineSymbolExpr.isinstance(made)


def test_parts_of_an_expression():
    d0, d1, s0 = inputs()
    total = d1 + 4
    assert (ir.AffineDimExpr(total.lhs).position, ir.AffineConstantExpr(total.rhs).value) == (1, 4)
    assert (d0 + d1).compose(parse("(d0)[s0] -> (s0 * 2)")) == s0 * 2 + d1


def test_maps():
    d0, d1, s0 = inputs()
    full = ir.AffineMap.get(2, 1, [d1, d0 + s0, d0])
    assert full == parse("(d0, d1)[s0] -> (d1, d0 + s0, d0)")
    assert (full.n_dims, full.n_symbols, full.n_inputs, len(full.results)) == (2, 1, 3, 3)
    assert full.results[-1] == d0 and list(full.results[::-2]) == [d0, d1]
    assert full.results + full.results == list(full.results) * 2
    assert list(full.get_submap([2, 0]).results) == [d0, d1]
    assert list(full.get_major_submap(1).results) == [d1]
    assert list(full.get_minor_submap(1).results) == [d0]
    assert full.replace(s0, d1, 2, 0) == parse("(d0, d1) -> (d1, d0 + d1, d0)")
    assert str(ir.AffineMap.get_constant(3)) == "() -> (3)"
    swap, minor = ir.AffineMap.get_permutation([1, 0]), ir.AffineMap.get_minor_identity(3, 2)
    assert swap.is_permutation and str(minor) == "(d0, d1, d2) -> (d1, d2)"
    assert minor.is_projected_permutation and not minor.is_permutation
    assert not parse("(d0, d1) -> (d0, d0)").is_projected_permutation


def test_compressing_symbols(context):
    maps = [parse("(d0)[s0, s1, s2] -> (s2)"), parse("(d0)[s0, s1, s2] -> (d0 + s1)")]
    assert ir.AffineMap.compress_unused_symbols(maps, context) == [
        parse("(d0)[s0, s1] -> (s1)"),
        parse("(d0)[s0, s1] -> (d0 + s0)"),
    ]


def test_sets():
    d0, d1, s0 = inputs()
    points = ir.IntegerSet.get(1, 1, [d0 - s0, d0], [True, False])
    assert repr(points) == "IntegerSet((d0)[s0] : (d0 - s0 == 0, d0 >= 0))"
    assert (points.n_equalities, points.n_inequalities, points.n_inputs) == (1, 1, 2)
    assert [(c.expr, c.is_eq) for c in points.constraints] == [(d0 - s0, True), (d0, False)]
    assert str(points.get_replaced([d1], [d0], 2, 0)) == "(d0, d1) : (d1 - d0 == 0, d1 >= 0)"
    assert ir.IntegerSet.get_empty(1, 1).is_canonical_empty and not points.is_canonical_empty


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (ValueError, lambda d0: ir.AffineAddExpr(d0)),
        (RuntimeError, lambda d0: ir.AffineMap.get_permutation([0, 0])),
        (RuntimeError, lambda d0: ir.AffineMap.get_permutation([1])),
        (ValueError, lambda d0: ir.AffineMap.get_identity(2).get_submap([2])),
        (ValueError, lambda d0: ir.AffineMap.get_identity(2).get_minor_submap(2)),
        (IndexError, lambda d0: ir.AffineMap.get_identity(2).results[2]),
        (ValueError, lambda d0: ir.IntegerSet.get(1, 0, [d0], [])),
        (ValueError, lambda d0: ir.IntegerSet.get(1, 0, [], [])),
        (ValueError, lambda d0: ir.IntegerSet.get_empty(1, 0).get_replaced([], [], 1, 0)),
        (TypeError, lambda d0: d0 + 0.5),
    ],
)
def test_misuse(error, call):
    with pytest.raises(error):
        call(ir.AffineDimExpr.get(0))
