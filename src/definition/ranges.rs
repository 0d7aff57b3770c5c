//! Where each declared group of operands, results, successors or regions lies in an op.

use std::ops::Range;

use super::{Arity, OPERAND_SEGMENTS, OpDef, OpDescription, RESULT_SEGMENTS, Trait};
use crate::ir::{Ir, Op};

macro_rules! ranges {
    ($($declaration:ident),*) => {$(
        /// Where each group lies in an op that has this declaration. `index` must be that of a group.
        /// These are linear in the groups, and may panic on an op that lacks its declared shape.
        impl $declaration {
            /// The numbers of the operands in the group at `index`.
            #[inline]
            #[track_caller]
            pub fn operand_range(&self, op: Op, ir: &Ir, index: usize) -> Range<usize> {
                let arities = self.operands.iter().map(|def| def.group.arity);
                let total = || op.num_operands(ir);
                self.expect(locate(arities.clone(), index, total, |n| {
                    if self.traits.contains(Trait::SameVariadicOperandSize) {
                        divide_evenly(arities, n, total())
                    } else {
                        op.segment(ir, OPERAND_SEGMENTS, n)
                    }
                }))
            }

            /// The numbers of the results in the group at `index`.
            #[inline]
            #[track_caller]
            pub fn result_range(&self, op: Op, ir: &Ir, index: usize) -> Range<usize> {
                let arities = self.results.iter().map(|def| def.group.arity);
                let total = || op.num_results(ir);
                self.expect(locate(arities.clone(), index, total, |n| {
                    if self.traits.contains(Trait::SameVariadicResultSize) {
                        divide_evenly(arities, n, total())
                    } else {
                        op.segment(ir, RESULT_SEGMENTS, n)
                    }
                }))
            }

            /// The numbers of the successors in the group at `index`.
            #[inline]
            #[track_caller]
            pub fn successor_range(&self, op: Op, ir: &Ir, index: usize) -> Range<usize> {
                let arities = self.successors.iter().map(|group| group.arity);
                self.expect(locate(arities, index, || op.num_successors(ir), |_| None))
            }

            /// The numbers of the regions in the group at `index`.
            #[inline]
            #[track_caller]
            pub fn region_range(&self, op: Op, ir: &Ir, index: usize) -> Range<usize> {
                let arities = self.regions.iter().map(|group| group.arity);
                self.expect(locate(arities, index, || op.num_regions(ir), |_| None))
            }

            #[inline]
            #[track_caller]
            pub(super) fn expect<T>(&self, part: Option<T>) -> T {
                match part {
                    Some(part) => part,
                    None => {
                        panic!("this '{}' does not have its declared shape: verify it first", self.name)
                    }
                }
            }
        }
    )*};
}
ranges!(OpDef, OpDescription);

/// The numbers of the members of the group at `index`. `total` counts the members of all groups,
/// and `segment` reads the segment sizes, which are needed only if several groups vary.
///
/// With a constant declaration, this folds to a constant range for a group before any that varies.
#[inline(always)]
fn locate(
    arities: impl ExactSizeIterator<Item = Arity> + Clone,
    index: usize,
    total: impl FnOnce() -> usize,
    segment: impl FnOnce(usize) -> Option<Range<usize>>,
) -> Option<Range<usize>> {
    let mut varying = arities.clone().enumerate().filter(|(_, arity)| *arity != Arity::Single);
    match varying.next() {
        Some((first, _)) if first <= index => {
            if varying.next().is_some() {
                return segment(index);
            }
            let size = (total() + 1).checked_sub(arities.len())?;
            Some(if index == first { index..index + size } else { index + size - 1..index + size })
        }
        _ => Some(index..index + 1),
    }
}

/// As [`locate`], if the several groups that vary all have the same size.
fn divide_evenly(
    arities: impl ExactSizeIterator<Item = Arity> + Clone,
    index: usize,
    total: usize,
) -> Option<Range<usize>> {
    let singles = arities.clone().filter(|&arity| arity == Arity::Single).count();
    let shared = total.checked_sub(singles)? / (arities.len() - singles);
    let mut sizes = arities.map(|arity| if arity == Arity::Single { 1 } else { shared });
    let start: usize = sizes.by_ref().take(index).sum();
    Some(start..start + sizes.next()?)
}
