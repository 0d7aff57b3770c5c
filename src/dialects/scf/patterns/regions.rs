//! The edits and tests on regions that the patterns share.

use smallvec::SmallVec;

use crate::context::Attribute;
use crate::ir::{Block, BlockPoint, Ir, Op, Region, Value};
use crate::rewrite::Rewriter;

pub(super) type Values = SmallVec<[Value; 4]>;

/// Replaces `op` by values from outside it, unless one is its own result.
pub(super) fn replace_with_values(rw: &mut Rewriter<'_>, op: Op, values: &[Value]) -> Option<()> {
    (!has_result_among(op, values.iter().copied(), rw)).then(|| rw.replace_op(op, values))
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
