//! Where each named group of operands, results, successors or regions lies in an op.
//!
//! Unlike the library's `operand_range` and its like, this accepts an op of any shape.

use std::ops::Range;

use ixir::context::{Attribute, Context};
use ixir::definition::{Arity, AsAttribute, GroupDescription, I32Array, OpDescription, Trait};

use crate::arguments::Few;

/// The arities of an op's groups of one kind.
pub(crate) struct Groups {
    pub(crate) arities: Few<Arity>,
    /// Whether all groups that vary have one size.
    are_even: bool,
}

impl Groups {
    pub(crate) fn operands(def: &OpDescription) -> Self {
        let arities = def.operands.iter().map(|value| value.group.arity).collect();
        Self { arities, are_even: def.traits.contains(Trait::SameVariadicOperandSize) }
    }

    pub(crate) fn results(def: &OpDescription) -> Self {
        let arities = def.results.iter().map(|value| value.group.arity).collect();
        Self { arities, are_even: def.traits.contains(Trait::SameVariadicResultSize) }
    }

    /// For successors or regions.
    pub(crate) fn new(groups: &[GroupDescription]) -> Self {
        Self { arities: groups.iter().map(|group| group.arity).collect(), are_even: true }
    }

    pub(crate) fn num_single(&self) -> usize {
        self.arities.iter().filter(|&&arity| arity == Arity::Single).count()
    }

    /// Whether a property holds the size of each group.
    pub(crate) fn has_segment_sizes(&self) -> bool {
        !self.are_even && self.arities.len() - self.num_single() > 1
    }

    /// The members of each group, or `None` if `total` members cannot be divided among them.
    pub(crate) fn ranges(
        &self,
        ctx: &Context,
        total: usize,
        segment_sizes: Option<Attribute>,
    ) -> Option<Few<Range<usize>>> {
        let sizes: Few<usize> = if self.has_segment_sizes() {
            let sizes = I32Array::from_attribute(ctx, segment_sizes?)?.values(ctx);
            sizes.map(|size| usize::try_from(size).ok()).collect::<Option<_>>()?
        } else {
            let singles = self.num_single();
            let shared = total.checked_sub(singles)?.checked_div(self.arities.len() - singles);
            let size = |&arity| if arity == Arity::Single { 1 } else { shared.unwrap_or(0) };
            self.arities.iter().map(size).collect()
        };
        let mut end = 0;
        let next = |size| {
            end += size;
            end - size..end
        };
        let ranges: Few<_> = sizes.into_iter().map(next).collect();
        (end == total && ranges.len() == self.arities.len()).then_some(ranges)
    }
}
