//! Each op is printed as it is written, and reads back from either form.

use super::{check_contains, context, in_function, valid};
use crate::program::{check_reprint, check_unreadable, generic};

#[track_caller]
fn check_module(text: &str) {
    let (ir, module) = valid(text);
    check_contains(&ir, module, text);
    check_reprint(&ir, module);
}

#[track_caller]
fn check_body(body: &str) {
    let (ir, module) = valid(&in_function(body));
    check_contains(&ir, module, body);
    check_reprint(&ir, module);
}

#[test]
fn arithmetic_and_casts() {
    check_body(
        r#"%0 = llvm.add %i, %i overflow<nsw, nuw> : i32
           %1 = llvm.add %0, %i overflow<nsw, nuw> : i32
           %2 = llvm.shl %v, %v {note} : vector<2xi32>
           %3 = llvm.sdiv exact %i, %i : i32
           %4 = llvm.or disjoint %i, %i : i32
           %5 = llvm.fmul %x, %x {fastmathFlags = #llvm.fastmath<nnan, ninf>} : f32
           %6 = llvm.fneg %x : f32
           %7 = llvm.icmp "ule" %p, %p : !llvm.ptr
           %8 = llvm.fcmp "_true" %x, %x : f32
           %9 = llvm.select %b, %i, %0 : i1, i32
           %10 = llvm.freeze %i : i32
           %11 = llvm.trunc %i overflow<nuw> : i32 to i8
           %12 = llvm.zext nneg %i : i32 to i64
           %13 = llvm.inttoptr %n dereferenceable<bytes = 4> : i64 to !llvm.ptr
           %14 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>"#,
    );
}

#[test]
fn memory() {
    check_body(
        r#"%0 = llvm.alloca inalloca %i x f64 {alignment = 8 : i64} : (i32) -> !llvm.ptr
           %1 = llvm.getelementptr inbounds|nuw %p[%i, 1, %n] : (!llvm.ptr, i32, i64) -> !llvm.ptr, !llvm.struct<(i8, array<2 x i8>)>
           %2 = llvm.load volatile %p atomic syncscope("x") acquire invariant {alignment = 4 : i64} : !llvm.ptr -> i32
           llvm.store %i, %p invariant_group {nontemporal} : i32, !llvm.ptr
           %3 = llvm.atomicrmw volatile _and %p, %i monotonic : !llvm.ptr, i32
           %4 = llvm.cmpxchg weak %p, %i, %2 acq_rel acquire : !llvm.ptr, i32
           llvm.fence syncscope("x") seq_cst
           %5 = llvm.va_arg %p : (!llvm.ptr) -> f64"#,
    );
}

#[test]
fn constants_and_aggregates() {
    check_body(
        r#"%0 = llvm.mlir.constant(1 : index) : i64
           %1 = llvm.mlir.constant("ab") : !llvm.array<2 x i8>
           %2 = llvm.mlir.constant([[1 : i8], #llvm.zero]) : !llvm.array<2 x struct<(i8)>>
           %3 = llvm.mlir.poison : i32
           %4 = llvm.mlir.none : !llvm.token
           %5 = llvm.mlir.addressof @g : !llvm.ptr
           %6 = llvm.dso_local_equivalent @unary : !llvm.ptr
           %7 = llvm.extractvalue %s[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
           %8 = llvm.insertvalue %i, %s[0] : !llvm.struct<(i32, array<2 x f32>)>
           %9 = llvm.extractelement %v[%n : i64] : vector<2xi32>
           %10 = llvm.insertelement %i, %v[%c : i8] : vector<2xi32>
           %11 = llvm.shufflevector %v, %v [3, -1, 0] : vector<2xi32>"#,
    );
}

#[test]
fn calls() {
    check_body(
        r#"%0 = llvm.call fastcc tail @unary(%i) {no_unwind} : (i32 {llvm.noundef}) -> (i32 {llvm.signext})
           %1 = llvm.call @printf(%p, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f32) -> i32
           llvm.call %p(%i) ["a"(%i, %p : i32, !llvm.ptr), "b"()] : !llvm.ptr, (i32) -> ()
           %2 = llvm.call_intrinsic "llvm.other"(%i) : (i32) -> i32
           llvm.intr.assume %b ["align"(%p, %n : !llvm.ptr, i64)] : i1
           %3 = llvm.inline_asm has_side_effects asm_dialect = intel "bswap $0", "=r,r" %i : (i32) -> i32"#,
    );
}

#[test]
fn branches_and_exceptions() {
    check_body(
        r#"%0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
           llvm.cond_br %b weights([1, 9]), ^a(%i : i32), ^b
         ^a(%1: i32):
           llvm.blocktag <id = 1>
           llvm.switch %1 : i32, ^b [
             -1: ^a(%i : i32),
             2: ^c
           ] {branch_weights = array<i32: 1, 2, 3>}
         ^b:
           llvm.indirectbr %0 : !llvm.ptr, [
             ^c,
             ^a(%i : i32)
           ]
         ^c:
           %2 = llvm.mlir.zero : !llvm.ptr
           %3 = llvm.invoke @unary(%i) to ^e unwind ^d(%n : i64) ["a"(%c : i8)] : (i32) -> i32
         ^d(%4: i64):
           %5 = llvm.landingpad cleanup (catch %2 : !llvm.ptr) : i32
           llvm.resume %5 : i32
         ^e:"#,
    );
}

#[test]
fn symbols() {
    check_module(
        r#"llvm.comdat @comdats {
             llvm.comdat_selector @one nodeduplicate
           }
           llvm.mlir.global private unnamed_addr constant @text("hi\00") {addr_space = 0 : i32}
           llvm.mlir.global weak hidden thread_local @count(1 : i32) comdat(@comdats::@one) {addr_space = 2 : i32, dso_local} : i32
           llvm.mlir.global internal @pointer() {addr_space = 0 : i32} : !llvm.ptr {
             %0 = llvm.mlir.addressof @other : !llvm.ptr
             llvm.return %0 : !llvm.ptr
           }
           llvm.mlir.alias external @other {dso_local} : !llvm.func<ptr ()> {
             %0 = llvm.mlir.addressof @choose : !llvm.ptr
             llvm.return %0 : !llvm.ptr
           }
           llvm.func linkonce_odr protected local_unnamed_addr coldcc @choose(%a: i8 {llvm.zeroext}, ...) -> (!llvm.ptr {llvm.nonnull}) vscale_range(1, 16) comdat(@comdats::@one) attributes {no_inline} {
             llvm.unreachable
           }
           llvm.func extern_weak @any(...)
           llvm.mlir.ifunc internal @chosen : !llvm.func<void ()>, !llvm.ptr @other
           llvm.mlir.global_ctors ctors = [@choose], priorities = [7 : i32], data = [#llvm.zero]
           llvm.linker_options ["-lm"]
           llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]"#,
    );
}

#[test]
fn debug_records() {
    let records = "llvm.intr.dbg.declare #di_local_variable = %p : !llvm.ptr
                   llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_deref]> = %p : !llvm.ptr
                   llvm.intr.dbg.label #di_label";
    let aliases = r#"#di_file = #llvm.di_file<"a.c" in "">
                     #di_local_variable = #llvm.di_local_variable<scope = #di_file, name = "x">
                     #di_label = #llvm.di_label<scope = #di_file, name = "out">"#;
    let (ir, module) = valid(&format!("{aliases}\n{}", in_function(records)));
    check_contains(&ir, module, records);
    check_reprint(&ir, module);
}

#[test]
fn properties_have_the_keys_and_values_of_mlir() {
    let body = "%0 = llvm.getelementptr inbounds %p[%i, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i8>
                %1 = llvm.mul %i, %i overflow<nuw> : i32
                llvm.call %p() : !llvm.ptr, () -> ()";
    let (ir, module) = valid(&in_function(body));
    let text = generic(&ir, module);
    for expected in [
        "noWrapFlags = 3 : i32, rawConstantIndices = array<i32: -2147483648, 1>",
        "<{overflowFlags = 2 : i32}>",
        "op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 1, 0>",
        r#"sym_name = "unary", unnamed_addr = 0 : i64, visibility_ = 0 : i64"#,
    ] {
        assert!(text.contains(expected), "no `{expected}` in\n{text}");
    }
}

#[test]
fn what_custom_syntax_cannot_show_stays_in_generic_form() {
    check_body(
        r#"%0 = "llvm.getelementptr"(%p) <{elem_type = i8, noWrapFlags = 0 : i32, rawConstantIndices = array<i32>}> : (!llvm.ptr) -> !llvm.ptr
           %1 = "llvm.shufflevector"(%v, %v) <{mask = array<i32: 0>}> : (vector<2xi32>, vector<2xi32>) -> vector<2xi32>
           %2 = "llvm.landingpad"() <{cleanup}> {note} : () -> i32
           %3 = "llvm.intr.vector.reduce.add"(%v) : (vector<2xi32>) -> i32"#,
    );
}

#[test]
fn malformed_syntax_is_refused() {
    for (body, message) in [
        ("%0 = llvm.icmp eq %i, %i : i32", "a predicate in quotes"),
        ("%0 = llvm.alloca %i x i8 : !llvm.ptr", "a function type with one result"),
        ("%0 = llvm.extractvalue %s[2] : !llvm.struct<(i32, array<2 x f32>)>", "has no part"),
        ("%0 = llvm.shufflevector %v, %v [] : vector<2xi32>", "not empty"),
        ("%0:2 = llvm.call @unary(%i) : (i32) -> (i32, i32)", "at most one result"),
        ("llvm.call %p() : () -> ()", "expected ','"),
    ] {
        check_unreadable(&context(), &in_function(body), message);
    }
    for (text, message) in [
        ("llvm.func @f(index)", "'index' is not a type of LLVM"),
        ("llvm.func @f(..., i8)", "'...' must come last"),
        ("llvm.func @f() -> (i8, i8)", "at most one result"),
        ("llvm.mlir.global @g(1 : i8)", "expected ':'"),
    ] {
        check_unreadable(&context(), text, message);
    }
}
