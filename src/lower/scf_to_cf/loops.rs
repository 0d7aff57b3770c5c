//! The loops.
//!
//! A counted loop gets a *header*, whose arguments are the counter and the carried values. The
//! header compares the counter with the bound, and branches to the body or past the loop. The
//! *latch* ends the body: it steps the counter and takes the back edge. The header dominates all
//! that follows the loop, so its arguments replace the results.

use std::iter::once;

use super::Result;
use super::blocks::{
    Values, add_dialect_attributes, jump, redirect_yield, replace_terminator, split_at,
};
use super::check::{check_shape, refusal};
use crate::context::Type;
use crate::definition::{Bound, InductionVariable, LoopLike};
use crate::dialects::arith::{AddI, CmpI, Constant, IntPredicate};
use crate::dialects::cf::{Br, CondBr};
use crate::dialects::scf::{For, Forall, Parallel, While};
use crate::ir::{Block, BlockPoint, Build, InsertPoint, Ir, Op, Value};
use crate::rewrite::{Rewriter, hoist_stack_slots};
use crate::verify::Verify;

/// How a loop, or one dimension of a parallel loop, counts.
#[derive(Clone, Copy)]
struct Counter {
    lower_bound: Value,
    upper_bound: Value,
    step: Value,
    is_below: IntPredicate,
}

impl Counter {
    fn signed([lower_bound, upper_bound, step]: [Value; 3]) -> Self {
        Self { lower_bound, upper_bound, step, is_below: IntPredicate::Slt }
    }

    /// Ends `block` with the branch into the loop.
    fn enter(self, rw: &mut Rewriter<'_>, block: Block, header: Block, inits: &[Value]) {
        let arguments: Values = once(self.lower_bound).chain(inits.iter().copied()).collect();
        jump(rw, block, header, &arguments);
    }

    fn fill_header(self, rw: &mut Rewriter<'_>, header: Block, body: Block, exit: Block) {
        rw.set_insert_point(InsertPoint::End(header));
        let continues = CmpI::build(rw, header.argument(rw, 0), self.upper_bound, self.is_below);
        CondBr::build(rw, continues.result(rw), &[], &[], body, exit);
    }

    /// Builds the step and the back edge at the insertion point.
    fn build_latch(self, rw: &mut Rewriter<'_>, header: Block, carried: &[Value]) -> Op {
        let next = AddI::build(rw, header.argument(rw, 0), self.step).result(rw);
        let arguments: Values = once(next).chain(carried.iter().copied()).collect();
        *Br::build(rw, &arguments, header)
    }
}

fn carried_by(header: Block, ir: &Ir) -> Values {
    header.arguments(ir).skip(1).collect()
}

/// The `body` of `op` frees its stack slots after each iteration, which plain blocks would not. So all
/// iterations use the same ones, in the entry block of the region around the loop.
fn share_slots(rw: &mut Rewriter<'_>, op: Op, body: Block) {
    let entry = op.parent_region(rw).and_then(|region| region.entry_block(rw));
    hoist_stack_slots(rw, body, entry.expect("the loop is in a region"));
}

pub(super) fn lower_for(rw: &mut Rewriter<'_>, op: For) -> Result {
    let mut counter = Counter::signed([op.lower_bound(rw), op.upper_bound(rw), op.step(rw)]);
    if op.is_unsigned(rw) {
        counter.is_below = IntPredicate::Ult;
    }
    let (header, terminator) = (op.block(rw), op.terminator(rw));
    let inits: Values = op.inits(rw).collect();
    let yielded: Values = terminator.values(rw).collect();

    share_slots(rw, *op, header);
    let (before, after) = split_at(rw, *op);
    rw.move_block(header, BlockPoint::Before(after));
    let body = rw.split_block(InsertPoint::Start(header));
    let back_edge =
        replace_terminator(rw, *terminator, |rw| counter.build_latch(rw, header, &yielded));
    counter.enter(rw, before, header, &inits);
    counter.fill_header(rw, header, body, after);
    finish(rw, *op, back_edge, &carried_by(header, rw))
}

/// The first region dominates what follows the loop, so the values that it passes on replace the
/// results.
pub(super) fn lower_while(rw: &mut Rewriter<'_>, op: While) -> Result {
    let (header, body) = (op.before_block(rw), op.after_block(rw));
    let (condition, terminator) = (op.condition_op(rw), op.yield_op(rw));
    let inits: Values = op.inits(rw).collect();
    let passed: Values = condition.values(rw).collect();
    let passed_types = passed.iter().map(|value| value.ty(rw));
    op.check_types(rw, ("passed values", passed_types), ("results", op.result_types(rw)))?;
    if passed.iter().any(|value| value.defining_op(rw) == Some(*op)) {
        return Err(refusal(*op, rw, "it uses its own result"));
    }
    // A body that only hands its arguments back is left out, which gives a do-while loop.
    let is_body_empty = body.first_op(rw) == Some(*terminator)
        && body.arguments(rw).eq(terminator.values(rw))
        && body.arguments(rw).all(|argument| argument.has_one_use(rw));

    let (before, after) = split_at(rw, *op);
    rw.move_block(header, BlockPoint::Before(after));
    jump(rw, before, header, &inits);
    let target = if is_body_empty { header } else { body };
    let test = replace_terminator(rw, *condition, |rw| {
        *CondBr::build(rw, condition.condition(rw), &passed, &[], target, after)
    });
    let back_edge = if is_body_empty {
        add_dialect_attributes(rw, *terminator, test);
        test
    } else {
        rw.move_block(body, BlockPoint::Before(after));
        redirect_yield(rw, *terminator, header)
    };
    finish(rw, *op, back_edge, &passed)
}

pub(super) fn lower_parallel(rw: &mut Rewriter<'_>, op: Parallel) -> Result {
    let reduce = op.terminator(rw);
    check_shape(*reduce, rw)?;
    Verify::verify_regions(reduce, rw)?;
    op.check_operands(rw)?;

    let inits: Values = op.inits(rw).collect();
    let counters = signed_counters(rw, *op, &op.induction_variables(rw));
    let nest = Nest::build(rw, *op, op.block(rw), &counters, &inits);
    let mut reduced = Values::new();
    for (index, so_far) in carried_by(nest.inner_header, rw).into_iter().enumerate() {
        let (block, pair) = (reduce.block(rw, index), [so_far, reduce.operand(rw, index)]);
        reduced.extend(rw.merge_without_terminator(block, InsertPoint::Before(*reduce), &pair));
    }
    nest.finish(rw, *op, *reduce, &reduced)
}

pub(super) fn lower_forall(rw: &mut Rewriter<'_>, op: Forall) -> Result {
    let (block, terminator) = (op.block(rw), op.terminator(rw));
    if op.num_results(rw) != 0 {
        return Err(refusal(*op, rw, "it has shared outputs, which must be bufferized first"));
    }
    if terminator.body(rw).ops(rw).next().is_some() {
        return Err(refusal(*op, rw, "there are ops in its terminator"));
    }

    if op.rank(rw) == 0 {
        share_slots(rw, *op, block);
        rw.merge_without_terminator(block, InsertPoint::Before(*op), &[]);
        rw.erase_op(*op);
        return Ok(());
    }
    let counters = signed_counters(rw, *op, &op.induction_variables(rw));
    Nest::build(rw, *op, block, &counters, &[]).finish(rw, *op, *terminator, &[])
}

/// The counters of a parallel loop. Its static bounds become constants before it: first the lower
/// bounds, then the upper bounds, then the steps.
fn signed_counters(rw: &mut Rewriter<'_>, op: Op, variables: &[InductionVariable]) -> Vec<Counter> {
    rw.set_insert_point(InsertPoint::Before(op));
    let mut values_of = |bound: fn(&InductionVariable) -> Bound| {
        Values::from_iter(variables.iter().map(|variable| match bound(variable) {
            Bound::Static(number) => Constant::index(rw, number).result(rw),
            Bound::Dynamic(value) => value,
        }))
    };
    let lower_bounds = values_of(|variable| variable.lower_bound);
    let upper_bounds = values_of(|variable| variable.upper_bound);
    let steps = values_of(|variable| variable.step);
    let counter = |index: usize| [lower_bounds[index], upper_bounds[index], steps[index]];
    (0..variables.len()).map(counter).map(Counter::signed).collect()
}

/// A loop for each dimension of a parallel loop, the first outermost. All carry the same values.
/// Only the latch of the innermost loop is still missing.
struct Nest {
    outer_header: Block,
    inner_header: Block,
    inner_counter: Counter,
}

impl Nest {
    /// Builds the loops before `op`, and moves the ops of `block` into the innermost one.
    fn build(
        rw: &mut Rewriter<'_>,
        op: Op,
        block: Block,
        counters: &[Counter],
        inits: &[Value],
    ) -> Self {
        let types: Vec<Type> = once(Type::index(rw)).chain(op.result_types(rw)).collect();
        share_slots(rw, op, block);
        let (mut before, mut exit) = split_at(rw, op);
        let (mut headers, mut inits) = (Vec::new(), Values::from_slice(inits));
        for (depth, counter) in counters.iter().enumerate() {
            // An inner loop exits to the latch of the loop around it.
            let outer_header = headers.last().copied();
            if outer_header.is_some() {
                exit = rw.create_block(BlockPoint::Before(exit), &[]);
            }
            let header = rw.create_block(BlockPoint::Before(exit), &types);
            let body = rw.create_block(BlockPoint::Before(exit), &[]);
            counter.enter(rw, before, header, &inits);
            counter.fill_header(rw, header, body, exit);
            (before, inits) = (body, carried_by(header, rw));
            if let Some(outer_header) = outer_header {
                rw.set_insert_point(InsertPoint::End(exit));
                counters[depth - 1].build_latch(rw, outer_header, &inits);
            }
            headers.push(header);
        }
        let variables: Values = headers.iter().map(|header| header.argument(rw, 0)).collect();
        rw.merge_block(block, InsertPoint::End(before), &variables);
        let last = counters.len() - 1;
        Self {
            outer_header: headers[0],
            inner_header: headers[last],
            inner_counter: counters[last],
        }
    }

    /// Replaces the body's terminator by the missing latch, and `op` by the carried values.
    fn finish(self, rw: &mut Rewriter<'_>, op: Op, terminator: Op, carried: &[Value]) -> Result {
        let back_edge = replace_terminator(rw, terminator, |rw| {
            self.inner_counter.build_latch(rw, self.inner_header, carried)
        });
        finish(rw, op, back_edge, &carried_by(self.outer_header, rw))
    }
}

fn finish(rw: &mut Rewriter<'_>, op: Op, back_edge: Op, results: &[Value]) -> Result {
    add_dialect_attributes(rw, op, back_edge);
    rw.replace_op(op, results);
    Ok(())
}
