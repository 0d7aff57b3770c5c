//! How bodies of each shape are put into regions of each kind.

use ixir::pass::Inliner;

use super::{check, check_unchanged, count, run};
use crate::interpreter::{Scalar, call};
use crate::program::find;

const CHOOSE: &str = "
    func.func private @choose(%c: i1, %a: i8, %b: i8) -> i8 {
      cf.cond_br %c, ^yes, ^no
    ^yes:
      return %a : i8
    ^no:
      return %b : i8
    }";

#[test]
fn a_single_block_is_merged_and_a_public_callee_stays() {
    let swap = "func.func @swap(%a: i8, %b: i8) -> (i8, i8) {
        %s = arith.subi %a, %b : i8
        return %s, %a : i8, i8
    }";
    check(
        &format!(
            "{swap} func.func @f(%x: i8, %y: i8) -> (i8, i8) {{
               %r:2 = call @swap(%y, %x) : (i8, i8) -> (i8, i8)
               return %r#1, %r#0 : i8, i8
             }}"
        ),
        &format!(
            "{swap} func.func @f(%x: i8, %y: i8) -> (i8, i8) {{
               %s = arith.subi %y, %x : i8
               return %y, %s : i8, i8
             }}"
        ),
    );
}

#[test]
fn returns_become_branches() {
    check(
        &format!(
            "{CHOOSE} func.func @f(%c: i1, %x: i8, %y: i8) -> i8 {{
               %r = call @choose(%c, %x, %y) : (i1, i8, i8) -> i8
               return %r : i8
             }}"
        ),
        "func.func @f(%c: i1, %x: i8, %y: i8) -> i8 {
           cf.cond_br %c, ^yes, ^no
         ^yes:
           cf.br ^after(%x : i8)
         ^no:
           cf.br ^after(%y : i8)
         ^after(%r: i8):
           return %r : i8
         }",
    );
}

#[test]
fn several_blocks_go_into_a_single_block_region_inside_an_op_of_their_own() {
    let around = |inner: &str| {
        format!(
            "func.func @f(%c: i1, %x: i8, %y: i8) -> i8 {{
               %o = scf.if %c -> i8 {{ {inner} scf.yield %r : i8 }} else {{ scf.yield %x : i8 }}
               return %o : i8
             }}"
        )
    };
    check(
        &(around("%r = func.call @choose(%c, %x, %y) : (i1, i8, i8) -> i8") + CHOOSE),
        &around(
            "%r = scf.execute_region -> i8 {
               cf.cond_br %c, ^yes, ^no
             ^yes:
               scf.yield %x : i8
             ^no:
               scf.yield %y : i8
             }",
        ),
    );
}

#[test]
fn a_callee_that_never_returns_leaves_the_other_paths_working() {
    let result = run(
        Inliner::new(),
        "func.func private @never() -> i8 { ub.unreachable }
         func.func @f(%c: i1, %x: i8) -> i8 {
           cf.cond_br %c, ^broken, ^fine
         ^broken:
           %a = call @never() : () -> i8
           return %a : i8
         ^fine:
           %r = scf.if %c -> i8 {
             %b = func.call @never() : () -> i8
             scf.yield %b : i8
           } else {
             %twice = arith.addi %x, %x : i8
             scf.yield %twice : i8
           }
           return %r : i8
         }",
    );
    assert_eq!(count(&result, "func.call"), 0);
    let (ir, module) = result;
    let function = find(&ir, module, "func.func").cast(&ir).unwrap();
    assert_eq!(
        call(&ir, function, &[Scalar::Int(0), Scalar::Int(21)], 99),
        Ok(vec![Scalar::Int(42)])
    );
}

#[test]
fn an_unknown_op_is_a_barrier() {
    check_unchanged(
        r#"func.func private @opaque() { "u.op"() : () -> ()  return }
           func.func private @empty() { return }
           func.func @f(%c: i1) {
             call @opaque() : () -> ()
             "u.scope"() ({ scf.if %c { func.call @empty() : () -> () } }) : () -> ()
             return
           }"#,
    );
}

#[test]
fn a_call_in_a_graph_region_or_of_its_own_result_stays() {
    let callers = |calls: &str| {
        format!(
            "func.func private @id(%x: i8) -> i8 {{ return %x : i8 }}
             %top = func.call @id(%top) : (i8) -> i8
             func.func @f() {{ return  ^unreachable: {calls} return }}"
        )
    };
    check(
        &callers("%a = call @id(%b) : (i8) -> i8  %b = call @id(%a) : (i8) -> i8"),
        &callers("%b = call @id(%b) : (i8) -> i8"),
    );
}

#[test]
fn each_nested_module_is_inlined_in_its_own_names() {
    check(
        "func.func @g(%x: i8) -> i8 { return %x : i8 }
         module @inner {
           func.func private @g(%x: i8) -> i8 { %y = arith.muli %x, %x : i8  return %y : i8 }
           func.func @f(%x: i8) -> i8 { %y = call @g(%x) : (i8) -> i8  return %y : i8 }
         }",
        "func.func @g(%x: i8) -> i8 { return %x : i8 }
         module @inner {
           func.func @f(%x: i8) -> i8 { %y = arith.muli %x, %x : i8  return %y : i8 }
         }",
    );
}

#[test]
fn a_call_at_each_level_of_a_deep_nest_is_inlined() {
    const DEPTH: usize = 10_000;
    let text = format!(
        "func.func private @g(%c: i1) {{ cf.assert %c, \"\"  return }}
         func.func @f(%c: i1) {{ {} {} return }}",
        "scf.if %c { func.call @g(%c) : (i1) -> ()\n".repeat(DEPTH),
        "}\n".repeat(DEPTH)
    );
    let result = run(super::plain(), &text);
    assert_eq!((count(&result, "func.call"), count(&result, "cf.assert")), (0, DEPTH));
}

#[test]
fn a_callee_that_may_loop_forever_still_does_inside_a_structured_op() {
    let result = run(
        Inliner::new(),
        "func.func private @spin(%again: i1) {
           cf.br ^test
         ^test:
           cf.cond_br %again, ^test, ^end
         ^end:
           return
         }
         func.func @f(%c: i1, %again: i1) {
           scf.if %c { func.call @spin(%again) : (i1) -> () }
           return
         }",
    );
    assert_eq!((count(&result, "func.call"), count(&result, "cf.cond_br")), (0, 1));
}
