//! The canonical forms of cf and scf. Each function in `tests/canonical` shows one rule.

use std::ops::Range;

use ixir::context::Context;
use ixir::dialects::scf::ParallelCombining;
use ixir::ir::Ir;
use ixir::rewrite::PatternSet;

use super::{check_canonical, each, run_greedy};
use crate::program::core;

#[track_caller]
fn check_file(text: &str) {
    let ctx = core();
    for case in text.split("// -----") {
        let (source, expected) = case.split_once("// becomes").unwrap();
        check_canonical(&ctx, source, expected);
    }
}

/// The canonical form of a function with this body has `expected` ops of this name.
#[track_caller]
fn check_count(body: &str, name: &str, expected: usize) {
    let source = format!("func.func @f(%c: i1, %x: i32, %n: index) {{\n{body}\nreturn\n}}");
    let (ir, module) = run_greedy(PatternSet::canonical(&core()), &source);
    assert_eq!(module.walk(&ir).filter(|op| op.name(&ir).as_str(&ir) == name).count(), expected);
}

const EFFECT: &str = "\"u.effect\"() : () -> ()\n";

#[test]
fn branches() {
    check_file(include_str!("../../canonical/branches.mlir"));
}

#[test]
fn conditionals() {
    check_file(include_str!("../../canonical/conditionals.mlir"));
}

#[test]
fn loops() {
    check_file(include_str!("../../canonical/loops.mlir"));
}

#[test]
fn parallel_loops() {
    check_file(include_str!("../../canonical/parallel.mlir"));
}

#[test]
fn a_loop_that_is_cut_off_in_mid_run_goes() {
    let source = include_str!("../../reports/loop-becomes-dead.mlir");
    check_canonical(&core(), source, "func.func @countdown(%arg0: i16) { return }");
}

#[test]
fn an_unreachable_op_that_uses_itself_goes() {
    let source = include_str!("../../reports/self-use-unreachable.mlir");
    check_canonical(&core(), source, "func.func @dead(%arg0: i16) -> i16 { return %arg0 : i16 }");
}

#[test]
fn a_long_loop_that_is_cut_off_goes_with_the_block_that_feeds_it() {
    let blocks =
        each(40, "", |i| format!("^b{i}:\n{EFFECT}cf.cond_br %d, ^b{}, ^b0\n", (i + 1) % 40));
    let body = format!(
        "%t = arith.constant true\ncf.cond_br %t, ^end, ^feed\n\
         ^feed:\n%d = \"u.def\"() : () -> i1\ncf.br ^b0\n{blocks}^end:"
    );
    check_count(&body, "u.effect", 0);
}

#[test]
fn a_loop_from_an_unknown_start_stays_if_its_step_may_wrap() {
    for (step, loops) in [(5, 0), (6, 1), (70, 1)] {
        for (order, flag) in [("", "nsw"), ("unsigned", "nuw")] {
            let bounds = |ty| {
                format!(
                    "%from = \"u.def\"() : () -> {ty}
                    %span = arith.constant 5 : {ty}
                    %step = arith.constant {step} : {ty}
                    %to = arith.addi %from, %span overflow<{flag}> : {ty}"
                )
            };
            let counted =
                format!("scf.for {order} %i = %from to %to step %step : i8 {{ {EFFECT} }}");
            check_count(&format!("{}\n{counted}", bounds("i8")), "scf.for", loops);
            for name in ["scf.parallel", "scf.forall"].into_iter().filter(|_| order.is_empty()) {
                let grid = format!("{name} (%i) = (%from) to (%to) step (%step) {{ {EFFECT} }}");
                check_count(&format!("{}\n{grid}", bounds("index")), name, loops);
            }
        }
    }
}

#[test]
fn an_op_that_yields_its_own_result_stays() {
    let source = "%true = arith.constant true
        %0 = scf.if %true -> (i32) { scf.yield %0 : i32 } else { scf.yield %0 : i32 }
        \"u.use\"(%0) : (i32) -> ()";
    check_canonical(&core(), source, source);
}

#[test]
fn neighbours_in_a_graph_merge_though_one_uses_its_own_result() {
    let first = r#"%0 = "u.def"() : () -> i1
        %1 = scf.if %0 -> (i1) { %2 = "u.step"(%1) : (i1) -> i1"#;
    let end = r#"scf.yield %2 : i1 } else { scf.yield %1 : i1 }"#;
    let source = format!("{first} {end} scf.if %0 {{ \"u.use\"(%1) : (i1) -> () }}");
    check_canonical(&core(), &source, &format!("{first} \"u.use\"(%2) : (i1) -> () {end}"));
}

#[test]
fn a_deep_nest_on_one_condition_collapses() {
    check_count(&(format!("scf.if %c {{\n{EFFECT}").repeat(500) + &"}".repeat(500)), "scf.if", 1);
}

#[test]
fn a_chain_of_blocks_merges_from_its_end() {
    let link = |i| {
        format!(
            "^b{}(%a{i}: i32):\n\"u.use\"(%a{i}) : (i32) -> ()\ncf.br ^b{i}(%a{i} : i32)\n",
            i + 1
        )
    };
    let body = format!("cf.br ^b99(%x : i32)\n{}^b0(%z: i32):", each(99, "", link));
    check_count(&body, "cf.br", 0);
    check_count(&body, "u.use", 99);
}

#[test]
fn branches_into_a_long_cycle_of_empty_blocks_still_never_return() {
    let cases = each(50, ", ", |i| format!("{i}: ^b{i}"));
    let blocks = each(50, "", |i| format!("^b{i}:\ncf.br ^b{}\n", (i + 1) % 50));
    let body = format!("cf.switch %x : i32, [default: ^b0, {cases}]\n{blocks}^end:");
    check_count(&body, "func.return", 0);
}

#[test]
fn two_equal_shift_registers_become_one() {
    let types = each(40, ", ", |_| "i32".into());
    let inits = each(40, ", ", |i| format!("%a{i} = %x"));
    let shifted = each(38, ", ", |i| format!("%a{i}"));
    let body = format!(
        "%one = arith.constant 1 : index
        %r:40 = scf.for %i = %one to %n step %one iter_args({inits}) -> ({types}) {{
          %v = \"u.def\"() : () -> i32
          scf.yield %v, %v, {shifted} : {types}
        }}
        %difference = arith.subi %r#38, %r#39 : i32
        \"u.use\"(%difference) : (i32) -> ()"
    );
    check_count(&body, "arith.subi", 0);
}

#[test]
fn an_unused_output_goes_with_the_known_op_that_writes_it() {
    ixir::define_op! {
        struct Fill = "toy.fill" {
            operands: [destination],
            hooks: [ParallelCombining],
        }
    }
    impl ParallelCombining for Fill {
        fn destinations(self, _: &Ir) -> Range<usize> {
            0..1
        }
    }
    let mut registry = ixir::dialects::registry();
    registry.add_op::<Fill>();
    let source = format!(
        r#"func.func @f(%t: tensor<i8>) {{
          %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> (tensor<i8>) {{
            {EFFECT} scf.forall.in_parallel {{ "toy.fill"(%o) : (tensor<i8>) -> () }}
          }}
          return
        }}"#
    );
    let expected = format!(
        "func.func @f(%arg0: tensor<i8>) {{ scf.forall (%arg1) in (4) {{ {EFFECT} }} return }}"
    );
    check_canonical(&Context::new(registry), &source, &expected);
}
