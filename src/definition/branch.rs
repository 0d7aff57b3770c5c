//! Ops that pass operands to their successors.

use std::ops::Range;

use super::{AsAttribute, I32Array, OPERAND_SEGMENTS};
use crate::context::{Attribute, Context};
use crate::define_interface;
use crate::ir::Ir;

define_interface! {
    /// A terminator that passes some of its operands to the arguments of its successors. The
    /// verifier compares them, and passes may remove arguments that nothing needs.
    #[doc(alias = "BranchOpInterface")]
    pub trait Branch as AnyBranch {
        /// For each successor, the numbers of the operands that it gets.
        fn successor_operands(self, ir: &Ir) -> SuccessorOperands;

        /// The op's properties once the operands with the given numbers, in rising order, are
        /// removed. The default updates the segment sizes.
        fn properties_without(self, ir: &Ir, removed: &[usize]) -> Option<Attribute> {
            Some(shrink_segments(ir, self.properties(ir)?, OPERAND_SEGMENTS, 0, removed))
        }
    }
}

/// One range of operand numbers for each successor.
pub type SuccessorOperands = smallvec::SmallVec<[Range<usize>; 2]>;

/// An op's `properties` once the `removed` operands, in rising order, are gone from the segment
/// sizes under `key`, whose first segment starts at operand `start`. Linear.
pub fn shrink_segments(
    ctx: &Context,
    properties: Attribute,
    key: &str,
    mut start: usize,
    removed: &[usize],
) -> Attribute {
    let Some(sizes) =
        properties.get(ctx, key).and_then(|sizes| I32Array::from_attribute(ctx, sizes))
    else {
        return properties;
    };
    let before = |number| removed.partition_point(|&gone| gone < number);
    let shrink = |size: i32| {
        let end = start + size as usize;
        size - (before(end) - before(std::mem::replace(&mut start, end))) as i32
    };
    let sizes: Vec<i32> = sizes.values(ctx).map(shrink).collect();
    properties.with(ctx, key, Attribute::i32_array(ctx, &sizes))
}
