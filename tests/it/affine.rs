//! Affine expressions simplify as MLIR's do, keep their value while they do, and stay within their
//! limits.

use ixir::context::{
    AffineError, AffineExpr, AffineExprKind, AffineMap, AffineOp, Attribute, AttributeKind,
    Context, Type,
};
use quickcheck::Gen;

/// What `text` prints as, or its error.
fn reprint(text: &str) -> String {
    let ctx = Context::default();
    Attribute::parse(&ctx, text)
        .map_or_else(|error| error.to_string(), |value| value.display(&ctx).to_string())
}

fn map(expr: &str) -> String {
    format!("affine_map<(d0, d1)[s0] -> ({expr})>")
}

#[track_caller]
fn check(expr: &str, expected: &str) {
    assert_eq!(reprint(&map(expr)), map(expected));
    assert_eq!(reprint(&map(expected)), map(expected));
}

#[track_caller]
fn check_error(text: &str, expected: &str) {
    let error = reprint(text);
    assert!(error.ends_with(expected), "{error}");
}

fn apply(op: AffineOp, a: i64, b: i64) -> i64 {
    match op {
        AffineOp::Add => a + b,
        AffineOp::Mul => a * b,
        AffineOp::FloorDiv => a.div_euclid(b),
        AffineOp::CeilDiv => -(-a).div_euclid(b),
        AffineOp::Mod => a.rem_euclid(b),
    }
}

fn evaluate(expr: &AffineExpr, point: [i64; 3]) -> i64 {
    match expr.kind() {
        AffineExprKind::Dim(position) => point[position as usize],
        AffineExprKind::Symbol(_) => point[2],
        AffineExprKind::Constant(value) => value,
        AffineExprKind::Binary(op, lhs, rhs) => {
            apply(op, evaluate(lhs, point), evaluate(rhs, point))
        }
    }
}

/// An expression, and the value at `point` that it had before it was simplified.
fn random_expr(random: &mut Gen, depth: u32, point: [i64; 3]) -> (AffineExpr, i64) {
    use AffineOp::*;
    let leaves = [-2, -1, 0, 1, 2, 3, 4].map(AffineExpr::constant).into_iter();
    let leaves: Vec<_> =
        leaves.chain([AffineExpr::symbol(0), AffineExpr::dim(0), AffineExpr::dim(1)]).collect();
    let op = *random.choose(&[Add, Add, Add, Mul, Mul, FloorDiv, CeilDiv, Mod]).unwrap();
    let choices = match op {
        _ if depth == 0 => &leaves[5..],
        Add | Mul => &leaves[..8],
        _ => &leaves[3..8],
    };
    let leaf = random.choose(choices).map(|leaf| (leaf.clone(), evaluate(leaf, point))).unwrap();
    if depth == 0 {
        return leaf;
    }
    let (lhs, a) = random_expr(random, depth - 1, point);
    let (rhs, b) = if op == Add { random_expr(random, depth - 1, point) } else { leaf };
    (AffineExpr::binary(op, &lhs, &rhs).unwrap(), apply(op, a, b))
}

#[test]
fn simplifying_and_reading_back_keep_the_value() {
    let ctx = &Context::default();
    let mut random = Gen::from_size_and_seed(100, 3);
    for index in 0..5000 {
        let point = [index % 23 - 11, index % 17 - 8, index % 5 + 1];
        let (expr, value) = random_expr(&mut random, 4, point);
        assert_eq!(evaluate(&expr, point), value, "{expr:?} at {point:?}");

        let map = AttributeKind::AffineMap(AffineMap::new(2, 1, [expr]).unwrap());
        let text = Attribute::new(ctx, map).unwrap().display(ctx).to_string();
        let AttributeKind::AffineMap(read) = Attribute::parse(ctx, &text).unwrap().kind(ctx) else {
            panic!("{text} is no map")
        };
        assert_eq!(evaluate(&read.results()[0], point), value, "{text} at {point:?}");
    }
}

#[test]
fn expressions_take_the_form_that_mlir_gives_them() {
    check("2 + d1 + s0 + 3, d1 + d0, 2 * d0 * s0 * 3", "d1 + s0 + 5, d0 + d1, (d0 * s0) * 6");
    check("d0 * 2 + d0, d0 - d0, --d0, -(d0 + d1)", "d0 * 3, 0, d0, -(d0 + d1)");
    check("d0 + -1 * (d1 + s0), d0 + d1 * -2, d0 + -3", "d0 - (d1 + s0), d0 - d1 * 2, d0 - 3");
    check("(d0 * 4 + d1) floordiv 2, (d0 * 4) ceildiv 2", "d0 * 2 + d1 floordiv 2, d0 * 2");
    check("(d0 * 4 + d1) mod 2, d0 mod 8 mod 4", "d1 mod 2, d0 mod 4");
    check("d0 - d0 floordiv 4 * 4, d0 - d0 floordiv s0 * s0", "d0 mod 4, d0 mod s0");
    check("-7 floordiv 2, -7 ceildiv 2, -7 mod 2, 1 mod 0", "-4, -3, 1, 1 mod 0");
}

#[test]
fn the_least_constant_reads_back_and_never_overflows() {
    let least = "(-9223372036854775807 - 1)";
    check("d0 - -9223372036854775808", &format!("d0 + {least}"));
    check("d0 - d1 * -9223372036854775808", &format!("d0 + d1 * {least}"));
    check("-9223372036854775808 floordiv -1", &format!("{least} floordiv -1"));
    check("(d0 * -9223372036854775808) ceildiv -1", &format!("(d0 * {least}) ceildiv -1"));
}

#[test]
fn constraints_are_compared_with_zero() {
    let expected = "affine_set<(d0)[s0] : (d0 - s0 >= 0, -d0 + 4 >= 0, d0 - 1 == 0)>";
    assert_eq!(reprint("affine_set<(i)[n] : (i >= n, i <= 4, i == 1)>"), expected);
    assert_eq!(reprint("affine_set<()[] : ()>"), "affine_set<() : (0 == 0)>");
}

#[test]
fn an_identity_layout_is_no_layout() {
    let ctx = Context::default();
    let memref = |rest: &str| Type::parse(&ctx, format!("memref<4xf32{rest}>"));
    assert_eq!(memref(", affine_map<(i) -> (i)>").unwrap(), memref("").unwrap());
    assert_ne!(memref(", affine_map<(i) -> (i + 1)>").unwrap(), memref("").unwrap());
    assert!(memref(", affine_map<(i, j) -> (i, j)>").is_err());
}

#[test]
fn mistakes_are_named_and_placed() {
    check_error(
        &map("d0 * d1"),
        "1:32: error: this product is not affine: both factors use a dimension",
    );
    check_error(
        &map("s0 mod d1"),
        "1:32: error: this 'mod' is not affine: its right side uses a dimension",
    );
    check_error(&map("x"), "1:29: error: 'x' is not a declared dimension or symbol");
    check_error(&map("d0 +"), "1:33: error: expected an affine expression");
    check_error(&map("9223372036854775808"), "does not fit in 64 signed bits");
    check_error("affine_map<(i)[i] -> ()>", "1:16: error: 'i' is declared twice");
    check_error("affine_set<(i) : (i > 0)>", "1:21: error: expected '>=', '<=' or '=='");
    assert_eq!(AffineMap::new(1, 0, [AffineExpr::dim(1)]), Err(AffineError::UndeclaredDim(1)));
    assert_eq!(
        AffineMap::new(1, 0, [AffineExpr::symbol(0)]),
        Err(AffineError::UndeclaredSymbol(0))
    );
}

#[test]
fn the_deepest_expressions_fit_the_stack() {
    let divisions = format!("{}d0 floordiv s0{}", "(".repeat(1023), ") floordiv s0".repeat(1023));
    check(&divisions, &divisions);
    let sum = format!("d0{}", " + d1 + d0".repeat(510));
    check(&format!("({sum} + d1 * 2) floordiv 2"), &format!("({sum}) floordiv 2 + d1"));
    check(&format!("{sum} - (s0 floordiv 2) * 2"), &format!("{sum} - (s0 floordiv 2) * 2"));
    check_error(&map(&format!("({sum} + d1) floordiv -1")), "over the limit of 1024 operations");
}

#[test]
fn oversize_expressions_are_refused() {
    check_error(
        &map(&["d0", "d1 mod 3"].repeat(10_000).join(" + ")),
        "over the limit of 1024 operations",
    );
    check_error(&map(&"(".repeat(100_000)), "deeper than the limit of 1024 levels");
    check(&format!("{}d0", "-".repeat(10_001)), "-d0");
}
