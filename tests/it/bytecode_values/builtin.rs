//! The builtin dialect's values, and those that are stored as text.

use ixir::context::limits::MAX_NESTING;

use super::*;

const TYPES: &str = "[
    none, index, i0, i1, si8, ui64, i16777215, bf16, f16, f32, f64, f80, f128, tf32, f8E5M2,
    complex<f32>, tuple<>, tuple<i1, tuple<f32>>, (i1, f32) -> (), () -> (index, i8),
    vector<f32>, vector<2x3xi8>, vector<2x[4]xf32>, tensor<f32>, tensor<0x?x9223372036854775807xi1>,
    tensor<*xf32>, tensor<4xf32, \"encoding\">, memref<f32>, memref<4x?xf32>, memref<4xf32, 3>,
    memref<4xf32, strided<[2], offset: ?>, \"space\">, memref<4xf32, affine_map<(i) -> (i + 1)>>,
    memref<*xf32>, memref<*xf32, 1>, !u.plain, !u<\"any text\" [1]>, tensor<2x!u.element<i1>>]";

const ATTRIBUTES: &str = r#"[
    unit, true, false, 0 : i0, -1 : i7, 255 : ui8, -1 : i9, -9223372036854775808, 7 : index,
    0 : i65, -1 : i65, 18446744073709551616 : i200, -5 : si128,
    1.5, -0.0 : f32, 0x7FC1 : bf16, 1.5 : f80, -2.5 : f128, 0.5 : tf32, 1.0 : f8E5M2, 1.0 : f4E2M1FN,
    "", "a\00b\FF", "typed" : i8, "typed, and longer than the others" : i8, [], [[1], {}], {b = 1, a},
    @f, @a::@b::@c, array<i1: true, false>, array<i64>, array<f32: 1.0, 2.0>,
    dense<> : tensor<0xi1>, dense<true> : tensor<3xi1>, dense<false> : vector<100xi1>,
    dense<[true, false, true]> : tensor<3xi1>, dense<"0x0102030405060708A9"> : tensor<72xi1>,
    dense<[1, -2]> : tensor<2xi17>, dense<0> : tensor<2xi0>, dense<[1, 2]> : tensor<2xindex>,
    dense<7> : tensor<1000000000000xi8>, dense<[1.0, 2.0]> : vector<2xtf32>,
    dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>, dense<"a"> : tensor<3x!u.s>,
    dense<["a", "b"]> : tensor<2x!u.s>, dense<["a", "much longer than the first of the two"]> : tensor<2x!u.s>,
    sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>, affine_set<(i) : (i >= 0)>, strided<[?, 1]>,
    #u.plain, #u.typed<@f> : i8, loc(unknown), loc("a":1:2), loc("a":4000000000:70000),
    loc("a":1:2 to :9), loc("a":1:2 to 3:4), loc("name"), loc("name"("b":1:1)),
    loc(callsite("a":1:2 at "b":3:4)), loc(fused["a":1:2, "b":3:4]), loc(fused<"why">[unknown])]"#;

#[test]
fn every_kind_of_type_and_attribute_comes_back() {
    let file = check_round_trip(&holding(TYPES));
    assert!(!contains(&file, "tensor") && !contains(&file, "memref") && contains(&file, "tf32"));
    let file = check_round_trip(&holding(ATTRIBUTES));
    assert!(!contains(&file, "loc(") && !contains(&file, "array") && !contains(&file, "sparse"));
    check_round_trip(&holding("dense<[(true, false), (false, true)]> : tensor<2xcomplex<i1>>"));
    check_round_trip(&holding("[array<i0: 0, 0>, memref<4xf32, #u.layout_or_space>]"));
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn mlir_reads_every_kind_of_type_and_attribute() {
    check_with_mlir(&holding(TYPES));
    check_with_mlir(&holding(ATTRIBUTES));
}

#[test]
fn large_elements_keep_their_place_among_other_entries() {
    let dense = |byte: &str| format!("dense<\"0x{}00\"> : tensor<5001xi8>", byte.repeat(5000));
    check_round_trip(&holding(&format!("[{}, 1, {}, #u.a]", dense("01"), dense("02"))));
}

#[test]
fn many_positions_in_several_files_come_back() {
    let op = |n: u32| format!("\"u.op\"() : () -> () loc(\"f{}\":{}:{})\n", n % 3, n % 9973, n % 7);
    check_round_trip(&String::from_iter((0..20_000).map(op)));
}

#[test]
fn distinct_attributes_keep_their_identity_inside_text() {
    let text = holding(
        "[#u.a<distinct[0]<1>>, #u.b<distinct[1]<1>, distinct[0]<1>>, distinct[1]<1>, distinct[2]<>,
          !u.t<distinct[3]<[distinct[2]<>]>>, distinct[3]<[distinct[2]<>]>, distinct[4]<>]",
    );
    check_round_trip(&text);
}

#[test]
fn resources_keep_their_blobs_inside_text() {
    let resources =
        r#"{-# dialect_resources: {builtin: {a: "0x0400000001", b: "0x0800000002"}} #-}"#;
    let uses =
        "[#u.x<dense_resource<a>>, #u.y<dense_resource<b>>, dense_resource<b> : tensor<1xi8>]";
    check_round_trip(&format!("{}\n{resources}", holding(uses)));

    // A body that is only a resource is printed after a dot.
    for only in ["#u<dense_resource<a>>", "!u<dense_resource<a>>", "#u.dense_resource<a> : i8"] {
        let file = check_round_trip(&format!("{}\n{resources}", holding(only)));
        assert!(print(&read(&context(), &file).unwrap()).contains("0x0400000001"), "{only}");
    }
}

#[test]
fn an_alias_inside_an_unknown_body_is_written_out() {
    let text = format!("#sizes = [1, 2]\n!word = i16\n{}", holding("#u.a<#sizes, !word>"));
    let copy = read(&context(), &encode(&context(), &text)).unwrap();
    assert!(print(&copy).contains("#u.a<[1, 2], i16>"));
}

#[test]
fn text_that_would_be_too_large_is_refused() {
    let level = |n: u32| format!("#a{} = #u.pair<#a{n}, #a{n}>\n", n + 1);
    let text = format!("#a0 = 1\n{}{}", String::from_iter((0..40).map(level)), holding("#a40"));
    let (ir, module) = parse(&context(), &text);
    let error = module.to_bytecode(&ir).unwrap_err();
    assert!(error.message().contains("the dialect 'u' can be stored only as text"), "{error}");
}

#[test]
fn values_at_the_limit_on_nesting_come_back() {
    on_large_stack(|| {
        for core in ["1.5", "@a::@b", "loc(\"a\":1:2)", "memref<2xf32>", "#u.a", "strided<[1]>"] {
            let nested =
                |depth| holding(&format!("{}{core}{}", "[".repeat(depth), "]".repeat(depth)));
            let options = ParseOptions::new().allow_unregistered_dialects();
            let is_valid = |text: &String| Ir::new(&context()).parse_with(text, options).is_ok();
            check_round_trip(&(0..=MAX_NESTING).rev().map(nested).find(is_valid).unwrap());
        }
    });
}
