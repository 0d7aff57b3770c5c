//! The ops that run one of their regions once. Each region's yield becomes a branch to a block
//! whose arguments replace the results.

use super::Result;
use super::blocks::{Values, add_dialect_attributes, jump, redirect_yield, split_at};
use super::check::refusal;
use crate::context::{Int, Type};
use crate::dialects::arith::IndexCast;
use crate::dialects::cf::{Case, CondBr, Switch};
use crate::dialects::scf::{ExecuteRegion, If, IndexSwitch, Yield};
use crate::ir::{Block, BlockPoint, Build, InsertPoint, Ir, Op, Region};
use crate::rewrite::Rewriter;

pub(super) fn lower_if(rw: &mut Rewriter<'_>, op: If) -> Result {
    let (before, after) = split_at(rw, *op);
    // As in MLIR, the results get a block of their own.
    let mut join = after;
    if op.num_results(rw) != 0 {
        join = rw.create_block(BlockPoint::Before(after), &[]);
        jump(rw, join, after, &[]);
    }
    let then_block = inline_region(rw, op.then_region(rw), join);
    let else_block = inline_region(rw, op.else_region(rw), join);
    rw.set_insert_point(InsertPoint::End(before));
    let branch = CondBr::build(rw, op.condition(rw), &[], &[], then_block, else_block);
    finish(rw, *op, *branch, join)
}

pub(super) fn lower_switch(rw: &mut Rewriter<'_>, op: IndexSwitch) -> Result {
    // The verifier allows such arguments, as MLIR's does, though nothing gives them a value.
    if op.regions(rw).flat_map(|region| region.blocks(rw)).any(|b| b.num_arguments(rw) != 0) {
        return Err(refusal(*op, rw, "one of its regions has arguments"));
    }
    let (before, after) = split_at(rw, *op);
    let arms: Vec<(i64, Region)> = op.cases(rw).values(rw).zip(op.case_regions(rw)).collect();
    let cases = Vec::from_iter(arms.into_iter().map(|(value, region)| Case {
        value: Int::from_i64(64, value),
        target: inline_region(rw, region, after),
        arguments: Vec::new(),
    }));
    let default = inline_region(rw, op.default_region(rw), after);
    // The cases have 64 bits, so a narrower flag could select the wrong one.
    rw.set_insert_point(InsertPoint::End(before));
    let flag = IndexCast::build(rw, op.selector(rw), Type::integer(rw, 64)).result(rw);
    let branch = Switch::create(rw, flag, default, &[], &cases);
    finish(rw, *op, *branch, after)
}

pub(super) fn lower_execute(rw: &mut Rewriter<'_>, op: ExecuteRegion) -> Result {
    check_exits(op, rw)?;
    let (before, after) = split_at(rw, *op);
    let entry = inline_region(rw, op.body(rw), after);
    let branch = jump(rw, before, entry, &[]);
    finish(rw, *op, branch, after)
}

/// An unknown terminator without successors might mean something else outside the op.
fn check_exits(op: ExecuteRegion, ir: &Ir) -> Result {
    let mut terminators = op.body(ir).blocks(ir).filter_map(|block| block.last_op(ir));
    match terminators.find(|last| last.num_successors(ir) == 0 && !last.name(ir).is_registered(ir))
    {
        Some(exit) => {
            let error = refusal(*op, ir, "an unknown terminator may leave it");
            Err(error.note_at(exit.loc(ir), "the terminator is here"))
        }
        None => Ok(()),
    }
}

/// Moves the blocks of `region` before `join`, and makes their yields branch there. Returns the
/// block that runs first, which for an empty region is `join`.
fn inline_region(rw: &mut Rewriter<'_>, region: Region, join: Block) -> Block {
    let entry = region.entry_block(rw).unwrap_or(join);
    while let Some(block) = region.entry_block(rw) {
        rw.move_block(block, BlockPoint::Before(join));
        if let Some(exit) = block.last_op(rw).filter(|last| last.is::<Yield>(rw)) {
            redirect_yield(rw, exit, join);
        }
    }
    entry
}

/// Replaces `op`, which `branch` now enters, by new arguments of `join`.
fn finish(rw: &mut Rewriter<'_>, op: Op, branch: Op, join: Block) -> Result {
    add_dialect_attributes(rw, op, branch);
    let mut results = Values::new();
    for number in 0..op.num_results(rw) {
        results.push(rw.add_argument(join, op.result(rw, number).ty(rw), op.loc(rw)));
    }
    rw.replace_op(op, &results);
    Ok(())
}
