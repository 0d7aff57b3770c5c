//! What passes can know of the ops: their folds, effects, edges and calls.

use ixir::definition::{AnyBranch, AnyCallLike, AnyCallable, Callee};
use ixir::ir::{Ir, Op};
use ixir::rewrite::{GreedyDriver, PatternSet};

use super::{check_contains, in_function, outline, valid};
use crate::program::find;

/// The text of the op that defines `%r` once `body` is canonical, or the number of that argument.
#[track_caller]
fn canonical(body: &str, ty: &str) -> String {
    let (mut ir, module) = valid(&in_function(&format!("{body}\n\"u.use\"(%r) : ({ty}) -> ()")));
    GreedyDriver::new(PatternSet::canonical(&ir)).run(&mut ir, module).unwrap();
    module.verify(&ir).unwrap();
    let value = find(&ir, module, "u.use").operand(&ir, 0);
    let Some(op) = value.defining_op(&ir) else { return value.display_as_operand(&ir).to_string() };
    outline(op.display(&ir).to_string().split_once(" = ").unwrap().1)
}

#[test]
fn integers_fold() {
    let constants =
        "%one = llvm.mlir.constant(1 : i8) : i8  %top = llvm.mlir.constant(-128 : i8) : i8";
    for (op, ty, expected) in [
        ("llvm.or %one, %top : i8", "i8", "llvm.mlir.constant(-127 : i8) : i8"),
        ("llvm.shl %one, %one : i8", "i8", "llvm.mlir.constant(2 : i8) : i8"),
        ("llvm.shl %one, %top : i8", "i8", "llvm.shl %, % : i8"),
        ("llvm.zext %top : i8 to i32", "i32", "llvm.mlir.constant(128 : i32) : i32"),
        (r#"llvm.icmp "ne" %i, %i : i32"#, "i1", "llvm.mlir.constant(false) : i1"),
    ] {
        assert_eq!(canonical(&format!("{constants}  %r = {op}"), ty), expected);
    }
}

#[test]
fn a_constant_has_the_width_of_its_result_in_any_dialect_s_folds() {
    let body =
        "%a = llvm.mlir.constant(257) : i8  %z = llvm.mlir.zero : i8  %o = llvm.or %a, %z : i8
                %r = arith.addi %a, %o : i8";
    assert_eq!(canonical(body, "i8"), "arith.constant 2 : i8");
    let body = "%a = llvm.mlir.constant(dense<[1, -1]> : vector<2xi8>) : vector<2xi32>
                %d = arith.constant dense<1> : vector<2xi32>  %r = arith.addi %a, %d : vector<2xi32>";
    assert_eq!(canonical(body, "vector<2xi32>"), "arith.constant dense<[2, 0]> : vector<2xi32>");
}

#[test]
fn a_constant_too_wide_to_compute_on_is_left_alone() {
    let body = "%a = llvm.mlir.constant(1 : i8) : i100000  %d = llvm.mlir.constant(1) : i100000
                %r = arith.subi %a, %d : i100000";
    assert_eq!(canonical(body, "i100000"), "arith.subi %, % : i100000");
}

#[test]
fn addresses_fold() {
    let gep = |index: i64| {
        let body = format!(
            "%k = llvm.mlir.constant({index}) : i64
             %r = llvm.getelementptr %p[%k] : (!llvm.ptr, i64) -> !llvm.ptr, i8"
        );
        canonical(&body, "!llvm.ptr")
    };
    assert_eq!(gep(0), "%arg5");
    assert_eq!(gep(-3), "llvm.getelementptr %[-3] : (!llvm.ptr) -> !llvm.ptr, i8");
    assert_eq!(gep(1 << 40), "llvm.getelementptr %[%] : (!llvm.ptr, i64) -> !llvm.ptr, i8");

    let there_and_back = "%q = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
                          %r = llvm.addrspacecast %q : !llvm.ptr<1> to !llvm.ptr";
    assert_eq!(canonical(there_and_back, "!llvm.ptr"), "%arg5");
    let is_null = r#"%q = llvm.alloca %i x i8 : (i32) -> !llvm.ptr  %z = llvm.mlir.zero : !llvm.ptr
                     %r = llvm.icmp "eq" %z, %q : !llvm.ptr"#;
    assert_eq!(canonical(is_null, "i1"), "llvm.mlir.constant(false) : i1");
}

#[test]
fn an_extraction_finds_where_its_part_comes_from() {
    let ty = "!llvm.struct<(i32, array<2 x f32>)>";
    let extract = |position: &str, part: &str| {
        let body = format!(
            "%t = llvm.insertvalue %x, %s[1, 0] : {ty}  %u = llvm.insertvalue %i, %t[0] : {ty}
             %r = llvm.extractvalue %u[{position}] : {ty}"
        );
        canonical(&body, part)
    };
    assert_eq!(extract("0", "i32"), "%arg2");
    assert_eq!(extract("1, 0", "f32"), "%arg4");
    assert_eq!(extract("1, 1", "f32"), format!("llvm.extractvalue %[1, 1] : {ty}"));

    for (whole, part) in [
        ("llvm.mlir.poison", "llvm.mlir.poison : i8"),
        ("llvm.mlir.constant(dense<[3, 4]> : tensor<2xi8>)", "llvm.mlir.constant(4 : i8) : i8"),
    ] {
        let body = format!(
            "%a = {whole} : !llvm.array<2 x i8>  %r = llvm.extractvalue %a[1] : !llvm.array<2 x i8>"
        );
        assert_eq!(canonical(&body, "i8"), part);
    }
}

/// The last op of `body`.
fn last_op(body: &str) -> (Ir, Op) {
    let (ir, module) = valid(&in_function(body));
    let op = find(&ir, module, "llvm.return").prev(&ir).unwrap();
    (ir, op)
}

#[test]
fn only_ops_without_visible_effects_are_removable() {
    for (body, is_removable) in [
        ("%0 = llvm.alloca %i x i8 : (i32) -> !llvm.ptr", true),
        ("%0 = llvm.load %p : !llvm.ptr -> i8", true),
        ("%0 = llvm.load %p atomic unordered {alignment = 1} : !llvm.ptr -> i8", true),
        ("%0 = llvm.load %p atomic monotonic {alignment = 1} : !llvm.ptr -> i8", false),
        ("%0 = llvm.load volatile %p : !llvm.ptr -> i8", false),
        ("llvm.store %c, %p : i8, !llvm.ptr", false),
        (
            r#""llvm.intr.memset"(%p, %c, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()"#,
            false,
        ),
        ("%0 = llvm.intr.sqrt(%x) : (f32) -> f32", true),
        (r#"%0 = llvm.inline_asm "", "=r" : () -> i8"#, true),
        (r#"llvm.inline_asm "", "=*m" %p : (!llvm.ptr) -> ()"#, false),
        (r#"llvm.inline_asm "", "~{memory}" : () -> ()"#, false),
    ] {
        let (ir, op) = last_op(body);
        assert_eq!(op.is_removable(&ir), is_removable, "{body}");
    }
}

#[test]
fn a_division_is_speculatable_only_if_it_cannot_trap() {
    for (name, divisor, is_speculatable) in [
        ("udiv", "%minus_one", true),
        ("urem", "%minus_one", true),
        ("sdiv", "%minus_one", false),
        ("srem", "%minus_one", false),
        ("urem", "%c", false),
        ("udiv", "%truncated_to_zero", false),
    ] {
        let (ir, op) = last_op(&format!(
            "%minus_one = llvm.mlir.constant(-1 : i8) : i8  %truncated_to_zero = llvm.mlir.constant(256) : i8
             %0 = llvm.{name} %c, {divisor} : i8"
        ));
        assert_eq!(op.is_speculatable(&ir), is_speculatable, "{name} by {divisor}");
    }
}

#[test]
fn every_branch_can_pass_more_values_to_its_last_successor() {
    for (branch, expected) in [
        ("llvm.cond_br %b, ^one(%n : i64), ^pad", "^(% : i64), ^(% : i32)"),
        ("llvm.switch %c : i8, ^one(%n : i64) [1: ^pad]", "^(% : i64) [ 1: ^(% : i32) ]"),
        ("llvm.indirectbr %p : !llvm.ptr, [^one(%n : i64), ^pad]", "^(% : i64), ^(% : i32) ]"),
        (
            r#"llvm.invoke %p() to ^one(%n : i64) unwind ^pad ["a"(%c : i8)] : !llvm.ptr, () -> ()"#,
            r#"unwind ^(% : i32) ["a"(% : i8)]"#,
        ),
    ] {
        let body = format!(
            "{branch}  ^one(%0: i64): llvm.unreachable  ^pad: %1 = llvm.landingpad cleanup : i8"
        );
        let (mut ir, module) = valid(&in_function(&body));
        let branch = module.walk(&ir).find_map(|op| op.cast::<AnyBranch>(&ir)).unwrap();
        let (value, pad) =
            (branch.parent_block(&ir).unwrap().argument(&ir, 2), branch.successor(&ir, 1));
        ir.add_argument(pad, value.ty(&ir), value.loc(&ir));
        branch.append_successor_operands(&mut ir, 1, &[value]);
        module.verify(&ir).unwrap();
        check_contains(&ir, module, expected);
    }
}

#[test]
fn calls_and_functions_describe_themselves() {
    let (ir, call) =
        last_op(r#"llvm.call %p(%i, %n) ["a"(%c : i8)] : !llvm.ptr, (i32, i64) -> ()"#);
    let call = call.cast::<AnyCallLike>(&ir).unwrap();
    assert_eq!(
        (call.call_target(&ir), call.call_operands(&ir)),
        (Callee::Value(call.operand(&ir, 0)), 1..3)
    );

    let (ir, module) = valid("llvm.func @f(i8, ...)");
    let function = find(&ir, module, "llvm.func").cast::<AnyCallable>(&ir).unwrap();
    assert_eq!((function.parameter_types(&ir).len(), function.return_types(&ir).len()), (1, 0));
    assert_eq!(function.callable_region(&ir), None);
}
