//! The flags that elide data, skip regions and choose names.

use super::{as_mlir, check, check_fails, opt, outputs};

/// The attribute `value`, as it is printed with `flag`.
#[track_caller]
fn printed(flag: &str, value: &str) -> String {
    let (text, _) = as_mlir(&[flag], &format!("\"u.a\"() {{a = {value}}} : () -> ()"));
    text.split_once("{a = ").unwrap().1.split_once("} : ()").unwrap().0.to_owned()
}

#[test]
fn elements_are_elided_if_more_than_the_limit_are_stored() {
    let flag = "--mlir-elide-elementsattrs-if-larger=2";
    for (value, ty) in [
        ("dense<[1, 2, 3]>", "tensor<3xi8>"),
        (r#"dense<["a", "b", "c"]>"#, "tensor<3x!u.s>"),
        ("sparse<[[0], [1], [2]], 5>", "tensor<9xi8>"),
        ("sparse<[[0, 1], [1, 0]], [1, 2]>", "tensor<3x3xi8>"),
    ] {
        let elided = format!("[dense_resource<__elided__> : {ty}]");
        assert_eq!(printed(flag, &format!("[{value} : {ty}]")), elided);
    }
    for kept in [
        "dense<[1, 2]> : tensor<2xi8>",
        "dense<1> : tensor<9xi8>",
        r#"dense<"a"> : tensor<3x!u.s>"#,
        "sparse<[[0], [1]], [1, 2]> : tensor<9xi8>",
        "array<i8: 1, 2, 3>",
    ] {
        assert_eq!(printed(flag, kept), kept);
    }
}

#[test]
fn nothing_is_computed_from_elided_elements() {
    let source = "func.func @f() -> tensor<2xi8> {
        %a = arith.constant dense<[3, 1]> : tensor<2xi8>
        %b = arith.constant dense<6> : tensor<2xi8>
        %c = arith.muli %a, %b : tensor<2xi8>
        return %c : tensor<2xi8>
    }";
    let (elided, _) = as_mlir(&["--mlir-elide-elementsattrs-if-larger=1"], source);
    assert!(
        elided.contains("arith.constant dense_resource<__elided__> : tensor<2xi8>"),
        "{elided}"
    );
    check(&mut opt(&["--canonicalize"]), &elided, &elided);
}

#[test]
fn the_limit_for_hexadecimal_data_can_be_moved_and_the_data_reads_back() {
    for (list, hex, ty) in [
        ("[1, 2, 3]", "0x010203", "3xi8"),
        ("[true, false]", "0x01", "2xi1"),
        ("[true, false, true, true, true, true, true, true, true]", "0xFD01", "9xi1"),
        ("[1, -2]", "0x010E", "2xi4"),
        ("[(1,2), (3,4)]", "0x01020304", "2xcomplex<i8>"),
    ] {
        let list = format!("dense<{list}> : tensor<{ty}>");
        let hex = format!("dense<\"{hex}\"> : tensor<{ty}>");
        assert_eq!(printed("--mlir-print-elementsattrs-with-hex-if-larger=1", &list), hex);
        assert_eq!(printed("--mlir-print-elementsattrs-with-hex-if-larger=9", &hex), list);
    }
    let long = format!("dense<{:?}> : tensor<101xi8>", Vec::from_iter(0..101));
    assert_eq!(printed("--mlir-print-elementsattrs-with-hex-if-larger=-1", &long), long);
    check_fails(
        &mut opt(&["--mlir-print-elementsattrs-with-hex-if-larger=-2"]),
        "",
        "invalid value",
    );
}

#[test]
fn resources_are_elided_by_the_length_of_their_text() {
    let source = r#""u.a"() {a = dense_resource<r> : tensor<1xi8>} : () -> ()
        {-# dialect_resources: { builtin: { r: "0x0100000007" } },
            external_resources: { e: { yes: true, line: "a\n" } } #-}"#;
    let section = |limit: usize| {
        let (text, _) =
            as_mlir(&[&format!("--mlir-elide-resource-strings-if-larger={limit}")], source);
        assert!(text.contains("dense_resource<r>"));
        Vec::from_iter(text[text.find("{-#").unwrap()..].split_whitespace()).join(" ")
    };
    assert_eq!(section(0), "{-# #-}");
    assert_eq!(section(5), "{-# external_resources: { e: { yes: true } } #-}");
    let external = r#"external_resources: { e: { yes: true, line: "a\0A" } } #-}"#;
    assert_eq!([section(6), section(13)], [(); 2].map(|()| format!("{{-# {external}")));
    let blob = r#"{-# dialect_resources: { builtin: { r: "0x0100000007" } },"#;
    assert_eq!(section(14), format!("{blob} {external}"));
}

#[test]
fn skipped_regions_give_no_aliases() {
    let source = r#""u.a"() ({ "u.b"() {m = affine_map<() -> (1)>} : () -> () }, {})
        {m = affine_map<() -> (2)>} : () -> ()"#;
    let flag = "--mlir-print-skip-regions";
    assert_eq!(as_mlir(&[flag], source).0, "module {...}\n\n");
    let expected =
        "#map = affine_map<() -> (2)>\n\"u.a\"() ({...}, {...}) {m = #map} : () -> ()\n\n";
    assert_eq!(as_mlir(&[flag, "--no-implicit-module"], source).0, expected);
}

/// The values that `source` defines or uses, as they are printed, after checking that they read back.
#[track_caller]
fn names(flags: &[&str], source: &str) -> String {
    let (text, _) = as_mlir(flags, source);
    outputs(&mut opt(&[]), &text);
    let words = text.split(|c: char| c.is_whitespace() || "(),:".contains(c));
    Vec::from_iter(words.filter(|word| word.starts_with('%'))).join(" ")
}

#[test]
fn unique_ids_go_on_from_one_region_to_the_next() {
    let function = |name| {
        format!(
            "func.func @{name}(%x: i8) {{ %a = arith.constant 1 : i8  %b = arith.constant 1 : i8
             %c = \"u.a\"() : () -> i8  return }}"
        )
    };
    let source = function("f") + &function("g");
    let expected = "%arg1 %c1_i8 %c1_i8_1 %1 %arg0 %c1_i8 %c1_i8_0 %0";
    assert_eq!(names(&["--mlir-print-unique-ssa-ids"], &source), expected);
}

#[test]
fn values_take_the_first_name_in_their_locations() {
    let source = r#"func.func @f(%a: i8 loc("x"), %b: i8 loc("arg2"), %c: i8) {
        %d = arith.constant 1 : i8 loc("x")
        %e = arith.constant 2 : i8
        %f:2 = "u.a"() : () -> (i8, i8) loc(callsite("f":1:1 at fused["a b", "c"]))
        %g = "u.a"() : () -> i8 loc("")
        %h = "u.a"() : () -> i8 loc("1")
        return
    ^bb1(%i: i8 loc("y"), %j: i8):
        return
    }"#;
    let flag = "--mlir-use-nameloc-as-prefix";
    assert_eq!(names(&[flag], source), "%x %arg2 %arg2_0 %x_1 %c2_i8 %a_b %0 %_1 %y %1");
    let expected = "%x %arg2 %arg2_0 %x_1 %0 %a_b %1 %_1 %y %2";
    assert_eq!(names(&[flag, "--mlir-print-op-generic"], source), expected);
}
