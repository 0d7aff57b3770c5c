//! Functions, calls and the calling convention.

use ixir::lower::to_llvm::lower_nested;

use super::{check, check_partial, check_pieces, read};
use crate::program::find;

#[test]
fn a_memref_is_passed_as_its_fields_and_results_as_one_struct() {
    check(
        "func.func @f(%m: memref<?xf32, 3> {u.a}, %n: index {llvm.noundef}) -> (index, memref<?xf32, 3>) {
           %r:2 = call @f(%m, %n) : (memref<?xf32, 3>, index) -> (index, memref<?xf32, 3>)
           return %r#0, %r#1 : index, memref<?xf32, 3>
         }",
        &[
            "@f(%arg0: !llvm.ptr<3>, %arg1: !llvm.ptr<3>, %arg2: i64, %arg3: i64, %arg4: i64, %arg5: i64 {llvm.noundef})",
            "-> !llvm.struct<(i64, struct<(ptr<3>, ptr<3>, i64, array<1 x i64>, array<1 x i64>)>)>",
            "llvm.call @f(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5)",
            "llvm.extractvalue",
            "llvm.insertvalue",
        ],
    );
}

#[test]
fn an_unranked_result_is_returned_through_the_heap() {
    check(
        "func.func @f(%m: memref<*xi8>) -> memref<*xi8> {
           %r = call @f(%m) : (memref<*xi8>) -> memref<*xi8>
           return %r : memref<*xi8>
         }",
        &["llvm.call @f(%arg0, %arg1)", "llvm.alloca", "llvm.call @free", "llvm.call @malloc"],
    );
}

#[test]
fn attributes_set_properties_and_calls_follow_them_in_any_order() {
    let callee = "func.func @g(%p: !llvm.ptr {llvm.byval = index}) attributes {
        func.varargs = true, llvm.linkage = #llvm.linkage<internal>, CConv = #llvm.cconv<fastcc>,
        llvm.readnone, no_inline, u.note} { return }";
    let caller = "func.func @f(%p: !llvm.ptr) { call @g(%p) : (!llvm.ptr) -> ()  return }";
    let header = "llvm.func internal fastcc @g(%arg0: !llvm.ptr {llvm.byval = i64}, ...)";
    let call = "llvm.call fastcc @g(%arg0) vararg(!llvm.func<void (ptr, ...)>)";
    check(&[callee, caller].concat(), &[header, "other = none", "no_inline, u.note}", call]);
    check(&[caller, callee].concat(), &[call, header]);
}

#[test]
fn a_function_value_is_a_pointer() {
    check(
        "func.func @f(%n: index) {
           %f = constant @f : (index) -> ()
           call_indirect %f(%n) : (index) -> ()
           return
         }",
        &["%0 = llvm.mlir.addressof @f", "llvm.call %0(%arg0) : !llvm.ptr, (i64) -> ()"],
    );
}

#[test]
fn the_c_interface_takes_pointers_to_descriptors() {
    let signature = "(%m: memref<f32> {llvm.align = 64, llvm.writeonly, my.note}, %n: index) -> memref<f32> attributes {llvm.emit_c_interface}";
    check(
        &format!("func.func @f{signature} {{ return %m : memref<f32> }}"),
        &[
            "@_mlir_ciface_f(%arg0: !llvm.ptr, %arg1: !llvm.ptr {my.note}, %arg2: i64) attributes",
            "llvm.load %arg1",
            "%4 = llvm.call @f(%1, %2, %3, %arg2)",
            "llvm.store %4, %arg0",
        ],
    );
    check(
        &format!("func.func private @f{signature}"),
        &[
            "llvm.func private @f(%arg0",
            "%1 = llvm.alloca",
            "llvm.call @_mlir_ciface_f(%1, %7, %arg3)",
            "llvm.load %1",
            "llvm.func @_mlir_ciface_f(!llvm.ptr, !llvm.ptr {my.note}, i64) attributes",
        ],
    );
}

#[test]
fn a_bare_pointer_stands_for_a_static_memref() {
    check(
        "func.func @f(%m: memref<7xi8> {llvm.noalias}) -> memref<7xi8> attributes {llvm.bareptr} {
           %r = call @f(%m) : (memref<7xi8>) -> memref<7xi8>
           return %r : memref<7xi8>
         }",
        &[
            "@f(%arg0: !llvm.ptr {llvm.noalias}) -> !llvm.ptr",
            "(7 : i64)",
            "(!llvm.ptr) -> !llvm.ptr",
        ],
    );
}

#[test]
fn the_address_of_a_function_that_takes_bare_pointers_is_refused() {
    let mut ir = ixir::ir::Ir::new(&ixir::context::Context::new(ixir::dialects::all()));
    let module = ir.parse(
        "func.func private @f(memref<7xi8>) attributes {llvm.bareptr}
         func.func @g(%m: memref<7xi8>) {
           %f = constant @f : (memref<7xi8>) -> ()
           call_indirect %f(%m) : (memref<7xi8>) -> ()
           return
         }",
    );
    let error = ixir::target::llvm::export(&mut ir, module.unwrap()).unwrap_err();
    assert!(error.message().contains("'func.constant'"), "{error}");
}

#[test]
fn a_function_that_cannot_be_lowered_stays_with_all_that_names_it() {
    for (ty, attributes) in [
        ("tensor<1xi8>", ""),
        ("memref<?xi8>", "llvm.bareptr"),
        ("index", "llvm.linkage = 3"),
        ("index", "llvm.emit_c_interface"),
    ] {
        let text = format!(
            "func.func private @_mlir_ciface_f()
             func.func @f(%a: {ty}) attributes {{{attributes}}} {{
               %zero = index.constant 0
               call @f(%a) : ({ty}) -> ()
               %f = constant @f : ({ty}) -> ()
               return
             }}"
        );
        check_partial(
            &text,
            &["func.func @f", "llvm.mlir.constant", " call @f", "= constant @f", " return"],
        );
    }
}

#[test]
fn a_call_in_an_unknown_op_means_the_nearest_function() {
    check_partial(
        r#"func.func private @g()
           func.func private @h()
           "u.scope"() ({
             func.func private @g() -> index
             %0 = func.call @g() : () -> index
             func.call @h() : () -> ()
             func.call @missing() : () -> ()
           }) : () -> ()"#,
        &["llvm.call @g() : () -> i64", "llvm.call @h()", "func.call @missing"],
    );
}

#[test]
fn lowering_one_function_leaves_its_signature_and_calls() {
    let (mut ir, module) = read(
        "func.func @f(%n: index) { %0 = index.add %n, %n  call @f(%0) : (index) -> ()  return }",
    );
    let function = find(&ir, module, "func.func");
    lower_nested(&mut ir, function).unwrap();
    module.verify(&ir).unwrap();
    check_pieces(&module.display(&ir).to_string(), &["func.func @f", "llvm.add", " call @f"]);
}
