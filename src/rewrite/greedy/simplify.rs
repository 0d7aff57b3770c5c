//! What the greedy driver does with one op or block.

use smallvec::SmallVec;

use super::cut_off::cut_off_with;
use super::run::{Rewrite, Run, rewriter};
use super::tracker::Tracker;
use super::worklist::width;
use crate::context::Attribute;
use crate::definition::Trait;
use crate::ir::{Block, Ir, Op};
use crate::rewrite::dead_code::erase_unused_arguments;
use crate::rewrite::{Folded, Rewriter};

impl Run<'_, '_> {
    /// Erases a block if it is cut off, or else its unused arguments, and says whether it did. Also
    /// queues the branches that may now skip the block or merge with it.
    pub(super) fn simplify_block(&mut self, block: Block) -> bool {
        if !block.is_live(self.ir)
            || !self.tracker.subtree.contains_region(self.ir, block.parent_region(self.ir))
        {
            return false;
        }
        let cut_off = cut_off_with(block, self.ir, self.tracker.worklist, &mut self.budget);
        if !cut_off.is_empty() {
            return rewriter!(self).erase_blocks(&cut_off);
        }
        let (ir, Tracker { worklist, pinned, .. }) = (&*self.ir, &mut self.tracker);
        if block.has_one_use(ir) || block.first_op(ir) == block.last_op(ir) {
            block.users(ir).for_each(|branch| worklist.defer(branch));
            block.last_op(ir).into_iter().for_each(|last| worklist.push(ir, last));
        }
        if !block.arguments(ir).any(|argument| argument.use_empty(ir))
            || block.parent_op(ir).is_none_or(|parent| pinned.contains(parent))
        {
            return false;
        }
        let cost = block.distinct_users(ir).map(|branch| width(branch, ir)).sum();
        self.budget = self.budget.saturating_sub(cost);
        self.budget != 0 && erase_unused_arguments(rewriter!(self), block)
    }

    /// Makes at most one rewrite. Erasing and pooling are not counted, as they always end.
    #[inline]
    pub(super) fn simplify(&mut self, op: Op) -> Option<Rewrite> {
        let (ir, name) = (&*self.ir, op.name(self.ir));
        let traits = name.traits(ir);
        if traits.contains(Trait::Constant) {
            let scope = self.tracker.scopes.of(ir, op);
            self.constants.simplify(rewriter!(self), scope, op, false);
            if !op.is_live(self.ir) {
                return None;
            }
        } else if self.is_dead(op) {
            rewriter!(self).erase_op(op);
            return None;
        } else if self.fold(op)? {
            return Some(Rewrite::Fold);
        }
        if !self.patterns.has_any(name) {
            return None;
        }
        if traits.contains(Trait::Terminator) && self.tracker.worklist.postpone_merge(self.ir, op) {
            return None;
        }
        self.patterns.apply(op, rewriter!(self)).map(Rewrite::Pattern)
    }

    #[inline]
    fn is_dead(&mut self, op: Op) -> bool {
        // The cache does not notice edits, so an op with regions is checked again.
        op.use_empty(self.ir)
            && self.effects.is_removable(op, self.ir)
            && (op.num_regions(self.ir) == 0 || op.is_removable(self.ir))
    }

    /// Whether the op was folded, or `None` if it is its own operand and best left alone.
    #[inline]
    fn fold(&mut self, op: Op) -> Option<bool> {
        let (ir, hook) = (&*self.ir, self.folds.cast(op, self.ir));
        if hook.is_none() && !op.has_trait(ir, Trait::Commutative) {
            let uses_itself = op.num_results(ir) != 0
                && self.patterns.has_any(op.name(ir))
                && op.operands(ir).any(|operand| operand.defining_op(ir) == Some(op));
            return (!uses_itself).then_some(false);
        }
        let mut constants = SmallVec::<[Option<Attribute>; 4]>::new();
        let (mut first_type, mut has_one_type) = (None, true);
        for operand in op.operands(ir) {
            has_one_type &= *first_type.get_or_insert(operand.ty(ir)) == operand.ty(ir);
            let definition = operand.defining_op(ir);
            if definition == Some(op) {
                return None;
            }
            let constant =
                definition.filter(|definition| definition.has_trait(ir, Trait::Constant));
            constants.push(constant.and_then(|constant| self.constants.value(ir, constant)));
        }
        if !has_one_type && op.has_mixed_types(ir) {
            return Some(false);
        }
        let mut folded = hook.and_then(|hook| hook.fold(ir, &constants));
        if folded.is_none() && !constants.is_sorted_by_key(Option::is_some) {
            folded = constants_last(op, ir, &constants);
        }
        let Some(folded) = folded else {
            return Some(false);
        };

        let scope = if folded.has_constant() { self.tracker.scopes.of(ir, op) } else { None };
        let rw = rewriter!(self);
        rw.focus(op);
        Some(
            rw.apply_fold(op, folded, |rw, value, ty| {
                self.constants.get(rw, scope?, op, value, ty)
            }),
        )
    }
}

/// Moves the constant operands of a commutative op to the end.
fn constants_last(op: Op, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
    if !op.has_trait(ir, Trait::Commutative) {
        return None;
    }
    let with = |is_constant| {
        op.operands(ir)
            .zip(constants)
            .filter(move |(_, constant)| constant.is_some() == is_constant)
    };
    let operands = with(false).chain(with(true)).map(|(operand, _)| operand).collect();
    Some(Folded::InPlace { operands, properties: op.properties(ir) })
}
