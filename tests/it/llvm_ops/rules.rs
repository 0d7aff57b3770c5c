//! One program for each rule of the verifiers, which breaks it.

use super::{context, in_function};
use crate::program::check_invalid;

#[track_caller]
fn check_bodies(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(body, message)| check_invalid(&context(), &in_function(body), message));
}

#[track_caller]
fn check_modules(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(text, message)| check_invalid(&context(), text, message));
}

#[test]
fn casts() {
    check_bodies(&[
        ("%0 = llvm.sext %i : i32 to i32", "wider than its operand"),
        ("%0 = llvm.zext %v : vector<2xi32> to i64", "one shape"),
        ("%0 = llvm.bitcast %p : !llvm.ptr to i64", "a pointer and another type"),
        ("%0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>", "address space"),
        ("%0 = llvm.bitcast %p : !llvm.ptr to vector<1x!llvm.ptr>", "a pointer and a vector"),
    ]);
}

#[test]
fn memory() {
    check_bodies(&[
        ("%0 = llvm.load %p : !llvm.ptr -> !llvm.void", "that has a size"),
        ("%0 = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i8", "needs a pointer"),
        ("%0 = llvm.load %p atomic acquire : !llvm.ptr -> i8", "needs an alignment"),
        ("%0 = llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i24", "atomically"),
        ("llvm.store %i, %p atomic acquire {alignment = 4} : i32, !llvm.ptr", "'acquire'"),
        (r#"llvm.store %i, %p {syncscope = "x"} : i32, !llvm.ptr"#, "is not atomic"),
        (r#"%0 = llvm.alloca %i x !llvm.target<"x"> : (i32) -> !llvm.ptr"#, "in memory"),
        ("%0 = llvm.atomicrmw fadd %p, %i monotonic : !llvm.ptr, i32", "cannot apply 'fadd'"),
        ("%0 = llvm.atomicrmw add %p, %i unordered : !llvm.ptr, i32", "or stronger"),
        ("%0 = llvm.cmpxchg %p, %i, %i seq_cst release : !llvm.ptr, i32", "cannot release"),
        ("llvm.fence monotonic", "acquires or releases"),
    ]);
}

#[test]
fn indices() {
    let gep = |rest: &str| format!("%0 = llvm.getelementptr {rest}");
    check_bodies(&[
        (
            &gep("%p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>"),
            "must be a constant",
        ),
        (&gep("%p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8)>"), "no such field"),
        (&gep("%p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i8"), "has no parts"),
        (&gep("%p[-2147483648] : (!llvm.ptr) -> !llvm.ptr, i8"), "one operand for each"),
        (&gep("inbounds_flag %p[0] : (!llvm.ptr) -> !llvm.ptr, i8"), "without 'nusw'"),
        (
            r#"%0 = "llvm.extractvalue"(%s) <{position = array<i64: 0>}> : (!llvm.struct<(i32, array<2 x f32>)>) -> f32"#,
            "a part that is 'i32'",
        ),
    ]);
}

#[test]
fn constants() {
    for (constant, message) in [
        ("(1) : f32", "needs an integer type"),
        ("(1.0 : f32) : f64", "another format"),
        ("(1.0 : f32) : i8", "another width"),
        (r#"("abc") : !llvm.array<2 x i8>"#, "as many 'i8'"),
        ("([1]) : !llvm.struct<(i32)>", "its field's type"),
        ("([1]) : !llvm.array<1 x i64>", "only an array of structs"),
        ("([[1, 2]]) : !llvm.array<1 x struct<(i64)>>", "one item for each field"),
        ("(dense<1> : tensor<3xi8>) : !llvm.array<2 x vector<2xi8>>", "numbers of elements"),
        ("(dense<[1, 2]> : vector<2xi8>) : vector<[2]xi8>", "needs a splat"),
        ("(@g) : !llvm.ptr", "it must be a number"),
    ] {
        check_bodies(&[(&format!("%0 = llvm.mlir.constant{constant}"), message)]);
    }
}

#[test]
fn calls() {
    check_bodies(&[
        ("llvm.call @missing() : () -> ()", "is not defined"),
        ("llvm.call @g() : () -> ()", "is not an 'llvm.func'"),
        ("%0 = llvm.call @unary(%n) : (i64) -> i32", "arguments to match"),
        ("llvm.call @unary(%i) : (i32) -> ()", "results to match"),
        ("%0 = llvm.call @printf(%p) : (!llvm.ptr) -> i32", "needs 'vararg(...)'"),
        ("llvm.call %p() vararg(!llvm.func<void ()>) : !llvm.ptr, () -> ()", "to be variadic"),
        (
            "llvm.call %p() vararg(!llvm.func<void (i8, ...)>) : !llvm.ptr, () -> ()",
            "arguments to match",
        ),
        ("llvm.call %i() : i32, () -> ()", "a pointer as its first operand"),
        (r#"llvm.call %p() {op_bundle_tags = ["a"]} : !llvm.ptr, () -> ()"#, "one tag for each"),
        (r#"llvm.call_intrinsic "trap"() : () -> ()"#, "starts with 'llvm.'"),
        (r#"llvm.inline_asm tail_call_kind = <musttail> "", "" : () -> ()"#, "'musttail'"),
    ]);
}

#[test]
fn a_call_between_functions_with_debug_information_needs_a_location() {
    let text = r#"#file = #llvm.di_file<"a.c" in "">
        #function = #llvm.di_subprogram<scope = #file, name = "f", file = #file>
        llvm.func @f() {
          llvm.call @f() : () -> () loc(unknown)
          llvm.return
        } loc(fused<#function>["a.c":1:1])"#;
    check_invalid(&context(), text, "needs a location");
}

#[test]
fn branches_and_exceptions() {
    check_bodies(&[
        ("llvm.return %i : i32  ^next:", "function's results"),
        ("llvm.cond_br %b weights([0, 0]), ^next, ^next  ^next:", "not zero"),
        (
            "llvm.switch %i : i32, ^next [] {branch_weights = array<i32: 1, 2>}  ^next:",
            "needs 1 weights",
        ),
        (
            r#""llvm.indirectbr"(%p, %i)[^next] <{indbr_operand_segments = array<i32: 2>}> : (!llvm.ptr, i32) -> ()  ^next:"#,
            "to divide its arguments",
        ),
        ("llvm.invoke %p() to ^next unwind ^next : !llvm.ptr, () -> ()  ^next:", "must unwind to"),
        ("%0 = llvm.landingpad : i32", "needs a clause"),
        ("%0 = llvm.landingpad (catch %p : !llvm.ptr) : i32", "can catch only"),
        (
            "%z = llvm.mlir.zero : i32  %0 = llvm.landingpad (catch %z : i32) : i32",
            "can catch only",
        ),
        (
            "%0 = llvm.landingpad cleanup : i32  llvm.resume %n : i64  ^next:",
            "the other exceptions",
        ),
        ("llvm.blocktag <id = 1>  llvm.blocktag <id = 1>", "repeats a tag"),
        (
            "%0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr",
            "no block with this tag",
        ),
    ]);
    check_modules(&[(
        "llvm.func @f() { %0 = llvm.landingpad cleanup : i32  llvm.return }",
        "'personality'",
    )]);
}

#[test]
fn functions() {
    check_modules(&[
        ("llvm.func internal @f()", "has no body"),
        ("llvm.func common @f() { llvm.return }", "'common'"),
        ("llvm.func @f() attributes {no_inline, always_inline} { llvm.return }", "both"),
        ("llvm.func @f() attributes {optimize_none} { llvm.return }", "needs 'no_inline'"),
        ("llvm.func @f() comdat(@f)", "not an 'llvm.comdat_selector'"),
        ("llvm.func @f(i32 {llvm.nonnull})", "only for pointers"),
        ("llvm.func @f(!llvm.ptr {llvm.byval})", "needs a type"),
        ("llvm.func @f() -> (!llvm.ptr {llvm.nocapture})", "only for arguments"),
    ]);
}

#[test]
fn globals() {
    let zero = "{ %0 = llvm.mlir.zero : i8  llvm.return %0 : i8 }";
    check_modules(&[
        ("llvm.mlir.global @g() : !llvm.token", "a global of LLVM can have"),
        (r#"llvm.mlir.global @g("ab") : !llvm.array<3 x i8>"#, "holds a string"),
        ("llvm.mlir.global common @g(1 : i8) : i8", "must be zero"),
        ("llvm.mlir.global appending @g() : i8", "must be an array"),
        ("llvm.mlir.global @g() {alignment = 3} : i8", "power of two"),
        ("llvm.mlir.global @g() {addr_space = -1 : i32} : i8", "negative"),
        (&format!("llvm.mlir.global @g(1 : i8) : i8 {zero}"), "both a value"),
        (&format!("llvm.mlir.global @g() : i32 {zero}"), "initializer's results"),
        ("llvm.mlir.global @g() : i8 { llvm.return }", "to return a value"),
        ("llvm.mlir.global @g() : i8 { llvm.intr.trap  llvm.return }", "has effects"),
        (&format!("llvm.mlir.alias @a : i8 {zero}"), "returns a pointer"),
        (&format!("llvm.mlir.alias common @a : i8 {zero}"), "linkage 'common'"),
        (
            "llvm.func @f()  llvm.mlir.ifunc @i : !llvm.func<void ()>, !llvm.ptr @f",
            "not defined in this module",
        ),
        (
            "llvm.func @f()  llvm.mlir.global_dtors dtors = [@f], priorities = [], data = []",
            "one priority",
        ),
        (
            "llvm.func @f()  llvm.mlir.global_ctors ctors = [@f], priorities = [1 : i32], data = [@f]",
            "has no body",
        ),
        ("llvm.comdat @c { llvm.func @f() }", "only selectors"),
    ]);
    check_bodies(&[
        ("%0 = llvm.mlir.addressof @g : !llvm.ptr<1>", "another address space"),
        ("%0 = llvm.dso_local_equivalent @g : !llvm.ptr", "is not a function"),
        (r#"llvm.linker_options ["a"]"#, "directly inside a module"),
    ]);
}
