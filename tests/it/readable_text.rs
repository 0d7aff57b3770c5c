//! What other tools write is read, what is printed they can read, and the rest gets advice.

use ixir::context::{Attribute, Context};
use ixir::ir::Ir;

use crate::program::{check_unreadable, core};

#[track_caller]
fn check_printed(text: &str, expected: &str) {
    let ctx = &Context::default();
    let attribute = Attribute::parse(ctx, text).unwrap();
    assert_eq!(attribute.display(ctx).to_string(), expected);
    assert_eq!(Attribute::parse(ctx, expected), Ok(attribute));
}

#[test]
fn hexadecimal_booleans_have_a_bit_or_a_byte_each() {
    for (data, len, elements) in [
        ("010001", 3, "[true, false, true]"),
        ("05", 3, "[true, false, true]"),
        ("01", 3, "[true, false, false]"),
        ("0001", 2, "[false, true]"),
        ("01", 9, "true"),
        ("FF", 9, "true"),
        ("010101010101010101", 9, "true"),
    ] {
        let ty = format!("tensor<{len}xi1>");
        check_printed(&format!("dense<\"0x{data}\"> : {ty}"), &format!("dense<{elements}> : {ty}"));
    }
    for data in ["0100", "010002"] {
        let text = format!("\"u.a\"() {{a = dense<\"0x{data}\"> : tensor<3xi1>}} : () -> ()");
        check_unreadable(&core(), &text, "neither a bit nor a byte");
    }
}

#[test]
fn equal_sparse_indices_are_listed_for_values_that_differ() {
    let listed = "sparse<[[1, 1], [1, 1]], [2, 3]> : tensor<2x2xi8>";
    check_printed("sparse<1, [2, 3]> : tensor<2x2xi8>", listed);
    check_printed("sparse<1, \"0x0203\"> : tensor<2x2xi8>", listed);

    // So many values are printed as one string.
    let (ctx, values) = (&Context::default(), ["1, 2"; 60].join(", "));
    let long = Attribute::parse(ctx, format!("sparse<0, [{values}]> : tensor<2xi8>")).unwrap();
    assert_eq!(Attribute::parse(ctx, long.display(ctx).to_string()), Ok(long));
}

#[test]
fn one_sparse_index_can_have_many_bits_in_hexadecimal() {
    let ctx = &Context::default();
    let parse = |values: &str, element: &str| {
        Attribute::parse(ctx, format!("sparse<1, {values}> : tensor<2x{element}>")).unwrap()
    };
    let bits = format!("[{}]", ["true, false"; 52].join(", "));
    assert_eq!(parse(&format!("\"0x{}\"", "55".repeat(13)), "i1"), parse(&bits, "i1"));
    assert_eq!(parse("\"0xFF\"", "i1"), parse("true", "i1"));
    let pairs = parse("[(true, false), (true, true)]", "complex<i1>");
    assert_eq!(parse("\"0x01000101\"", "complex<i1>"), pairs);
}

#[test]
fn the_advice_keeps_locations_and_names_only_a_tool_that_has_the_dialect() {
    let advice = |text: &[u8]| Ir::new(&core()).parse(text).unwrap_err().to_string();
    let flags = "--allow-unregistered-dialect --mlir-print-op-generic --mlir-print-debuginfo'";
    assert!(advice(b"tensor.empty()").contains(&format!("'mlir-opt {flags}")));
    let advice = advice(b"stablehlo.add");
    assert!(advice.contains(flags) && !advice.contains("mlir-opt"), "{advice}");
}

#[test]
fn wide_encodings_are_named() {
    for (text, cause) in [
        (&b"\xFF\xFE\0\0m\0\0\0"[..], "is in UTF-32"),
        (b"\0\0\xFE\xFF\0\0\0m", "is in UTF-32"),
        (b"m\0o\0", "UTF-16 or UTF-32"),
        (b"\0m\0o", "UTF-16 or UTF-32"),
        (b"m\0\0\0", "UTF-16 or UTF-32"),
        (b"\0\0\0m", "UTF-16 or UTF-32"),
    ] {
        let error = Ir::new(&core()).parse(text).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}
