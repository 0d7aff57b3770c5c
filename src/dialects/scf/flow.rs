//! The checks that the ops share: their regions' form, and the types along each edge of control flow.

use super::Result;
use crate::context::Type;
use crate::definition::TypedOp;
use crate::ir::{Block, Ir, Op, Region};

/// The block of a region that must have exactly one.
pub(super) fn one_block(region: Region, ir: &Ir) -> Result<Block> {
    region.single_block(ir).ok_or_else(|| {
        let number = region.number(ir);
        region.parent_op(ir).op_error(ir, format_args!("needs one block in region {number}"))
    })
}

/// The `T` that must end the one block of a region.
pub(super) fn terminator<T: TypedOp>(region: Region, ir: &Ir) -> Result<T> {
    one_block(region, ir)?.last_op(ir).and_then(|last| last.cast(ir)).ok_or_else(|| {
        let (number, name) = (region.number(ir), T::DEF.name);
        let problem = format_args!("needs region {number} to end with '{name}'");
        region.parent_op(ir).op_error(ir, problem)
    })
}

/// Checks that the operands of `exit`, a terminator in `op`, have the `wanted` types from operand
/// `skip` on.
pub(super) fn check_terminator_operands(
    op: Op,
    exit: Op,
    skip: usize,
    ir: &Ir,
    wanted: (&str, impl ExactSizeIterator<Item = Type>),
) -> Result {
    op.check_types(ir, ("yielded values", exit.operand_types(ir).skip(skip)), wanted)
        .map_err(|error| error.note_at(exit.loc(ir), "they are yielded here"))
}

/// Checks that each `yield` directly in the regions of `op` passes the types of its results.
pub(super) fn check_yields(op: Op, ir: &Ir) -> Result {
    op.regions(ir)
        .flat_map(|region| region.blocks(ir))
        .filter_map(|block| block.last_op(ir)?.cast::<super::Yield>(ir))
        .try_for_each(|exit| {
            check_terminator_operands(op, *exit, 0, ir, ("results", op.result_types(ir)))
        })
}
