//! Rolling back whole passes, and what caches make of it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;

use ixir::analysis::{Dominance, SymbolTable};
use ixir::context::Identifier;
use ixir::ir::{InsertPoint, Ir, Op};
use ixir::pass::{Analyses, Analysis};

use super::{handles, optimize, start, text};
use crate::program::find;

/// Checks that nothing is left of what `attempt` does.
#[track_caller]
fn check_undone(attempt: impl FnOnce(&mut Ir, Op)) {
    let (mut ir, module) = start();
    let before = (text(&ir, module), handles(&ir, module), ir.num_ops());
    attempt(&mut ir, module);
    assert_eq!((text(&ir, module), handles(&ir, module), ir.num_ops()), before);
}

#[test]
fn a_rollback_of_whole_passes_restores_text_use_order_and_handles() {
    check_undone(|ir, module| {
        let (first, mut attempt) = (find(ir, module, "first"), ir.transaction());
        optimize(&mut attempt, module);
        assert!(!first.is_live(&attempt));
        attempt.roll_back();
    });
}

#[test]
fn an_early_return_rolls_back() {
    fn attempt(ir: &mut Ir, module: Op) -> Option<()> {
        let mut attempt = ir.transaction();
        optimize(&mut attempt, module);
        module.parent_op(&attempt)?;
        attempt.commit();
        Some(())
    }
    check_undone(|ir, module| assert_eq!(attempt(ir, module), None));
}

#[test]
fn a_panic_rolls_back() {
    check_undone(|ir, module| {
        let first = find(ir, module, "first");
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let mut attempt = ir.transaction();
            optimize(&mut attempt, module);
            attempt.erase_op(first);
            attempt.commit();
        }));
        assert!(outcome.is_err());
    });
}

#[test]
fn an_inner_commit_is_undone_with_the_outer_transaction() {
    check_undone(|ir, module| {
        let mut outer = ir.transaction();
        let mut inner = outer.transaction();
        optimize(&mut inner, module);
        inner.commit();
        outer.roll_back();
    });
}

#[test]
fn passes_give_the_same_after_a_rollback_and_inside_a_transaction() {
    let ((mut plain, expected), (mut ir, module)) = (start(), start());
    optimize(&mut plain, expected);
    optimize(&mut ir.transaction(), module);
    let mut attempt = ir.transaction();
    optimize(&mut attempt, module);
    attempt.commit();
    assert_eq!(text(&ir, module), text(&plain, expected));
}

#[test]
fn handles_from_a_rolled_back_transaction_stay_stale_when_their_rows_are_used_again() {
    let (mut ir, module) = start();
    let mut attempt = ir.transaction();
    let copy = attempt.clone_op(module);
    let (ops, values) = handles(&attempt, copy);
    attempt.roll_back();
    ir.clone_op(module);
    assert!(ops.iter().all(|op| !op.is_live(&ir)));
    assert!(values.iter().all(|(value, _)| !value.is_live(&ir)));
}

#[test]
fn the_undo_log_follows_the_edits_and_not_the_size_of_the_ir() {
    let log_bytes = |copies| {
        let (mut ir, module) = start();
        for _ in 0..copies {
            ir.clone_op(module);
        }
        let (first, last) = (find(&ir, module, "first"), find(&ir, module, "last"));
        let (bytes, mut attempt) = (ir.memory_usage().total(), ir.transaction());
        attempt.move_op(first, InsertPoint::Before(last));
        attempt.memory_usage().total() - bytes
    };
    assert_eq!(log_bytes(0), log_bytes(100));
}

#[test]
fn a_cached_analysis_does_not_outlive_a_rollback() {
    struct OpCount(usize);
    impl Analysis for OpCount {
        fn compute(ir: &Ir, op: Op, _: &mut Analyses) -> Self {
            Self(op.walk(ir).count())
        }
    }
    let ((mut ir, module), mut analyses) = (start(), Analyses::new());
    let (count, mut attempt) = (ir.num_ops(), ir.transaction());
    optimize(&mut attempt, module);
    assert!(analyses.get::<OpCount>(&attempt, module).0 < count);
    attempt.roll_back();
    assert_eq!(analyses.get::<OpCount>(&ir, module).0, count);
}

#[test]
fn dominance_does_not_outlive_a_rollback() {
    let ((mut ir, module), mut dominance) = (start(), Dominance::new());
    let branch = find(&ir, module, "cf.cond_br");
    let left = branch.successor(&ir, 0);
    let join = find(&ir, module, "last").parent_block(&ir).unwrap();
    let mut attempt = ir.transaction();
    attempt.set_successor(branch, 1, left);
    assert!(dominance.block_dominates(&attempt, left, join));
    attempt.roll_back();
    assert!(!dominance.block_dominates(&ir, left, join));
}

#[test]
fn a_symbol_table_does_not_outlive_a_rollback() {
    let (mut ir, module) = start();
    let [f, g, unused] = ["f", "g", "unused"].map(|name| Identifier::new(&ir, name));
    let mut table = SymbolTable::new(&ir, module);
    let before = [f, g, unused].map(|name| table.lookup(&ir, name));
    let mut attempt = ir.transaction();
    table.rename(&mut attempt, before[0].unwrap(), g).unwrap();
    optimize(&mut attempt, module);
    let inner = SymbolTable::new(&attempt, module);
    assert_eq!([f, g, unused].map(|name| table.lookup(&attempt, name)), [None, before[0], None]);
    attempt.roll_back();
    for mut table in [table, inner] {
        assert_eq!([f, g, unused].map(|name| table.lookup(&ir, name)), before);
    }
}

#[test]
fn the_example_keeps_the_cheaper_rewrite() {
    let mut command = Command::new(env!("CARGO"));
    let output = command.args(["run", "--quiet", "--example", "speculate"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report = String::from_utf8(output.stdout).unwrap();
    let (times_15, times_10) = report.split_once("@times_10").unwrap();
    assert!(times_15.contains("x * 15: 6 ops by adding, 2 by subtracting"), "{report}");
    assert!(times_15.contains("x * 10: 3 ops by adding, 5 by subtracting"), "{report}");
    let counts = |text: &str| ["muli", "shli", "addi ", "subi"].map(|op| text.matches(op).count());
    assert_eq!((counts(times_15), counts(times_10)), ([0, 1, 0, 1], [0, 2, 1, 0]), "{report}");
}
