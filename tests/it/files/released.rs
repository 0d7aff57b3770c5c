//! The files in `tests/released`, which every later version must read whole.
//!
//! `VERSION/PROGRAM.FORM.mlir` was printed by that version's `ixir-opt`, with the flags for the
//! [`options`] of its form. Together they have every op, type, attribute and location that it knew.

use std::fs;
use std::path::Path;

use ixir::text::PrintOptions;

use super::reprint;

fn released(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/released/{name}.mlir"));
    fs::read_to_string(path).unwrap()
}

fn options(form: &str) -> PrintOptions {
    let plain = PrintOptions::new();
    match form {
        "custom" => plain,
        "locations" => plain.debug_info(),
        "generic" => plain.generic().debug_info(),
        "local" => plain.local_scope().debug_info(),
        "users" => plain.value_users(),
        _ => panic!("there is no form '{form}'"),
    }
}

#[test]
fn released_text_is_printed_as_it_was_read() {
    for (program, forms) in [
        ("0.1/ops", &["custom", "locations", "generic", "users"][..]),
        ("0.1/values", &["custom", "locations", "generic", "local"]),
        ("0.1/later_dialects", &["custom", "generic"]),
    ] {
        for form in forms {
            let text = released(&format!("{program}.{form}"));
            assert_eq!(
                reprint(&text, options(form)).trim_end(),
                text.trim_end(),
                "{program}.{form}"
            );
        }
    }
}

#[cfg(feature = "llvm")]
#[test]
fn ops_that_a_release_did_not_know_are_read_by_their_dialects() {
    let ctx = &ixir::context::Context::new(ixir::dialects::all());
    for form in ["custom", "generic"] {
        let (ir, module) =
            crate::program::parse(ctx, &released(&format!("0.1/later_dialects.{form}")));
        module.verify(&ir).unwrap();
        let text = module.display(&ir).to_string();
        for part in [
            r#"#di_file = #llvm.di_file<"a.c" in "/src">"#,
            "llvm.func internal @load(%arg0: !llvm.ptr) -> i32 attributes {u.file = #di_file}",
            "llvm.load %arg0 {alignment = 4 : i64} : !llvm.ptr -> i32",
            "index.constant 1",
            "memref.load %arg0[%idx1] : memref<?xf32>",
            "math.sqrt %0 : f32",
        ] {
            assert!(text.contains(part), "no {part:?} in {text}");
        }
    }
}

/// MLIR cannot read these spellings, so they are no longer printed.
#[test]
fn spellings_that_have_changed_keep_their_meaning() {
    let sparse = |pair: &str, element: &str| {
        let (indices, values) = (["[1]"; 104].join(", "), [pair; 52].join(", "));
        format!("sparse<[{indices}], [{values}]> : tensor<2x{element}>")
    };
    let (bits, bytes) = (sparse("true, false", "i1"), sparse("1, 2", "i8"));
    let least = "(-9223372036854775807 - 1)";
    let meant = format!(
        r#""u.sparse"() {{bits = {bits}, bytes = {bytes}, few = sparse<[[1], [1]], [2, 3]> : tensor<2xi8>}} : () -> ()
        "u.least"() {{map = affine_map<(d0) -> (d0 * {least}, d0 + {least}, {least})>}} : () -> ()
        func.func @switches(%x: i64, %y: i128) {{
          %pair:2 = "u.pair"() : () -> (i8, i8)
          cf.switch %x : i64, [default: ^wide, -1: ^wide]
        ^wide:
          "cf.switch"(%y, %pair#1)[^end, ^wide] <{{
            case_operand_segments = array<i32: 0>,
            case_values = dense<18446744073709551616> : vector<1xi128>,
            operandSegmentSizes = array<i32: 1, 1, 0>
          }}> : (i128, i8) -> ()
        ^end(%z: i8):
          return
        }}"#
    );
    let generic = PrintOptions::new().generic();
    assert_eq!(reprint(&released("0.1/respelled.custom"), generic), reprint(&meant, generic));
}
