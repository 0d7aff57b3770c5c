//! What the greedy driver leaves out for patterns that make promises, and what it still finds.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ixir::context::{Attribute, Type};
use ixir::dialects::arith::{AddI, Constant, MulI, SubI};
use ixir::dialects::func::Return;
use ixir::ir::{Block, Ir, Op, Value};
use ixir::rewrite::{GreedyDriver, Listener, PatternInfo, PatternSet, Rewriter};

use super::run_greedy;
use crate::program::{core, find, parse};

const CHAIN: &str = "func.func @f(%x: i32, %y: i32) -> i32 {
  %c = arith.constant 5 : i32
  %0 = arith.muli %x, %c : i32
  %1 = arith.addi %0, %y : i32
  %2 = arith.addi %1, %x : i32
  return %2 : i32
}";

/// Edits the product once the sweep has passed all sums, which forces another round.
fn edit_late(patterns: &mut PatternSet, edit: fn(MulI, &mut Rewriter<'_>)) {
    patterns.add(move |exit: Return, rw: &mut Rewriter<'_>| {
        let product = exit.parent_block(rw)?.ops(rw).find_map(|op| op.cast(rw))?;
        edit(product, rw);
        Some(())
    });
}

fn mark(op: Op, rw: &mut Rewriter<'_>) {
    rw.set_attribute(op, "marked", Attribute::unit(rw));
}

/// How often one run tries a pattern for sums that never applies.
fn attempts(info: PatternInfo) -> usize {
    let (mut patterns, count) = (PatternSet::new(&core()), Arc::new(AtomicUsize::new(0)));
    let counter = Arc::clone(&count);
    patterns.add_with(info, move |_: AddI, _| {
        counter.fetch_add(1, Relaxed);
        None
    });
    edit_late(&mut patterns, |product, rw| mark(*product, rw));
    let (mut ir, module) = parse(patterns.context(), CHAIN);
    GreedyDriver::new(patterns).run(&mut ir, module).unwrap();
    count.load(Relaxed)
}

#[test]
fn promises_spare_attempts() {
    let info = PatternInfo::new("count");
    assert_eq!(attempts(info), 4);
    assert_eq!(attempts(info.local()), 3);
    assert_eq!(attempts(info.producers(&["arith.muli"])), 2);
    assert_eq!(attempts(info.producers(&["unknown.op"])), 4);
}

#[test]
fn a_local_pattern_sees_every_late_edit_to_what_it_may_read() {
    type Case = (fn(MulI, &mut Rewriter<'_>), fn(MulI, &Ir) -> bool);
    let cases: [Case; 4] = [
        (|op, rw| mark(*op, rw), |op, ir| op.attribute(ir, "marked").is_some()),
        (|op, rw| rw.set_operand(*op, 1, op.lhs(rw)), |op, ir| op.lhs(ir) == op.rhs(ir)),
        (
            |op, rw| {
                let constant = op.rhs(rw).defined_by::<Constant>(rw).unwrap();
                let seven = Attribute::from_i64(rw, op.rhs(rw).ty(rw), 7);
                rw.set_property(*constant, "value", seven);
            },
            |op, ir| op.rhs(ir).constant_int(ir).unwrap().to_i64() == Some(7),
        ),
        (
            |op, rw| rw.set_type(op.lhs(rw), Type::index(rw)),
            |op, ir| op.lhs(ir).ty(ir).is_index(ir),
        ),
    ];
    for (number, (edit, is_edited)) in cases.into_iter().enumerate() {
        let mut patterns = PatternSet::new(&core());
        patterns.add_with(PatternInfo::new("notice").local(), move |sum: AddI, rw| {
            is_edited(sum.lhs(rw).defined_by(rw)?, rw).then(|| mark(*sum, rw))
        });
        edit_late(&mut patterns, edit);
        let (mut ir, module) = parse(patterns.context(), CHAIN);
        GreedyDriver::new(patterns).run(&mut ir, module).unwrap();
        let sum = find(&ir, module, "arith.addi");
        assert!(sum.attribute(&ir, "marked").is_some(), "case {number}");
    }
}

#[test]
fn a_pattern_without_promises_may_read_anything_beside_the_canonical_ones() {
    let mut patterns = PatternSet::canonical(&core());
    patterns.add(|sum: AddI, rw: &mut Rewriter<'_>| {
        let product = sum.lhs(rw).defined_by::<AddI>(rw)?.lhs(rw).defined_by::<MulI>(rw)?;
        product.attribute(rw, "marked")?;
        let difference = SubI::build(rw, sum.lhs(rw), sum.rhs(rw));
        rw.replace_op_with(*sum, difference);
        Some(())
    });
    edit_late(&mut patterns, |product, rw| mark(*product, rw));
    let (ir, module) = run_greedy(patterns, CHAIN);
    assert!(module.walk(&ir).any(|op| op.is::<SubI>(&ir)));
}

#[test]
fn adding_to_one_canonical_set_leaves_the_others_alone() {
    let ctx = core();
    let mut extended = PatternSet::canonical(&ctx);
    extended.add_named("extra", 1, |_: AddI, _| None);
    let plain = PatternSet::canonical(&ctx);
    assert!(format!("{extended:?}").contains("extra") && !extended.stays_inside());
    assert!(!format!("{plain:?}").contains("extra") && plain.stays_inside());
}

#[test]
fn a_listener_is_told_of_lost_edges_and_of_no_lost_use_in_a_swap() {
    #[derive(Default)]
    struct Losses(Vec<Block>, Vec<Value>);

    impl Listener for Losses {
        fn edge_removed(&mut self, _: &Ir, block: Block) {
            self.0.push(block);
        }

        fn use_removed(&mut self, _: &Ir, value: Value) {
            self.1.push(value);
        }
    }

    let source = "func.func @f(%x: i8, %y: i8) {
      %0 = arith.subi %x, %y : i8
      cf.br ^a
    ^a: return
    ^b: return
    }";
    let (mut ir, module) = parse(&core(), source);
    let (difference, branch) = (find(&ir, module, "arith.subi"), find(&ir, module, "cf.br"));
    let (a, operands) = (branch.successor(&ir, 0), Vec::from_iter(difference.operands(&ir)));
    let (b, mut losses) = (a.next(&ir).unwrap(), Losses::default());
    let mut rw = Rewriter::new(&mut ir).with_listener(&mut losses);
    rw.set_successor(branch, 0, b);
    rw.set_successors(branch, &[a]);
    rw.swap_operands(difference, 0, 1);
    assert_eq!((losses.0, losses.1), (vec![a, b], vec![]));
    assert!(difference.operands(&ir).rev().eq(operands));
}
