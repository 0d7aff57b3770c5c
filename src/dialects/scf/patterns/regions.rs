//! The edits that the patterns share: inlining a block, and giving an op other results.

use smallvec::SmallVec;

use crate::context::{Attribute, Type};
use crate::dialects::scf::Yield;
use crate::ir::{Block, BlockPoint, Build, InsertPoint, Ir, NewOp, Op, Region, Value};
use crate::rewrite::Rewriter;

pub(super) type Values = SmallVec<[Value; 4]>;

/// Replaces `op` by the ops of `block`, which is one of its own blocks and ends in `scf.yield`.
pub(super) fn inline(
    rw: &mut Rewriter<'_>,
    op: Op,
    block: Block,
    arguments: &[Value],
) -> Option<()> {
    let exit = block.last_op(rw)?.cast::<Yield>(rw)?;
    if has_result_among(op, exit.operands(rw).chain(arguments.iter().copied()), rw) {
        return None;
    }
    let results = rw.merge_without_terminator(block, InsertPoint::Before(op), arguments);
    rw.replace_op(op, &results);
    Some(())
}

/// Replaces `op` by values from outside it, unless one is its own result.
pub(super) fn replace_with_values(rw: &mut Rewriter<'_>, op: Op, values: &[Value]) -> Option<()> {
    (!has_result_among(op, values.iter().copied(), rw)).then(|| rw.replace_op(op, values))
}

/// Creates a copy of `op` with other result types just before it, and moves the regions to the
/// copy.
pub(super) fn with_results(rw: &mut Rewriter<'_>, op: Op, results: &[Type]) -> Op {
    let operands: Values = op.operands(rw).collect();
    let new = NewOp::new(op.name(rw))
        .loc(op.loc(rw))
        .operands(&operands)
        .results(results)
        .regions(op.num_regions(rw))
        .properties(op.properties(rw))
        .attributes(op.attributes(rw));
    let new = rw.with_insert_point(InsertPoint::Before(op), |rw| rw.create(new));
    rw.move_regions(op, new);
    new
}

/// Replaces `op` by one without the results that `is_dropped` marks, which must be unused.
pub(super) fn drop_results(rw: &mut Rewriter<'_>, op: Op, is_dropped: &[bool]) {
    let kept = op.results(rw).zip(is_dropped).filter(|(_, is_dropped)| !**is_dropped);
    let kept: Values = kept.map(|(result, _)| result).collect();
    let types: SmallVec<[Type; 4]> = kept.iter().map(|result| result.ty(rw)).collect();
    let new = with_results(rw, op, &types);
    for (number, old) in kept.into_iter().enumerate() {
        rw.replace_all_uses_with(old, new.result(rw, number));
    }
    rw.erase_op(op);
}

/// Whether one op can stand for both `op` and `other` without losing or spreading an attribute: they
/// have the same ones, and so do the terminators of the regions of `op` and of those in `regions`.
pub(super) fn can_share_attributes(
    op: Op,
    other: Op,
    regions: impl IntoIterator<Item = Region>,
    ir: &Ir,
) -> bool {
    let of_exit = |region: Region| match region.entry_block(ir) {
        Some(block) => terminator(block, ir).attributes(ir),
        None => Attribute::empty_dictionary(ir),
    };
    op.attributes(ir) == other.attributes(ir)
        && op.regions(ir).map(of_exit).eq(regions.into_iter().map(of_exit))
}

pub(super) fn move_region(rw: &mut Rewriter<'_>, from: Region, to: Region) {
    rw.inline_region(from, BlockPoint::End(to));
}

pub(super) fn terminator(block: Block, ir: &Ir) -> Op {
    block.last_op(ir).expect("a valid block has a terminator")
}

/// Whether a block holds nothing but its terminator.
pub(super) fn has_only_terminator(block: Block, ir: &Ir) -> bool {
    block.first_op(ir) == block.last_op(ir)
}

/// The op that a block holds beside its terminator, if there is just one.
pub(super) fn only_op(block: Block, ir: &Ir) -> Option<Op> {
    block.first_op(ir).filter(|first| first.next(ir) == block.last_op(ir))
}

/// Whether `value` is a result of `op`, or is defined directly in one of its blocks.
pub(super) fn is_defined_by_or_in(value: Value, op: Op, ir: &Ir) -> bool {
    value.defining_op(ir) == Some(op)
        || value.parent_block(ir).and_then(|block| block.parent_op(ir)) == Some(op)
}

pub(super) fn has_result_among(op: Op, mut values: impl Iterator<Item = Value>, ir: &Ir) -> bool {
    values.any(|value| value.defining_op(ir) == Some(op))
}
