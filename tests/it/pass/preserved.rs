//! The analyses that a pass promises to preserve.

use std::cell::{Cell, RefCell};

use ixir::analysis::{Dominance, PostDominance};
use ixir::context::Attribute;
use ixir::ir::{InsertPoint, Ir, Op};
use ixir::pass::{self, Analyses, Analysis, Canonicalizer, Cse, Dce, Pass, PassManager};

use super::parse;
use crate::program::find;

thread_local!(static COMPUTED: Cell<usize> = const { Cell::new(0) });

/// The number of ops in an op.
struct Size<const IS_LOCAL: bool = true>(usize);

impl<const IS_LOCAL: bool> Analysis for Size<IS_LOCAL> {
    const IS_LOCAL: bool = IS_LOCAL;

    fn compute(ir: &Ir, op: Op, _: &mut Analyses) -> Self {
        COMPUTED.set(COMPUTED.get() + 1);
        Self(op.walk(ir).count())
    }
}

const FUNCTION: &str = "func.func @f() { %a = arith.constant 1 : i8  return }";

fn step<'a>(
    mut run: impl FnMut(&mut Ir, Op, &mut Analyses) + 'a,
) -> pass::FromFn<
    impl FnMut(&mut Ir, Op, &mut Analyses) -> Result<(), ixir::diagnostic::Diagnostic> + 'a,
> {
    pass::from_fn("step", move |ir, op, analyses| {
        run(ir, op, analyses);
        Ok(())
    })
}

fn touch(ir: &mut Ir, op: Op, _: &mut Analyses) {
    ir.set_attribute(op, "a.touched", Attribute::unit(ir));
}

/// Adds an op to a function, and returns it.
fn grow(ir: &mut Ir, function: Op) -> Op {
    let first = function.region(ir, 0).ops(ir).next().unwrap();
    let copy = ir.clone_op(first);
    ir.insert_op(copy, InsertPoint::After(first));
    copy
}

fn check_size<const IS_LOCAL: bool>(ir: &mut Ir, op: Op, analyses: &mut Analyses) {
    assert_eq!(analyses.get::<Size<IS_LOCAL>>(ir, op).0, op.walk(ir).count());
}

/// Runs the passes on a function, and checks its size before and after. Returns how often a size
/// was computed.
fn run<const IS_LOCAL: bool>(passes: Vec<Box<dyn Pass + '_>>) -> usize {
    let (mut ir, module) = parse(FUNCTION);
    let mut manager = PassManager::new("builtin.module");
    let nested = manager.nest("func.func").add(step(check_size::<IS_LOCAL>));
    passes.into_iter().for_each(|pass| _ = nested.add(pass));
    nested.add(step(check_size::<IS_LOCAL>));
    COMPUTED.set(0);
    manager.run(&mut ir, module).unwrap();
    COMPUTED.get()
}

#[test]
fn only_a_preserved_analysis_survives_an_edit() {
    assert_eq!(run::<true>(vec![Box::new(step(touch))]), 2);
    assert_eq!(run::<true>(vec![Box::new(step(touch).preserving::<Dominance>())]), 2);
    assert_eq!(run::<true>(vec![Box::new(step(touch).preserving::<Size>())]), 1);
    assert_eq!(run::<false>(vec![Box::new(step(touch).preserving::<Size<false>>())]), 1);
}

#[test]
fn a_promise_covers_no_edit_of_an_earlier_or_later_pass() {
    let keeps = || Box::new(step(touch).preserving::<Size>());
    let grows = || Box::new(step(|ir, op, _| _ = grow(ir, op)));
    assert_eq!(run::<true>(vec![grows(), keeps()]), 2);
    assert_eq!(run::<true>(vec![keeps(), grows()]), 2);
}

#[test]
fn a_pass_can_update_the_analysis_itself_over_any_number_of_edits() {
    for count in [1, 5000] {
        let pass = step(|ir, op, analyses| {
            let size = analyses.get::<Size>(ir, op);
            for _ in 0..count {
                grow(ir, op);
                size.0 += 1;
            }
            analyses.get::<Dominance>(ir, op);
        });
        assert_eq!(run::<true>(vec![Box::new(pass.preserving::<Size>())]), 1);
    }
}

#[test]
fn a_result_from_halfway_through_the_pass_is_fresh_and_is_not_kept() {
    let pass = step(|ir, op, analyses| {
        let temporary = grow(ir, op);
        check_size::<true>(ir, op, analyses);
        ir.erase_op(temporary);
    });
    assert_eq!(run::<true>(vec![Box::new(pass.preserving::<Size>())]), 3);
}

#[test]
fn a_pass_on_each_function_can_preserve_an_analysis_of_the_module() {
    let (mut ir, module) = parse(&format!("{FUNCTION} {}", FUNCTION.replace("@f", "@g")));
    let mut manager = PassManager::new("builtin.module");
    manager.add(step(check_size::<true>));
    manager.nest("func.func").add(step(touch).preserving::<Size>());
    manager.add(step(check_size::<true>));
    manager.run(&mut ir, module).unwrap();
    assert_eq!(COMPUTED.get(), 1);
}

#[test]
fn a_preserved_analysis_of_an_op_that_has_moved_is_not_left_stale() {
    let (mut ir, module) = parse(
        r#"func.func @f() { "a.nest"() ({ "a.leaf"() : () -> () }) : () -> ()  return }
           func.func @g() { return {a.end} }"#,
    );
    let [nest, end] = ["a.nest", "a.end"].map(|name| find(&ir, module, name));
    let check = || step(|ir, _, analyses| check_size::<true>(ir, nest, analyses));
    let mut manager = PassManager::new("builtin.module");
    manager.add(check());
    manager.add(step(|ir, _, _| ir.move_op(nest, InsertPoint::Before(end))).preserving::<Size>());
    manager.add(step(|ir, _, _| _ = grow(ir, nest))).add(check());
    manager.run(&mut ir, module).unwrap();
}

#[test]
fn the_dominator_trees_outlive_cse_and_stay_right() {
    let (mut ir, module) = parse(
        "func.func @f(%x: i8) -> i8 {
            %a = arith.addi %x, %x : i8
            cf.br ^next
        ^next:
            %b = arith.addi %x, %x : i8
            %c = arith.muli %a, %b : i8
            return %c : i8
        }",
    );
    let states = RefCell::new(Vec::new());
    let ask = || {
        step(|ir, op, analyses| {
            let dominance = analyses.get::<Dominance>(ir, op);
            let before = format!("{dominance:?}");
            let [first, last] = ["cf.br", "func.return"].map(|name| find(ir, op, name));
            assert!(dominance.dominates(ir, first, last) && !dominance.dominates(ir, last, first));
            states.borrow_mut().push([before, format!("{dominance:?}")]);
        })
    };
    let (mut manager, num_ops) = (PassManager::new("builtin.module"), ir.num_ops());
    manager.nest("func.func").add(ask()).add(Cse::new()).add(ask());
    manager.run(&mut ir, module).unwrap();
    assert_eq!(ir.num_ops(), num_ops - 1);
    // The debug text has the number of trees.
    let [[empty, filled], [after_cse, _]] = &states.borrow()[..] else { panic!() };
    assert!(empty != filled && after_cse == filled);

    assert!(Cse::new().preserves().contains::<PostDominance>());
    for changes_branches in [Dce::new().preserves(), Canonicalizer::new().preserves()] {
        assert!(!changes_branches.contains::<Dominance>());
    }
}
