//! The greedy driver on chosen ops.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ixir::dialects::arith::{AddI, MulI, SubI};
use ixir::ir::{Ir, Op};
use ixir::rewrite::{GreedyDriver, Listener, PatternSet, Strictness};

use super::{check_text, each};
use crate::program::{core, find, parse};

const ALL: [Strictness; 3] =
    [Strictness::ExistingOps, Strictness::ExistingAndNewOps, Strictness::AnyOp];

/// The ops with the attribute `chosen`.
fn chosen(ir: &Ir, module: Op) -> Vec<Op> {
    module.walk(ir).filter(|op| op.attribute(ir, "chosen").is_some()).collect()
}

#[track_caller]
fn check(patterns: PatternSet, strictness: Strictness, source: &str, expected: &str) {
    let (mut ir, module) = parse(patterns.context(), source);
    let ops = chosen(&ir, module);
    assert!(GreedyDriver::new(patterns).run_on_ops(&mut ir, &ops, strictness).unwrap());
    module.verify(&ir).unwrap();
    check_text(&ir, module, expected);
}

#[test]
fn the_strictness_decides_whether_new_ops_and_neighbours_are_rewritten() {
    let source = "func.func @f(%x: i8) -> (i8, i8) {
        %0 = arith.muli %x, %x {chosen} : i8
        %1 = arith.addi %x, %0 : i8
        %2 = arith.ori %x, %x : i8
        return %1, %2 : i8, i8
    }";
    let bodies = [
        "%0 = arith.subi %arg0, %arg0 : i8  %1 = arith.addi %arg0, %0 : i8
         %2 = arith.ori %arg0, %arg0 : i8  return %1, %2",
        "%c0_i8 = arith.constant 0 : i8  %0 = arith.addi %arg0, %c0_i8 : i8
         %1 = arith.ori %arg0, %arg0 : i8  return %0, %1",
        "%0 = arith.ori %arg0, %arg0 : i8  return %arg0, %0",
    ];
    for (strictness, body) in ALL.into_iter().zip(bodies) {
        let mut patterns = PatternSet::new(&core());
        patterns.add_replacement(|mul: MulI, rw| SubI::build(rw, mul.lhs(rw), mul.rhs(rw)));
        let expected = format!("func.func @f(%arg0: i8) -> (i8, i8) {{ {body} : i8, i8 }}");
        check(patterns, strictness, source, &expected);
    }
}

#[test]
fn constants_stay_in_place_and_blocks_are_not_cleaned_up() {
    let source = r#"func.func @f(%x: i8) -> i8 {
        %true = arith.constant true
        cf.cond_br %true, ^a, ^b {chosen}
    ^a:
        "u.effect"() : () -> ()
        %0 = arith.subi %x, %x {chosen} : i8
        return %0 : i8
    ^b:
        return %x : i8
    }"#;
    let expected = r#"func.func @f(%arg0: i8) -> i8 {
        %true = arith.constant true
        cf.br ^bb1 {chosen}
    ^bb1:
        "u.effect"() : () -> ()
        %c0_i8 = arith.constant 0 : i8
        return %c0_i8 : i8
    ^bb2:
        return %arg0 : i8
    }"#;
    check(PatternSet::canonical(&core()), Strictness::ExistingOps, source, expected);
}

#[test]
fn nothing_outside_the_op_around_the_chosen_ones_is_rewritten() {
    let source = |outer: &str| {
        format!(
            r#"func.func @f(%c: i1, %x: i8) {{
                %0 = arith.muli %x, %x : i8
                %1 = arith.addi %x, %x {outer} : i8
                scf.if %c {{
                    %2 = arith.addi %0, %0 {{chosen}} : i8
                    "u.effect"() : () -> ()
                }}
                return
            }}"#
        )
    };
    let expected = |left: &str| {
        format!(
            r#"func.func @f(%arg0: i1, %arg1: i8) {{
                {left} scf.if %arg0 {{ "u.effect"() : () -> () }} return
            }}"#
        )
    };
    let both = "%0 = arith.muli %arg1, %arg1 : i8  %1 = arith.addi %arg1, %arg1 : i8";
    for (outer, left) in [("", both), ("{chosen}", "")] {
        check(PatternSet::canonical(&core()), Strictness::AnyOp, &source(outer), &expected(left));
    }
}

#[test]
fn the_work_does_not_depend_on_the_ops_that_are_not_chosen() {
    let visits = |others: usize, strictness| {
        let other = |n| format!("%o{n} = arith.ori %x, %x : i8");
        let body = each(others, "\n", other) + " %0 = arith.muli %x, %x {chosen} : i8";
        let source = format!("func.func @f(%x: i8) -> i8 {{ {body} return %0 : i8 }}");
        let (mut ir, module) = parse(&core(), &source);
        let (mut patterns, visits) = (PatternSet::new(&ir), Arc::new(AtomicUsize::new(0)));
        let counter = Arc::clone(&visits);
        patterns.add(move |_: Op, _| {
            counter.fetch_add(1, Ordering::Relaxed);
            None
        });
        patterns.add_replacement(|mul: MulI, rw| AddI::build(rw, mul.lhs(rw), mul.rhs(rw)));
        let (ops, before) = (chosen(&ir, module), ir.num_ops());
        GreedyDriver::new(patterns).run_on_ops(&mut ir, &ops, strictness).unwrap();
        assert_eq!(ir.num_ops(), before);
        visits.load(Ordering::Relaxed)
    };
    ALL.into_iter()
        .for_each(|strictness| assert_eq!(visits(10, strictness), visits(500, strictness)));
}

#[test]
fn a_long_chain_from_one_op_does_not_run_out_of_rewrites() {
    let link = |n| format!("%v{} = arith.ori %v{n}, %x : i8", n + 1);
    let source = format!(
        "func.func @f(%x: i8) -> i8 {{
            %v0 = arith.ori %x, %x {{chosen}} : i8  {}  return %v3000 : i8
        }}",
        each(3000, "\n", link)
    );
    let (mut ir, module) = parse(&core(), &source);
    let (ops, patterns) = (chosen(&ir, module), PatternSet::new(&ir));
    let mut driver = GreedyDriver::new(patterns).with_rewrites_per_op(1);
    driver.run_on_ops(&mut ir, &ops, Strictness::AnyOp).unwrap();
    check_text(&ir, module, "func.func @f(%arg0: i8) -> i8 { return %arg0 : i8 }");
}

const PRODUCT: &str = "func.func @f(%x: i8) -> i8 {
    %0 = arith.muli %x, %x {chosen} : i8
    return %0 : i8
}";

#[test]
fn an_endless_pattern_is_an_error_unless_its_new_ops_are_left_alone() {
    struct Created(usize);

    impl Listener for Created {
        fn op_created(&mut self, _: &Ir, _: Op) {
            self.0 += 1;
        }
    }

    for strictness in ALL {
        let (mut ir, module) = parse(&core(), PRODUCT);
        let (ops, mut patterns) = (chosen(&ir, module), PatternSet::new(&ir));
        patterns.add_replacement(|mul: MulI, rw| MulI::build(rw, mul.lhs(rw), mul.rhs(rw)));
        let (mut driver, mut created) =
            (GreedyDriver::new(patterns).with_rewrites_per_op(1), Created(0));
        let outcome = driver.run_on_ops_with(&mut ir, &ops, strictness, &mut created);
        if strictness == Strictness::ExistingOps {
            assert_eq!((outcome.unwrap(), created.0), (true, 1));
        } else {
            assert!(outcome.unwrap_err().message().contains("still applying: 'arith.muli'"));
        }
    }
}

#[test]
fn one_driver_serves_for_no_ops_repeated_ops_and_whole_modules() {
    let (mut ir, module) = parse(&core(), &PRODUCT.replace("muli", "ori"));
    let (mut driver, exit) =
        (GreedyDriver::new(PatternSet::canonical(&ir)), find(&ir, module, "func.return"));
    for ops in [&[][..], &[exit, exit]] {
        assert!(!driver.run_on_ops(&mut ir, ops, Strictness::AnyOp).unwrap());
    }
    assert!(driver.run(&mut ir, module).unwrap());
    assert!(!driver.run_on_ops(&mut ir, &[exit], Strictness::AnyOp).unwrap());
}

#[test]
#[should_panic(expected = "no op contains all the ops")]
fn a_detached_op_cannot_be_chosen() {
    let (mut ir, module) = parse(&core(), PRODUCT);
    let op = find(&ir, module, "chosen");
    let ops = [op, ir.clone_op(op)];
    _ = GreedyDriver::new(PatternSet::new(&ir)).run_on_ops(&mut ir, &ops, Strictness::AnyOp);
}

#[test]
fn a_run_ends_although_it_leaves_an_unreachable_loop() {
    for strictness in ALL {
        let (mut ir, module) = parse(&core(), include_str!("../../reports/loop-becomes-dead.mlir"));
        let ops = Vec::from_iter(module.walk(&ir).filter(|&op| op != module));
        let mut driver = GreedyDriver::new(PatternSet::canonical(&ir));
        assert!(driver.run_on_ops(&mut ir, &ops, strictness).unwrap());
        module.verify(&ir).unwrap();
    }
}
