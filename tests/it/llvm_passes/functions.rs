//! What linkage and attributes let `symbol-dce`, `sccp` and `remove-dead-values` do, and aliases.

use ixir::analysis::{Alias, AliasAnalysis};

use super::{check_lacks, check_order, context, run};
use crate::program::{find, parse};

#[test]
fn unused_definitions_go_if_their_linkage_allows() {
    for (linkage, is_kept) in [
        ("internal", false),
        ("private", false),
        ("linkonce", false),
        ("linkonce_odr", false),
        ("available_externally", false),
        ("external", true),
        ("weak", true),
        ("weak_odr", true),
    ] {
        let function = format!("llvm.func {linkage} @unused() {{ llvm.return }}");
        let global = format!("llvm.mlir.global {linkage} @unused(0 : i32) : i32");
        for text in [function, global] {
            assert_eq!(run("symbol-dce", &text).contains("@unused"), is_kept, "{text}");
        }
    }
    let member = "llvm.comdat @all { llvm.comdat_selector @group any }
                  llvm.func linkonce_odr @unused() comdat(@all::@group) { llvm.return }";
    check_order(&run("symbol-dce", member), &["@unused"]);
}

const PROGRAM: &str =
    "llvm.func internal @callee(%p: !llvm.ptr {u.argument}, %unused: i32) -> !llvm.ptr {
      llvm.return %p : !llvm.ptr
    }
    llvm.func @caller(%p: !llvm.ptr, %n: i32) -> !llvm.ptr {
      %null = llvm.mlir.zero : !llvm.ptr
      %r = llvm.call @callee(%null, %n) : (!llvm.ptr, i32) -> !llvm.ptr
      llvm.return %r : !llvm.ptr
    }";

#[test]
fn values_are_followed_only_into_the_body_that_will_run_on_them() {
    check_lacks(&run("sccp", PROGRAM), "llvm.return %arg0");
    check_order(&run("remove-dead-values", PROGRAM), &["{u.argument})", "llvm.call @callee(%0)"]);
    let constant =
        PROGRAM.replace("llvm.return %p", "%z = llvm.mlir.zero : !llvm.ptr  llvm.return %z");
    check_order(&run("sccp", &constant.replace("internal", "")), &["llvm.call", "llvm.return %0"]);
    for text in [PROGRAM, &constant] {
        for text in [
            text.replace("u.argument", "llvm.byval = i32"),
            text.replace("internal", "weak"),
            text.replace("internal", "linkonce_odr"),
            text.replace("llvm.call", "llvm.call musttail"),
        ] {
            assert_eq!(run("sccp,remove-dead-values", &text), run("", &text));
        }
    }
}

#[test]
fn an_unused_result_is_removed() {
    let text = PROGRAM.replace("llvm.return %r", "llvm.return %p");
    check_order(
        &run("remove-dead-values", &text),
        &["@callee() {", "llvm.call @callee() : () -> ()"],
    );
}

#[test]
fn a_guess_of_sccp_leaves_no_trace_in_an_address() {
    let text = "llvm.func @f(%p: !llvm.ptr, %n: i64, %again: i1) {
          %one = llvm.mlir.constant(1 : i64) : i64
          llvm.br ^loop(%one : i64)
        ^loop(%i: i64):
          %cell = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i64
          llvm.store %i, %cell : i64, !llvm.ptr
          llvm.cond_br %again, ^loop(%n : i64), ^done
        ^done:
          llvm.return
        }";
    check_order(&run("sccp", text), &["llvm.getelementptr %arg0[%1]"]);
}

#[test]
fn pointers_are_told_apart_by_their_objects() {
    let (ir, module) = parse(
        &context(),
        r#"llvm.mlir.global @g() : i32
        llvm.func @f(%given: !llvm.ptr, %n: i32) {
          %slot = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
          %same = llvm.getelementptr %slot[0] : (!llvm.ptr) -> !llvm.ptr, i32
          %some = llvm.getelementptr %slot[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i32
          %global = llvm.mlir.addressof @g : !llvm.ptr
          "u.use"(%slot, %same, %some, %global, %given) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
          llvm.return
        }"#,
    );
    let pointers = Vec::from_iter(find(&ir, module, "u.use").operands(&ir));
    let mut analysis = AliasAnalysis::new();
    let answers = [(0, 1), (0, 2), (2, 3), (2, 4), (3, 4)]
        .map(|(a, b)| analysis.alias(&ir, pointers[a], pointers[b]));
    assert_eq!(answers, [Alias::Must, Alias::May, Alias::No, Alias::No, Alias::May]);
}
