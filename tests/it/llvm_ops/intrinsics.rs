//! The intrinsics that are declared from a table.

use ixir::dialects::llvm::{Intrinsic, IntrinsicArgument};

use super::{check_contains, context, in_function, valid};
use crate::program::{check_invalid, check_reprint};

/// Each op, with its call in LLVM's terms: the name, the overloaded types and the arguments.
const CALLS: &[(&str, &str)] = &[
    (
        "%0 = llvm.intr.fma(%x, %x, %x) {fastmathFlags = #llvm.fastmath<fast>} : (f32, f32, f32) -> f32",
        "llvm.fma f32 (%, %, %)",
    ),
    ("%0 = llvm.intr.powi(%x, %i) : (f32, i32) -> f32", "llvm.powi f32 i32 (%, %)"),
    ("%0 = llvm.intr.lround(%x) : (f32) -> i64", "llvm.lround i64 f32 (%)"),
    ("%0 = llvm.intr.frexp(%x) : (f32) -> !llvm.struct<(f32, i32)>", "llvm.frexp f32 i32 (%)"),
    (
        r#"%0 = "llvm.intr.sadd.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>"#,
        "llvm.sadd.with.overflow i32 (%, %)",
    ),
    (
        r#""llvm.intr.memset.inline"(%p, %c) <{isVolatile = true, len = 4 : i32}> : (!llvm.ptr, i8) -> ()"#,
        "llvm.memset.inline !llvm.ptr i32 (%, %, 4 : i32, true)",
    ),
    (
        "%0 = llvm.intr.invariant.start -1, %p : !llvm.ptr",
        "llvm.invariant.start !llvm.ptr (-1 : i64, %)",
    ),
    ("llvm.intr.vacopy %p to %p : !llvm.ptr, !llvm.ptr", "llvm.va_copy !llvm.ptr (%, %)"),
    ("llvm.intr.ubsantrap <{failureKind = 3 : i8}> {note}", "llvm.ubsantrap (3 : i8)"),
    (
        "%0 = llvm.intr.experimental.constrained.sitofp %i upward strict : i32 to f32",
        "llvm.experimental.constrained.sitofp f32 i32 (%, round.upward, fpexcept.strict)",
    ),
    (
        "%0 = llvm.intr.vector.insert %v, %v[0] : vector<2xi32> into vector<2xi32>",
        "llvm.vector.insert vector<2xi32> vector<2xi32> (%, %, 0 : i64)",
    ),
];

#[test]
fn an_op_knows_its_call() {
    for &(text, expected) in CALLS {
        let (ir, module) = valid(&in_function(text));
        check_contains(&ir, module, text);
        check_reprint(&ir, module);
        let (op, intrinsic) =
            module.walk(&ir).find_map(|op| Some((op, Intrinsic::of(op, &ir)?))).unwrap();
        let types: String =
            intrinsic.overloaded_types(op, &ir).map(|ty| format!(" {}", ty.display(&ir))).collect();
        let arguments = intrinsic.arguments(op, &ir).map(|argument| match argument {
            IntrinsicArgument::Value(_) => "%".to_owned(),
            IntrinsicArgument::Immediate(constant) => constant.display(&ir).to_string(),
            IntrinsicArgument::Metadata(text) => text.as_str(&ir).unwrap().to_owned(),
            other => panic!("{other:?}"),
        });
        let arguments = arguments.collect::<Vec<_>>().join(", ");
        assert_eq!(format!("{}{types} ({arguments})", intrinsic.llvm_name()), expected);
    }
}

#[test]
fn each_name_is_in_the_table_once() {
    assert!(
        Intrinsic::all().all(|intrinsic| Intrinsic::named(intrinsic.op_name()) == Some(intrinsic))
    );
    assert_eq!(Intrinsic::named("llvm.intr.novel"), None);
}

#[test]
fn types_and_immediate_arguments_are_checked() {
    for (text, message) in [
        ("%0 = llvm.intr.sqrt(%i) : (i32) -> i32", "a float of LLVM"),
        (
            "%0 = llvm.intr.sincos(%x) : (f32) -> !llvm.struct<(f32, f64)>",
            "two values like its operand",
        ),
        (r#"%0 = "llvm.intr.ctlz"(%i) : (i32) -> i32"#, "is_zero_poison"),
        ("llvm.intr.ubsantrap <{failureKind = 3 : i32}>", "an 'i8'"),
        (r#"%0 = "llvm.intr.vector.reduce.add"(%v) : (vector<2xi32>) -> i8"#, "operands' lanes"),
        (
            "%a = llvm.mlir.zero : vector<2x!llvm.ptr>
             %m = llvm.mlir.zero : vector<2xi1>
             %0 = llvm.intr.masked.gather %a, %m, %v, %v {alignment = 4 : i32}
               : (vector<2x!llvm.ptr>, vector<2xi1>, vector<2xi32>, vector<2xi32>) -> vector<2xi32>",
            "at most one vector",
        ),
    ] {
        check_invalid(&context(), &in_function(text), message);
    }
}
