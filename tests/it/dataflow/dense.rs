//! Dense analysis: which events may have happened before a point, or may happen after it?

use ixir::analysis::dataflow::{DataflowGraph, DenseAnalysis, DenseSolver, Direction};
use ixir::prelude::*;

use super::{Bits, expectations, number, parse, pruned};
use crate::program::find;

/// An op with the attribute `event` adds those bits. Unknown code has the bit 128.
struct Events<const IS_FORWARD: bool>;

impl<const IS_FORWARD: bool> DenseAnalysis for Events<IS_FORWARD> {
    type State = Bits;
    const DIRECTION: Direction = if IS_FORWARD { Direction::Forward } else { Direction::Backward };

    fn unknown(&mut self, _: &Ir, _: Block) -> Bits {
        Bits(128)
    }

    fn transfer(&mut self, ir: &Ir, op: Op, state: &mut Bits) {
        state.0 |= number(op, ir, "event").unwrap_or(0);
    }

    fn transfer_call(&mut self, _: &Ir, _: Op, state: &mut Bits) {
        state.0 |= 64;
    }
}

/// Checks the state that flows into each op that has an `expect`. `[...]` stands for an unknown op
/// with those attributes.
#[track_caller]
fn check<const IS_FORWARD: bool>(graph: fn(&Ir, Op) -> DataflowGraph, text: &str) {
    let (ir, module) = parse(&text.replace('[', r#""u.op"() {"#).replace(']', "} : () -> ()"));
    let (graph, mut solver, analysis) =
        (graph(&ir, module), DenseSolver::new(), &mut Events::<IS_FORWARD>);
    let mut found = ixir::ir::DenseMap::new();
    let states = solver.solve(&ir, &graph, analysis);
    states.for_each_op(&ir, analysis, |op, &state| assert_eq!(found.insert(op, state), None));
    for (op, expected) in expectations(&ir, module) {
        assert_eq!(found.get(op).copied(), expected, "{}", op.display(&ir));
    }
}

#[test]
fn a_state_goes_forward_through_blocks_regions_and_calls() {
    let text = "func.func @f(%c: i1, %n: index) {
        [event = 1, expect = 128]
        scf.if %c { [event = 2, expect = 129] } else { [expect = 129] }
        scf.for %i = %n to %n step %n { [event = 4, expect = 135] }
        cf.cond_br %c, ^call, ^exit
    ^call:
        call @g() : () -> ()
        [expect = 207]
        return
    ^never:
        [event = 16, expect]
        cf.br ^exit
    ^exit:
        return {expect = 135}
    }
    func.func private @g() { [event = 8, expect = 199]  return }
    func.func private @uncalled() { return {expect} }";
    check::<true>(DataflowGraph::new, text);
}

#[test]
fn a_state_goes_backward_through_blocks_regions_and_calls() {
    let text = "func.func @f(%c: i1, %n: index) {
        [expect = 207]
        call @g() : () -> ()
        scf.if %c { [event = 2, expect = 133] } else { [expect = 133] }
        scf.for %i = %n to %n step %n { [event = 4, expect = 133] }
        [event = 1, expect = 128]
        return
    }
    func.func private @g() { [event = 8, expect = 135]  return }";
    check::<false>(DataflowGraph::new, text);
}

#[test]
fn a_backward_analysis_sees_a_loop_without_an_exit() {
    let text = "func.func @f(%c: i1) {
        [expect = 129]
        cf.cond_br %c, ^spin, ^exit
    ^spin:
        [event = 1, expect = 129]
        cf.br ^spin
    ^exit:
        return
    }";
    check::<false>(DataflowGraph::new, text);
}

#[test]
fn the_regions_of_an_unknown_op_may_run_at_any_time() {
    let text = r#"func.func @f() {
        [event = 1]
        "u.scope"() ({ [event = 2, expect = 128] }) {event = 4} : () -> ()
        [event = 8]
        return
    }"#;
    check::<true>(DataflowGraph::new, text);
    check::<false>(DataflowGraph::new, text);
}

#[test]
fn pruned_code_has_no_state_and_adds_to_none() {
    let text = "func.func @f() {
        %no = arith.constant false
        [expect = 128]
        scf.if %no { [event = 1, expect] }
        return {expect = 128}
    }";
    check::<true>(pruned, text);
    check::<false>(pruned, text);
}

#[test]
fn both_ends_of_a_block_have_a_state_in_either_direction() {
    let (ir, module) =
        parse(r#"func.func @f(%c: i1) { scf.if %c { "u.op"() {event = 1} : () -> () }  return }"#);
    let block = find(&ir, module, "func.return").parent_block(&ir).unwrap();
    let (graph, mut solver) = (DataflowGraph::new(&ir, module), DenseSolver::new());
    let states = solver.solve(&ir, &graph, &mut Events::<true>);
    assert_eq!(
        [states.at_start(block), states.at_end(block)],
        [Some(&Bits(128)), Some(&Bits(129))]
    );
    let states = solver.solve(&ir, &graph, &mut Events::<false>);
    assert_eq!(
        [states.at_start(block), states.at_end(block)],
        [Some(&Bits(129)), Some(&Bits(128))]
    );
}
