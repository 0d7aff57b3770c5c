//! Types, and the ops of arith, index and math.

use ixir::lower::to_llvm::lower_nested;
use ixir::prelude::*;

use super::{check, check_partial, lower, read};
use crate::program::{core, parse};

/// A function with these arguments and this body.
fn function(arguments: &str, body: &str) -> String {
    format!("func.func @f({arguments}) {{ {body}\n return }}")
}

#[test]
fn each_type_becomes_one_of_llvm() {
    check(
        "func.func private @f(index, ui7, f8E5M2, complex<f32>, (tensor<1xf32>) -> (), vector<f16>,
           vector<2x[4]xindex>, !llvm.struct<packed (array<2 x index>)>, i4000)",
        &["@f(i64, i7, i8, !llvm.struct<(f32, f32)>, !llvm.ptr, vector<1xf16>, \
           !llvm.array<2 x vector<[4]xi64>>, !llvm.struct<packed (array<2 x i64>)>, i4000)"],
    );
}

#[test]
fn every_op_of_arith_index_and_math_is_lowered_for_scalars_and_vectors() {
    let ctx = Context::new(ixir::dialects::all());
    let is_wanted =
        |name: &&str| ["arith.", "index.", "math."].iter().any(|own| name.starts_with(own));
    for name in ctx.registered_ops().map(|name| name.as_str(&ctx)).filter(is_wanted) {
        let forms =
            ["%a", "%a, %a", "%a, %b", "%a, %a, %a", "eq, %a, %a", "oeq, %a, %a", "%a to [%a, %a]"];
        let types = ["A", "A to B", "A, B", "A, A to B"];
        let pairs = [
            ("i7", "i1"),
            ("i7", "i200"),
            ("i32", "f32"),
            ("f32", "i32"),
            ("f16", "f64"),
            ("f64", "bf16"),
            ("index", "i7"),
        ];
        let mut candidates = vec![];
        for (a, b) in pairs {
            for shape in ["_", "vector<_>", "vector<2x3x_>"] {
                let [a, b] = [a, b].map(|scalar| shape.replace('_', scalar));
                for (form, ty) in forms.iter().flat_map(|form| types.map(|ty| (form, ty))) {
                    let ty = ty.replace('A', &a).replace('B', &b);
                    candidates.push(function(
                        &format!("%a: {a}, %b: {b}"),
                        &format!("{name} {form} : {ty}"),
                    ));
                }
            }
        }
        for form in ["", "1", "true", "%a, %a", "eq(%a, %a)", "%c, %a, %a : index"] {
            candidates.push(function("%a: index, %c: i1", &format!("{name} {form}")));
        }
        candidates.retain(|text| {
            let mut ir = Ir::new(&ctx);
            ir.parse(text).is_ok_and(|module| module.verify(&ir).is_ok())
        });
        assert!(!candidates.is_empty(), "no form of '{name}' has been tried");
        candidates.iter().for_each(|text| _ = lower(text));
    }
}

#[test]
fn flags_and_attributes_are_kept() {
    check(
        &function(
            "%i: i32, %x: f32, %n: index",
            "arith.addi %i, %i overflow<nsw, nuw> {u.note} : i32
             arith.addi %i, %i : i32
             arith.divsi %i, %i exact : i32
             arith.mulf %x, %x fastmath<reassoc, nsz> : f32
             arith.cmpf ult, %x, %x fastmath<nnan> : f32
             math.rsqrt %x fastmath<afn> : f32
             index.cmp uge(%n, %n)",
        ),
        &[
            "llvm.add %arg0, %arg0 overflow<nsw, nuw> {u.note} : i32",
            "llvm.add %arg0, %arg0 : i32",
            "llvm.sdiv exact",
            "llvm.fmul %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nsz, reassoc>}",
            r#"llvm.fcmp "ult" %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan>}"#,
            "llvm.intr.sqrt(%arg1) {fastmathFlags = #llvm.fastmath<afn>}",
            r#"llvm.icmp "uge""#,
        ],
    );
}

#[test]
fn constants_get_the_types_of_their_results() {
    check(
        &function(
            "",
            "arith.constant -1 : index
             arith.constant 1.0 : f8E5M2
             arith.constant dense<[1, -2]> : vector<2xindex>
             arith.constant 0x100000000000000000000 : i81",
        ),
        &["(-1 : i64)", "(60 : i8)", "(dense<[1, -2]> : vector<2xi64>)", "6176 : i81)"],
    );
}

#[test]
fn each_module_has_the_index_of_its_data_layout() {
    let body = "index.sizeof  arith.constant 0x100000002 : index  index.casts %n : index to i32";
    let function = function("%n: index", body);
    let layout = "attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>}";
    check(
        &format!("module {layout} {{ module {{ {function} }} }} {function}"),
        &[
            "@f(%arg0: i32)",
            "(32 : i32)",
            "(2 : i32) : i32\n        llvm.return",
            "@f(%arg0: i64)",
            "trunc",
        ],
    );
}

#[test]
fn a_vector_of_several_dimensions_is_computed_row_by_row() {
    check(
        &function(
            "%v: vector<2x1x4xi8>, %c: i1",
            "arith.extsi %v : vector<2x1x4xi8> to vector<2x1x4xi32>
             arith.select %c, %v, %v : vector<2x1x4xi8>",
        ),
        &[
            "llvm.extractvalue %arg0[0, 0]",
            "vector<4xi8> to vector<4xi32>",
            "[0, 0] : !llvm.array<2 x array<1 x vector<4xi32>>>",
            "llvm.extractvalue %arg0[1, 0]",
            "llvm.select %arg1, %arg0, %arg0",
        ],
    );
}

#[test]
fn functions_without_an_intrinsic_are_called_in_the_c_library() {
    let body = "math.erf %h : vector<2xf16>  math.cbrt %d : f64  math.log1p %l : f80";
    check(
        &(function("%h: vector<2xf16>, %d: f64, %l: f80", body)
            + "func.func private @cbrt(f64) -> f64"),
        &[
            "func @log1pl(f80)",
            "func @erff(f32)",
            "fpext",
            "call @erff",
            "call @erff",
            "call @cbrt(",
        ],
    );
    let taken = function("%d: f64", "math.cbrt %d : f64") + "func.func private @cbrt(i8)";
    check_partial(&taken, &["math.cbrt"]);
}

#[test]
fn an_op_that_llvm_cannot_express_stays_between_casts() {
    for (ty, op) in [
        ("f8E5M2", "arith.addf %a, %a"),
        ("vector<[2]xf32>", "math.erf %a"),
        ("vector<100000x100000x2xi8>", "arith.addi %a, %a"),
        ("i16777215", "arith.mului_extended %a, %a"),
        ("tensor<2xi8>", "arith.addi %a, %a"),
        ("tf32", "arith.negf %a"),
    ] {
        let name = op.split(' ').next().unwrap();
        check_partial(&function(&format!("%a: {ty}"), &format!("{op} : {ty}")), &[name]);
    }
}

#[test]
fn lowering_needs_the_llvm_dialect_and_a_known_layout() {
    let unknown_layout = read("module attributes {u.a} {}");
    let (mut ir, module) = parse(&core(), "module {}");
    let error = lower_nested(&mut ir, module).unwrap_err().to_string();
    assert!(error.contains("the llvm dialect is not registered"), "{error}");

    let (mut ir, module) = unknown_layout;
    ir.set_attribute(module, "dlti.dl_spec", Attribute::unit(&ir));
    let error = lower_nested(&mut ir, module).unwrap_err().to_string();
    assert!(error.contains("its data layout is unknown"), "{error}");
}
