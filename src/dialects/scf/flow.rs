//! The checks that the ops share on the form of their regions.

use super::Result;
use crate::definition::TypedOp;
use crate::ir::{Block, Ir, Region};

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
