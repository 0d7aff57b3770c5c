//! Giving an op other results. An op's results are fixed, so it is created anew.

use smallvec::SmallVec;

use super::Rewriter;
use crate::context::Type;
use crate::definition::{RESULT_SEGMENTS, shrink_segments};
use crate::ir::{Build, InsertPoint, NewOp, Op};

impl Rewriter<'_> {
    /// Creates an op like `op`, but with results of other types, just before it, and moves the
    /// regions there. The caller then replaces `op`, and updates `resultSegmentSizes` if the op has
    /// it. Linear in its operands and blocks.
    ///
    /// # Panics
    /// If the op is in no block.
    #[track_caller]
    pub fn recreate_with_results(&mut self, op: Op, results: &[Type]) -> Op {
        let operands: SmallVec<[_; 4]> = op.operands(self).collect();
        let successors: SmallVec<[_; 2]> = op.successors(self).collect();
        let new = NewOp::new(op.name(self))
            .loc(op.loc(self))
            .operands(&operands)
            .results(results)
            .successors(&successors)
            .regions(op.num_regions(self))
            .properties(op.properties(self))
            .attributes(op.attributes(self));
        let new = self.with_insert_point(InsertPoint::Before(op), |rewriter| rewriter.create(new));
        self.move_regions(op, new);
        new
    }

    /// Replaces `op` by one without the results whose numbers `remove` accepts, and updates the
    /// segment sizes. Returns the new op, or `op` itself if no result is removed.
    ///
    /// # Panics
    /// If one of those results is used, or the op is in no block.
    #[track_caller]
    pub fn remove_results_if(&mut self, op: Op, mut remove: impl FnMut(usize) -> bool) -> Op {
        self.remove_results(op, &mut remove)
    }

    #[track_caller]
    fn remove_results(&mut self, op: Op, remove: &mut dyn FnMut(usize) -> bool) -> Op {
        let (removed, kept): (SmallVec<[_; 4]>, SmallVec<[_; 4]>) =
            (0..op.num_results(self)).partition(|&number| remove(number));
        if removed.is_empty() {
            return op;
        }
        if let Some(number) =
            removed.iter().find(|&&number| !op.result(self, number).use_empty(self))
        {
            panic!("cannot remove result {number} of '{}': it is used", op.name(self).as_str(self));
        }
        let types: SmallVec<[_; 4]> =
            kept.iter().map(|&old| op.result(self, old).ty(self)).collect();
        let new = self.recreate_with_results(op, &types);
        if let Some(properties) = op.properties(self)
            && op.name(self).is_registered(self)
            && properties.get(self, RESULT_SEGMENTS).is_some()
        {
            let properties = shrink_segments(self, properties, RESULT_SEGMENTS, 0, &removed);
            self.set_properties(new, Some(properties));
        }
        for (number, old) in kept.into_iter().enumerate() {
            self.replace_all_uses_with(op.result(self, old), new.result(self, number));
        }
        self.erase_op(op);
        new
    }
}
