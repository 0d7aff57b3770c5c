//! Attempts: edits that are kept or rolled back as a whole, alone and under the drivers.

mod random;

use std::panic::{AssertUnwindSafe, catch_unwind};

use ixir::context::{Attribute, Location, OpName};
use ixir::dialects::arith::{AddI, MulI, SubI};
use ixir::ir::{Build, InsertPoint, Ir, NewOp, Op};
use ixir::rewrite::{GreedyDriver, Listener, PatternSet, Rewriter, apply_once};

use super::{check_greedy, check_text};
use crate::program::{core, find, generic, parse};

const OPS: &str = r#""u.a"() : () -> ()  "u.b"() : () -> ()"#;

#[derive(Default)]
struct Log(Vec<String>);

impl Listener for Log {
    fn op_created(&mut self, ir: &Ir, op: Op) {
        self.0.push(format!("created {}", op.name(ir).as_str(ir)));
    }

    fn op_erased(&mut self, ir: &Ir, op: Op) {
        self.0.push(format!("erased {}", op.name(ir).as_str(ir)));
    }
}

fn create(rw: &mut Rewriter<'_>, name: &str) -> Op {
    rw.create(NewOp::new(OpName::new(rw, name)))
}

/// Calls `edit` with the insertion point before `u.a`, and with that op. Returns what the listener
/// was told, and the ops that are left.
#[track_caller]
fn run(edit: impl FnOnce(&mut Rewriter<'_>, Op)) -> [String; 2] {
    let ((mut ir, module), mut log) = (parse(&core(), OPS), Log::default());
    let a = find(&ir, module, "u.a");
    let mut rw = Rewriter::new(&mut ir).with_listener(&mut log);
    rw.set_insert_point(InsertPoint::Before(a));
    edit(&mut rw, a);
    assert_eq!(rw.has_changed(), !log.0.is_empty());
    ir.check_integrity().unwrap();
    let names = module.region(&ir, 0).ops(&ir).map(|op| op.name(&ir).as_str(&ir));
    [log.0.join(", "), Vec::from_iter(names).join(" ")]
}

#[test]
fn a_failed_attempt_leaves_no_trace() {
    let outcome = run(|rw, a| {
        let failure: Result<(), Op> = rw.attempt(|rw| {
            rw.erase_op(a);
            Err(create(rw, "u.new"))
        });
        assert!(a.is_live(rw) && !failure.unwrap_err().is_live(rw));
    });
    assert_eq!(outcome, ["", "u.a u.b"]);
}

#[test]
fn a_listener_can_read_an_op_that_one_attempt_creates_and_erases() {
    let outcome = run(|rw, a| {
        let kept = rw.attempt(|rw| {
            let temporary = create(rw, "u.temporary");
            rw.erase_op(a);
            rw.erase_op(temporary);
            Some(create(rw, "u.kept"))
        });
        assert!(kept.unwrap().is_live(rw));
    });
    let events = "created u.temporary, erased u.a, erased u.temporary, created u.kept";
    assert_eq!(outcome, [events, "u.kept u.b"]);
}

#[test]
fn an_inner_attempt_is_kept_only_with_the_outer_one() {
    let nest = |inner: bool, outer: bool| {
        run(|rw, _| {
            rw.attempt(|rw| {
                rw.attempt(|rw| Some(create(rw, "u.inner")).filter(|_| inner));
                create(rw, "u.outer");
                outer
            });
        })
    };
    assert_eq!(nest(true, true), ["created u.inner, created u.outer", "u.inner u.outer u.a u.b"]);
    assert_eq!(nest(false, true), ["created u.outer", "u.outer u.a u.b"]);
    assert_eq!(nest(true, false), ["", "u.a u.b"]);
}

#[test]
fn the_insertion_point_and_the_location_are_restored_only_on_failure() {
    for succeeds in [false, true] {
        let [_, order] = run(|rw, a| {
            let (b, here) = (a.next(rw).unwrap(), Location::file(rw, "here", 1, 1));
            rw.attempt(|rw| {
                rw.set_insert_point(InsertPoint::After(b));
                rw.set_loc(here);
                succeeds
            });
            assert_eq!(create(rw, "u.new").loc(rw) == here, succeeds);
        });
        assert_eq!(order, if succeeds { "u.a u.b u.new" } else { "u.new u.a u.b" });
    }
}

#[test]
fn a_saved_insertion_point_follows_only_the_erasures_that_are_kept() {
    for (succeeds, expected) in [(false, "u.new u.a u.b"), (true, "u.new u.b")] {
        let [_, order] = run(|rw, a| {
            rw.with_insert_point(InsertPoint::After(a), |rw| {
                rw.attempt(|rw| {
                    rw.erase_op(a);
                    succeeds
                })
            });
            create(rw, "u.new");
        });
        assert_eq!(order, expected);
    }
}

#[test]
fn a_panic_rolls_back_and_leaves_the_rewriter_usable() {
    let outcome = run(|rw, a| {
        let erase_twice = |rw: &mut Rewriter<'_>| {
            rw.erase_op(a);
            rw.erase_op(a);
            true
        };
        assert!(catch_unwind(AssertUnwindSafe(|| rw.attempt(erase_twice))).is_err());
        assert!(!rw.has_changed());
        create(rw, "u.new");
    });
    assert_eq!(outcome, ["created u.new", "u.new u.a u.b"]);
}

#[test]
fn a_panic_in_the_listener_rolls_back() {
    struct Refuses;

    impl Listener for Refuses {
        fn op_erased(&mut self, _: &Ir, _: Op) {
            panic!("no erasures");
        }
    }

    let ((mut ir, module), mut listener) = (parse(&core(), OPS), Refuses);
    let (before, a) = (generic(&ir, module), find(&ir, module, "u.a"));
    let mut rw = Rewriter::new(&mut ir).with_listener(&mut listener);
    rw.set_insert_point(InsertPoint::Before(a));
    let edit = |rw: &mut Rewriter<'_>| {
        create(rw, "u.first");
        rw.erase_op(a);
        Some(create(rw, "u.second"))
    };
    assert!(catch_unwind(AssertUnwindSafe(|| rw.attempt(edit))).is_err());
    ir.check_integrity().unwrap();
    assert_eq!(generic(&ir, module), before);
}

#[test]
fn an_attempt_without_edits_keeps_the_revision() {
    run(|rw, _| {
        let before = rw.revision();
        assert!(!rw.attempt(|_| false) && rw.attempt(|_| true));
        assert_eq!(rw.revision(), before);
    });
}

/// Rewrites `x * 2` to `x + x`, and only then checks that the factor was 2.
fn double_by_adding(mul: MulI, rw: &mut Rewriter<'_>) -> Option<()> {
    rw.attempt(|rw| {
        let (x, factor) = (mul.lhs(rw), mul.rhs(rw));
        let add = AddI::build(rw, x, x);
        rw.replace_op_with(*mul, add);
        (factor.constant_int(rw)?.to_i64()? == 2).then_some(())
    })
}

fn mark(mul: MulI, rw: &mut Rewriter<'_>) -> Option<()> {
    rw.set_attribute(*mul, "kept", Attribute::unit(rw));
    Some(())
}

const PRODUCTS: &str = "func.func @f(%x: i8) -> (i8, i8) {
    %two = arith.constant 2 : i8
    %0 = arith.muli %x, %two : i8
    %1 = arith.muli %x, %x : i8
    return %0, %1 : i8, i8
}";

#[test]
fn the_greedy_driver_goes_on_after_a_failure_and_visits_what_a_success_creates() {
    let mut patterns = PatternSet::new(&core());
    patterns.add(double_by_adding).add(mark);
    patterns.add_replacement(|add: AddI, rw| SubI::build(rw, add.lhs(rw), add.rhs(rw)));
    let expected = "func.func @f(%arg0: i8) -> (i8, i8) {
        %c0_i8 = arith.constant 0 : i8
        %0 = arith.muli %arg0, %arg0 {kept} : i8
        return %c0_i8, %0 : i8, i8
    }";
    check_greedy(patterns, PRODUCTS, expected);
}

#[test]
fn the_greedy_drivers_listener_is_told_only_of_successes() {
    let ((mut ir, module), mut log) = (parse(&core(), PRODUCTS), Log::default());
    let mut patterns = PatternSet::new(&ir);
    patterns.add(double_by_adding);
    assert!(GreedyDriver::new(patterns).run_with(&mut ir, module, &mut log).unwrap());
    assert_eq!(log.0, ["created arith.addi", "erased arith.muli", "erased arith.constant"]);
}

#[test]
fn one_pass_counts_no_failed_attempt_as_a_change() {
    let (mut ir, module) = parse(&core(), PRODUCTS);
    let mut patterns = PatternSet::new(&ir);
    patterns.add(double_by_adding);
    assert!(apply_once(&mut Rewriter::new(&mut ir), module, &patterns));
    assert!(!apply_once(&mut Rewriter::new(&mut ir), module, &patterns));
    assert!(apply_once(&mut Rewriter::new(&mut ir), module, patterns.add(mark)));
    let expected = "func.func @f(%arg0: i8) -> (i8, i8) {
        %c2_i8 = arith.constant 2 : i8
        %0 = arith.addi %arg0, %arg0 : i8
        %1 = arith.muli %arg0, %arg0 {kept} : i8
        return %0, %1 : i8, i8
    }";
    check_text(&ir, module, expected);
}

#[test]
fn a_callers_transaction_undoes_successful_attempts() {
    let (mut ir, module) = parse(&core(), PRODUCTS);
    let (before, mut patterns) = (generic(&ir, module), PatternSet::new(&ir));
    patterns.add(double_by_adding);
    let mut transaction = ir.transaction();
    assert!(GreedyDriver::new(patterns).run(&mut transaction, module).unwrap());
    transaction.roll_back();
    ir.check_integrity().unwrap();
    assert_eq!(generic(&ir, module), before);
}
