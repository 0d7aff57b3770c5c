//! The text of single types, attributes and locations.

use ixir::context::{Attribute, Context};

/// Each line is `text`, `text => how it prints`, or `text => column: part of the error`.
/// Whatever prints must read back as the same value.
#[track_caller]
fn check(cases: &str) {
    let ctx = Context::default();
    for case in cases.lines().map(str::trim).filter(|case| !case.is_empty()) {
        let (text, expected) = case.split_once(" => ").unwrap_or((case, case));
        match Attribute::parse(&ctx, text) {
            Ok(value) => {
                assert_eq!(value.display(&ctx).to_string(), expected);
                let again = Attribute::parse(&ctx, expected).unwrap();
                // Each parse makes distinct attributes and resources of its own.
                let has_identity = text.contains("distinct[") || text.contains("resource");
                assert_eq!(again == value, !has_identity, "{text}");
            }
            Err(error) => {
                let (column, part) = expected.split_once(": ").unwrap_or_default();
                let is_placed =
                    error.to_string().starts_with(&format!("<text>:1:{column}: error: "));
                assert!(is_placed && error.message().contains(part), "{text} gave {error}");
            }
        }
    }
}

#[test]
fn types_print_as_they_are_read() {
    check(
        "[i0, i1, si7, ui64, i16777215, index, none, bf16, f80, f8E4M3FN]
        i016 => i16
        complex<i8>
        tuple<tuple<>, i32>
        () -> ()
        (i32)->(i1) => (i32) -> i1
        (i32) -> (() -> (i1, i1))
        vector<[2]x3xindex>
        vector<f32>
        tensor<0x1xf32>
        tensor <2 x ? x f32> => tensor<2x?xf32>
        tensor<2xvector<2xf32>, 1> => tensor<2xvector<2xf32>, 1 : i64>
        tensor<*xcomplex<f32>>
        memref<2xf32, strided<[1], offset: 0>, 0> => memref<2xf32, strided<[1]>>
        memref<?x2xf32, strided<[?, -1], offset: ?>, 1 : i32>
        memref<*xmemref<f32>, 3>",
    );
}

#[test]
fn invalid_types_are_refused() {
    check(
        "complex<index> => 1: integers or floats
        vector<0xf32> => 1: positive
        vector<?xf32> => 1: constant
        vector<2xcomplex<f32>> => 1: cannot have elements
        tensor<[2]xf32> => 1: dynamic, or fixed
        tensor<9223372036854775808xf32> => 1: below 2^63
        tensor<2f32> => 9: expected 'x'
        tensor<2xtensor<2xf32>> => 1: cannot have elements
        tensor<*xf32, 1> => 16: encoding
        memref<2xnone> => 1: cannot have elements
        memref<2xf32, 1.0> => 1: memory space
        memref<2xf32, 1, 2> => 1: layout
        memref<2xf32, strided<[1, 1]>> => 1: rank 2
        memref<*xf32, strided<[]>> => 26: layout
        (i32) => 6: expected '->'
        tuple<i32 i32> => 11: expected ',' or '>'",
    );
}

#[test]
fn integers_wrap_into_their_type_but_never_lose_bits() {
    check(
        "40000 : i16 => -25536 : i16
        65536 : i16 => 1: out of range for i16
        -32769 : i16 => 1: out of range
        36893488147419103233 : i80
        18446744073709551615 => -1 : i64
        18446744073709551615 : ui64
        18446744073709551615 : index => 1: out of range
        128 : si8 => 1: out of range
        -1 : ui8 => 1: out of range
        -0 => 1: out of range
        0x1F : i8 => 31 : i8
        -1 : i1 => true
        [1, 1 : i32, -1 : si1, 1 : ui1, 0 : i0]
        1.0 : i32 => 1: float type
        1 : none => 1: needs an integer, index or float type",
    );
}

#[test]
fn floats_are_rounded_once_and_keep_their_bits() {
    check(
        "1.5 => 1.500000e+00 : f64
        [-0.0, 0x7FF80000000000AB : f64, 0x7C00 : f16] => [-0.000000e+00, 0x7FF80000000000AB : f64, 0x7C00 : f16]
        0x40400000 : f32 => 3.000000e+00 : f32
        0x3FFD999999999999999A : f80 => 3.000000e-01 : f80
        2.5e+400 : f128 => 2.500000e+400 : f128
        1 : f32 => 1: needs a point
        -0x1 : f32 => 1: minus
        0x10000 : f16 => 1: more bits",
    );
}

#[test]
fn strings_are_bytes() {
    check(
        r#""a\n\t\\\"\ff\00é" => "a\0A\09\\\22\FF\00\C3\A9"
        "a" : i32
        "a" : none => "a"
        @"a"::@"b c" => @a::@"b c"
        "a\q" => 1: unknown escape
        "a => 1: not closed
        @1 => 1: after '@'"#,
    );
}

#[test]
fn dictionaries_are_sorted_and_have_no_repeats() {
    check(
        r#"{b = unit, "a" = {}, "a b" = [], i32} => {a = {}, "a b" = [], b, i32}
        [{a = "}"}, {a = "}"}, {a = "}", b}]
        {b, a, b} => 8: 'b' appears twice
        {a, "" = 1} => 5: empty
        {a = } => 6: expected an attribute"#,
    );
}

#[test]
fn dense_arrays_hold_whole_bytes_or_bits() {
    check(
        "[array<i32>, array<i1: true, false>, array<ui8: 255>, array<i128: -1>]
        array<f80: 1.0> => array<f80: 1.000000e+00>
        array<i1: 1> => 11: 'true' or 'false'
        array<i8: 256> => 11: out of range
        array<i7: 1> => 7: whole bytes
        array<index: 1> => 7: whole bytes
        array<none> => 7: integers or floats",
    );
}

#[test]
fn dense_elements_have_the_shape_of_their_type() {
    check(
        r#"dense<[[[1], [2]], [[3], [4]]]> : tensor<2x2x1xindex>
        dense<[7, 7]> : vector<2xi8> => dense<7> : vector<2xi8>
        dense<[[], []]> : tensor<2x0xi8> => dense<> : tensor<2x0xi8>
        dense<1> : tensor<1000000000x1000000000xi8>
        dense<[(false,true), (true,true), (true,false)]> : tensor<3xcomplex<i1>>
        dense<"0x05"> : tensor<3xi1> => dense<[true, false, true]> : tensor<3xi1>
        dense<"0xFF"> : tensor<30xi1> => dense<true> : tensor<30xi1>
        dense<"0xFF07"> : tensor<2xi3> => dense<-1> : tensor<2xi3>
        dense<"0x0000803F"> : tensor<2xf32> => dense<1.000000e+00> : tensor<2xf32>
        dense<["a", "b"]> : tensor<2x!u.s>
        dense<["a", "a"]> : tensor<2x!u.s> => dense<"a"> : tensor<2x!u.s>
        dense<[1]> : tensor<2xi8> => 7: shape
        dense<> : tensor<1xi8> => 7: shape
        dense<[[1], 2]> : tensor<2xi8> => 13: one shape
        dense<[[1], [2, 3]]> : tensor<2x1xi8> => 18: one shape
        dense<1> : tensor<?xi8> => 7: static shape
        dense<[1, 2]> : tensor<9223372036854775807x2xi8> => 7: under 2^63
        dense<1> : tensor<2xcomplex<i8>> => 7: expected '('
        dense<true> : tensor<2xi8> => 7: expected a number
        dense<"0x010"> : tensor<2xi8> => 7: hexadecimal
        dense<"0x010203"> : tensor<2xi8> => 7: neither one element"#,
    );
}

#[test]
fn over_a_hundred_elements_print_in_hexadecimal() {
    let bits = format!("dense<[{}true]> : tensor<105xi1>", "true, false, ".repeat(52));
    check(&format!("{bits} => dense<\"0x{}01\"> : tensor<105xi1>", "55".repeat(13)));
    check(&format!("dense<[{}2]> : tensor<100xi16>", "1, ".repeat(99)));
    check(&format!("dense<\"0x{}FEFF\"> : tensor<101xi16>", "0100".repeat(100)));
}

#[test]
fn sparse_indices_lie_inside_the_shape() {
    check(
        "sparse<> : tensor<2xi8>
        sparse<[[1]], [2]> : tensor<2xi8> => sparse<1, 2> : tensor<2xi8>
        sparse<[[1], [1]], [2, 3]> : tensor<2xi8>
        sparse<[[]], [5]> : tensor<i8> => sparse<[[]], 5> : tensor<i8>
        sparse<[[1, 1], [0, 0]], [2, 3]> : tensor<2x2xi8>
        sparse<[[1, 2]], [2]> : tensor<2x2xi8> => 1: outside
        sparse<[[0, 1]], [2, 3]> : tensor<2x2xi8> => 1: for each of the 2 values",
    );
}

#[test]
fn an_unknown_body_may_use_dense_resource_as_a_word_of_its_own() {
    let (ctx, text) =
        (Context::default(), "#u.a<dense_resource<>, dense_resource<1>, dense_resource<a b>>");
    assert_eq!(Attribute::parse(&ctx, text).unwrap().display(&ctx).to_string(), text);
}

#[test]
fn distinct_ids_and_resources_are_named_anew() {
    check(
        r#"[distinct[7]<unit>, distinct[3]<1>, distinct[7]<>] => [distinct[0]<>, distinct[1]<1 : i64>, distinct[0]<>]
        [#u.box<distinct[5]<> >, distinct[1]<>] => [#u.box<distinct[0]<> >, distinct[1]<>]
        [distinct[0]<1>, distinct[0]<2>] => 18: another attribute
        dense_resource<"a b"> : tensor<2xi8>
        #u.a<dense_resource<blob> , 1>
        #u.a<dense_resource< blob >> => #u.a<dense_resource<blob>>
        dense_resource<a> : i32 => 1: vector, tensor or memref"#,
    );
}

#[test]
fn unknown_bodies_are_kept_as_text() {
    check(
        r#"!u.path<usr//lib, (i8) -> i8, "a>b">
        [#u.flag, #u.lit<7> : i16, #u<"a">, #u<a b>, #u<>]
        #u<a.b<c>> : none => #u.a.b<c>
        #u.a<#undefined, !u.b, a@b.c, @ 1, @x::@"y z", distinct>
        memref<8x!u.t, #u.bank<2>>
        memref<8xi16, #u.layout, 1>
        vector<2x!u.t>
        #u.a<(]> => 7: unbalanced
        #u.a<<> => 5: never closed
        #u.a <b> => 6: end of the input
        #u-v.a => 1: name of a dialect
        #builtin.a => 1: registered
        !a => 1: '!a' is not defined"#,
    );
}

#[test]
fn locations_are_simplified() {
    check(
        r#"loc("f":1) => loc("f":1:0)
        loc("f":4294967295:70000)
        loc("f":4294967296:1) => 9: out of range
        loc("f":1:2 to :2) => loc("f":1:2)
        loc("f":1:2 to 1:5) => loc("f":1:2 to :5)
        loc(callsite("n"("f":1:2 to 3:4) at unknown))
        loc("n"(unknown)) => loc("n")
        loc(fused["a", "a", unknown, fused["b", "a"]]) => loc(fused["a", "b"])
        loc(fused["a"]) => loc("a")
        loc(fused[]) => loc(unknown)
        loc(fused<1>[]) => loc(fused<1 : i64>[unknown])
        loc(1) => 5: expected a location"#,
    );
}

#[test]
fn line_endings_do_not_change_an_unknown_body() {
    let ctx = Context::default();
    assert_eq!(
        Attribute::parse(&ctx, "#u<a\r\n@b\r\n>").unwrap().display(&ctx).to_string(),
        "#u<a\n@b\n>"
    );
}

#[test]
fn errors_count_lines_through_comments_and_unknown_bodies() {
    let error = |text| Attribute::parse(&Context::default(), text).unwrap_err().to_string();
    assert_eq!(
        error("[ // ]\r\n\t#u.a<\n distinct[0]<>\n>, ?]"),
        "<text>:4:4: error: expected an attribute"
    );
    assert_eq!(error("\n [1 // missing\n\n 2]"), "<text>:2:4: error: expected ',' or ']'");
}
