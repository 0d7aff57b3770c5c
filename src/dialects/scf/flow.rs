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

/// Checks that two lists of types are equal. Each comes with a plural noun for the message.
pub(super) fn check_types(
    op: Op,
    ir: &Ir,
    (sources, given): (&str, impl ExactSizeIterator<Item = Type>),
    (targets, wanted): (&str, impl ExactSizeIterator<Item = Type>),
) -> Result {
    let difference = if given.len() != wanted.len() {
        format!("there are {} and {}", given.len(), wanted.len())
    } else if let Some((n, (a, b))) = given.zip(wanted).enumerate().find(|(_, (a, b))| a != b) {
        format!("#{n} is '{}' and '{}'", a.brief(ir), b.brief(ir))
    } else {
        return Ok(());
    };
    let problem = format_args!("needs its {sources} to match its {targets}, but {difference}");
    Err(op.op_error(ir, problem))
}

/// Checks that `exit`, a terminator in `op`, passes the `wanted` types from operand `skip` on.
pub(super) fn check_exit(
    op: Op,
    exit: Op,
    skip: usize,
    ir: &Ir,
    wanted: (&str, impl ExactSizeIterator<Item = Type>),
) -> Result {
    check_types(op, ir, ("yielded values", exit.operand_types(ir).skip(skip)), wanted)
        .map_err(|error| error.note_at(exit.loc(ir), "they are yielded here"))
}

/// Checks that each `yield` directly in the regions of `op` passes the types of its results.
pub(super) fn check_yields(op: Op, ir: &Ir) -> Result {
    op.regions(ir)
        .flat_map(|region| region.blocks(ir))
        .filter_map(|block| block.last_op(ir)?.cast::<super::Yield>(ir))
        .try_for_each(|exit| check_exit(op, *exit, 0, ir, ("results", op.result_types(ir))))
}
