//! Which patterns the drivers apply, what they clean up, and how they end.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use ixir::context::Attribute;
use ixir::definition::AnyBranch;
use ixir::dialects::arith::{AddI, MulI, SubI};
use ixir::ir::{InsertPoint, Ir, Op};
use ixir::rewrite::{GreedyDriver, Listener, PatternSet, Rewriter, apply_once};

use super::{check_greedy, check_text};
use crate::program::{core, find, parse};

fn function(body: &str) -> String {
    format!("func.func @f(%arg0: i32, %arg1: i32, %arg2: i1) {{\n{body}\nreturn\n}}")
}

/// A function that uses the result of one arith op.
fn computing(name: &str) -> String {
    function(&format!("%0 = arith.{name} %arg0, %arg1 : i32 \"u.use\"(%0) : (i32) -> ()"))
}

fn no_patterns() -> PatternSet {
    PatternSet::new(&core())
}

fn add_to_sub(op: AddI, rw: &mut Rewriter<'_>) -> Option<()> {
    let new = SubI::build(rw, op.lhs(rw), op.rhs(rw));
    rw.replace_op_with(*op, new);
    Some(())
}

fn sub_to_add(op: SubI, rw: &mut Rewriter<'_>) -> Option<()> {
    let new = AddI::build(rw, op.lhs(rw), op.rhs(rw));
    rw.replace_op_with(*op, new);
    Some(())
}

fn sub_to_mul(op: SubI, rw: &mut Rewriter<'_>) -> Option<()> {
    let new = MulI::build(rw, op.lhs(rw), op.rhs(rw));
    rw.replace_op_with(*op, new);
    Some(())
}

#[test]
fn the_greedy_driver_rewrites_what_patterns_create() {
    let mut patterns = no_patterns();
    patterns.add(sub_to_mul).add(add_to_sub);
    check_greedy(patterns, &computing("addi"), &computing("muli"));
}

#[test]
fn the_one_pass_driver_leaves_new_ops_and_dead_ones() {
    let mut patterns = no_patterns();
    patterns.add(sub_to_mul).add(add_to_sub);
    let dead = |name| function(&format!("%0 = arith.{name} %arg0, %arg0 : i32"));
    let (mut ir, module) = parse(patterns.context(), &dead("addi"));
    for (changes, name) in [(true, "subi"), (true, "muli"), (false, "muli")] {
        assert_eq!(apply_once(&mut Rewriter::new(&mut ir), module, &patterns), changes);
        check_text(&ir, module, &dead(name));
    }
}

#[test]
fn the_one_pass_driver_skips_what_has_been_erased() {
    let mut patterns = no_patterns();
    patterns.add(|op: Op, rw: &mut Rewriter<'_>| op.next(rw).map(|next| rw.erase_op(next)));
    let ops =
        |names: &str| String::from_iter(names.chars().map(|c| format!("\"u.{c}\"() : () -> ()\n")));
    let (mut ir, module) = parse(patterns.context(), &ops("abcd"));
    apply_once(&mut Rewriter::new(&mut ir), module, &patterns);
    check_text(&ir, module, &ops("ac"));
}

#[test]
fn patterns_are_tried_by_benefit_and_then_in_order_until_one_changes_something() {
    let (mut patterns, tried) = (no_patterns(), Arc::new(Mutex::new(Vec::new())));
    for (name, benefit) in [("low", 0), ("first", 2), ("high", 3), ("second", 2)] {
        let tried = Arc::clone(&tried);
        // Claiming success is not a change.
        patterns.add_named(name, benefit, move |_: AddI, _| {
            tried.lock().unwrap().push(name);
            Some(())
        });
    }
    patterns.add(add_to_sub);
    check_greedy(patterns, &computing("addi"), &computing("subi"));
    assert_eq!(*tried.lock().unwrap(), ["high", "first", "second"]);
}

#[test]
fn a_pattern_may_be_for_an_interface_or_for_any_op() {
    let mut patterns = no_patterns();
    patterns.add(|op: AnyBranch, rw: &mut Rewriter<'_>| {
        rw.set_attribute(*op, "branch", Attribute::unit(rw));
        None
    });
    patterns.add(|op: Op, rw: &mut Rewriter<'_>| {
        op.attribute(rw, "drop").map(|_| rw.remove_attribute(op, "drop"))
    });
    check_greedy(
        patterns,
        &function(r#""u.a"() {drop} : () -> ()  cf.br ^bb1 {drop}  ^bb1:"#),
        &function(r#""u.a"() : () -> ()  cf.br ^bb1 {branch}  ^bb1:"#),
    );
}

#[test]
fn unknown_ops_are_never_dead() {
    let kept = r#"scf.if %arg2 { %0 = "u.def"() : () -> i32 }"#;
    let source = format!("{kept} scf.if %arg2 {{ %0 = arith.muli %arg0, %arg1 : i32 }}");
    check_greedy(no_patterns(), &function(&source), &function(kept));
}

#[test]
fn dead_cycles_and_block_arguments_go() {
    let source = r#"cf.br ^loop(%arg0, %arg1 : i32, i32)
        ^loop(%dead: i32, %live: i32):
        %next = arith.muli %dead, %live : i32
        %new = "u.step"(%live) : (i32) -> i32
        cf.cond_br %arg2, ^loop(%next, %new : i32, i32), ^end(%next : i32)
        ^unreachable: cf.br ^end(%arg0 : i32)
        ^end(%unused: i32):"#;
    let expected = r#"cf.br ^bb1(%arg1 : i32)
        ^bb1(%0: i32): %1 = "u.step"(%0) : (i32) -> i32
        cf.cond_br %arg2, ^bb1(%1 : i32), ^bb2
        ^bb2:"#;
    check_greedy(no_patterns(), &function(source), &function(expected));
}

#[test]
fn a_dead_cycle_in_a_graph_goes() {
    let live = r#"%0 = "u.def"() : () -> i32"#;
    let source = format!("{live} %1 = arith.muli %2, %0 : i32 %2 = arith.subi %1, %0 : i32");
    check_greedy(no_patterns(), &source, live);
}

#[test]
fn the_arguments_that_an_unknown_branch_passes_stay() {
    let body = function(r#""u.br"(%arg0)[^bb1] : (i32) -> ()  ^bb1(%0: i32):"#);
    check_greedy(no_patterns(), &body, &body);
}

#[test]
fn nothing_outside_a_root_that_is_not_isolated_changes() {
    let source = r#"%0 = arith.addi %arg0, %arg1 : i32
        scf.if %arg2 {
          %dead = arith.muli %0, %0 : i32
          %1 = arith.addi %arg1, %arg0 : i32
          %c1_i32 = arith.constant 1 : i32
          "u.use"(%1, %c1_i32) : (i32, i32) -> ()
        }"#;
    let expected = r#"%0 = arith.addi %arg0, %arg1 : i32
        scf.if %arg2 {
          %c1_i32 = arith.constant 1 : i32
          %1 = arith.subi %arg1, %arg0 : i32
          "u.use"(%1, %c1_i32) : (i32, i32) -> ()
        }"#;
    let mut patterns = no_patterns();
    patterns.add(add_to_sub);
    let (mut ir, module) = parse(patterns.context(), &function(source));
    let root = find(&ir, module, "scf.if");
    assert!(GreedyDriver::new(patterns).run(&mut ir, root).unwrap());
    check_text(&ir, module, &function(expected));
}

#[test]
fn what_is_moved_out_of_a_root_that_is_not_isolated_is_left_alone() {
    let body = r#""u.first"() : () -> ()  "u.hoist"() : () -> ()
        %0 = arith.addi %arg0, %arg1 : i32  "u.use"(%0) : (i32) -> ()"#;
    let source = format!("scf.if %arg2 {{ scf.if %arg2 {{ {body} }} }} {{root}}");
    let mut patterns = no_patterns();
    patterns.add(add_to_sub).add(|op: Op, rw: &mut Rewriter<'_>| {
        let inner = op.parent_op(rw).filter(|_| op.name(rw).as_str(rw) == "u.hoist")?;
        rw.move_op(inner, InsertPoint::Before(inner.parent_op(rw)?));
        Some(())
    });
    let (mut ir, module) = parse(patterns.context(), &function(&source));
    let root = find(&ir, module, "root");
    GreedyDriver::new(patterns).run(&mut ir, root).unwrap();
    check_text(
        &ir,
        module,
        &function(&format!("scf.if %arg2 {{ {body} }} scf.if %arg2 {{ }} {{root}}")),
    );
}

/// It would take minutes if each op cost its depth.
#[test]
fn a_deep_nest_in_a_root_that_is_not_isolated_is_rewritten() {
    let level = r#"scf.if %arg2 { "u.use"(%arg0) : (i32) -> () "#;
    let innermost = r#"%0 = arith.addi %arg0, %arg1 : i32 "u.use"(%0) : (i32) -> ()"#;
    let source = function(&(level.repeat(20_000) + innermost + &"}".repeat(20_000)));
    let mut patterns = no_patterns();
    patterns.add(add_to_sub);
    let (mut ir, module) = parse(patterns.context(), &source);
    let root = find(&ir, module, "func.func").region(&ir, 0).ops(&ir).next().unwrap();
    GreedyDriver::new(patterns).run(&mut ir, root).unwrap();
    assert!(root.walk(&ir).any(|op| op.is::<SubI>(&ir)));
}

#[test]
fn a_listener_is_told_what_the_driver_does_itself() {
    struct Erasures(usize);
    impl Listener for Erasures {
        fn op_erased(&mut self, _: &Ir, _: Op) {
            self.0 += 1;
        }
    }
    let patterns = no_patterns();
    let dead = function("%0 = arith.constant 2 : i32  %1 = arith.muli %arg0, %0 : i32");
    let ((mut ir, module), mut erasures) = (parse(patterns.context(), &dead), Erasures(0));
    GreedyDriver::new(patterns).run_with(&mut ir, module, &mut erasures).unwrap();
    assert_eq!(erasures.0, 2);
}

#[test]
fn patterns_that_undo_each_other_are_named_in_an_error() {
    let mut patterns = no_patterns();
    patterns.add(add_to_sub).add_named("back", 1, sub_to_add).add_named("idle", 2, |_: Op, _| None);
    let (mut ir, module) = parse(patterns.context(), &computing("addi"));
    let mut driver = GreedyDriver::new(patterns).with_rewrites_per_op(1);
    let error = driver.run(&mut ir, module).unwrap_err().to_string();
    assert!(error.contains("'back'") && error.contains("add_to_sub'"), "{error}");
    assert!(!error.contains("idle"), "{error}");
    module.verify(&ir).unwrap();
}

#[test]
fn a_panic_in_a_pattern_leaves_the_ir_intact_and_the_driver_usable() {
    let mut patterns = no_patterns();
    patterns.add(add_to_sub).add(|op: MulI, rw: &mut Rewriter<'_>| {
        // It still has a use.
        rw.erase_op(*op);
        Some(())
    });
    let (mut ir, module) = parse(patterns.context(), &computing("muli"));
    let mut driver = GreedyDriver::new(patterns);
    assert!(catch_unwind(AssertUnwindSafe(|| driver.run(&mut ir, module).is_ok())).is_err());
    check_text(&ir, module, &computing("muli"));

    let (mut ir, module) = parse(driver.context(), &computing("addi"));
    assert!(driver.run(&mut ir, module).unwrap());
    check_text(&ir, module, &computing("subi"));
}
