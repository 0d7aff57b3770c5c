//! What the greedy driver does with one op or block.

use smallvec::SmallVec;

use super::RegionSimplify;
use super::constants::ConstantPool;
use super::run::{Rewrite, Run, rewriter};
use super::tracker::Tracker;
use super::unreachable::find_unreachable;
use super::worklist::width;
use crate::context::Attribute;
use crate::definition::{Trait, Traits};
use crate::ir::{Block, Ir, Op, Region};
use crate::rewrite::candidates::NameFilter;
use crate::rewrite::dead_code::erase_unused_arguments;
use crate::rewrite::{AnyFold, Folded, Rewriter, redundant_arguments};

impl Run<'_, '_> {
    /// Erases a block if it is unreachable, or else simplifies its arguments, and returns whether
    /// anything changed. Also queues the branches that may now skip the block or merge with it.
    pub(super) fn simplify_block(&mut self, block: Block) -> bool {
        if !block.is_live(self.ir)
            || !self.tracker.subtree.contains_region(self.ir, block.parent_region(self.ir))
        {
            return false;
        }
        let may_edit_blocks = self.tracker.selection.is_none();
        if may_edit_blocks {
            let unreachable =
                find_unreachable(block, self.ir, self.tracker.worklist, &mut self.budget);
            if !unreachable.is_empty() {
                return rewriter!(self).erase_blocks(&unreachable);
            }
        }
        let (ir, worklist) = (&*self.ir, &mut *self.tracker.worklist);
        if block.has_one_use(ir) || block.first_op(ir) == block.last_op(ir) {
            block.users(ir).for_each(|branch| worklist.defer(branch));
            block.last_op(ir).into_iter().for_each(|last| worklist.push(ir, last));
        }
        may_edit_blocks
            && self.settings.region_simplify != RegionSimplify::Disabled
            && self.simplify_arguments(block)
    }

    /// Removes a block's unused and redundant arguments, and returns whether there were any.
    fn simplify_arguments(&mut self, block: Block) -> bool {
        let has_unused = |ir: &Ir| block.arguments(ir).any(|argument| argument.use_empty(ir));
        let (ir, Tracker { pinned, is_aggressive, .. }) = (&*self.ir, &self.tracker);
        let may_have_redundant = *is_aggressive && block.num_arguments(ir) != 0;
        if !(may_have_redundant || has_unused(ir))
            || block.is_entry(ir)
            || block.parent_op(ir).is_none_or(|parent| pinned.contains(parent))
        {
            return false;
        }
        let cost = block.distinct_users(ir).map(|branch| width(branch, ir)).sum();
        self.budget = self.budget.saturating_sub(cost);
        if self.budget == 0 {
            return false;
        }
        if may_have_redundant {
            redundant_arguments::replace_in_block(rewriter!(self), block);
        }
        has_unused(self.ir) && erase_unused_arguments(rewriter!(self), block)
    }

    /// Erases, folds or applies a pattern to an op. It makes at most one rewrite.
    #[inline(always)]
    pub(super) fn simplify(&mut self, op: Op) -> Option<Rewrite> {
        let view = op.view(self.ir);
        let (name, traits, is_unused) = (view.name(), view.traits(), view.use_empty());
        let (patterns, hook) = (self.patterns.for_name(name), self.folds.cast_named(op, name));
        let mut producers = NameFilter::ALL;
        if is_unused && (traits.contains(Trait::Constant) || self.is_removable(op)) {
            rewriter!(self).erase_op(op);
            return Some(Rewrite::Erasure);
        } else if traits.contains(Trait::Constant) {
            let scope = self.constant_scope(op);
            self.constants.simplify(rewriter!(self), scope, op, false);
            if !op.is_live(self.ir) {
                return Some(Rewrite::Erasure);
            }
        } else if hook.is_some() || traits.contains(Trait::Commutative) {
            let inputs = read_inputs(self.ir, op, self.constants, &mut self.operand_values)?;
            if inputs.allow_fold && self.fold(op, hook, traits) {
                return Some(Rewrite::Fold);
            }
            producers = inputs.producers;
        } else if !patterns.is_empty() && uses_itself(op, self.ir) {
            return None;
        }
        let may_apply = patterns.may_apply(producers);
        if may_apply {
            if traits.contains(Trait::Terminator)
                && self.tracker.worklist.postpone_merge(self.ir, op)
            {
                return None;
            }
            if let Some(pattern) = patterns.apply(op, rewriter!(self)) {
                return Some(Rewrite::Pattern(pattern));
            }
        }
        if patterns.are_local() || (!may_apply && traits.contains(Trait::LocalFold)) {
            self.tracker.worklist.mark_clean(op);
        }
        None
    }

    #[inline]
    fn is_removable(&mut self, op: Op) -> bool {
        // The cache does not notice edits, so an op with regions is checked again.
        self.effects.is_removable(op, self.ir)
            && (op.num_regions(self.ir) == 0 || op.is_removable(self.ir))
    }

    /// Folds an op whose constant operands are in `operand_values`, and returns whether it did.
    #[inline(always)]
    fn fold(&mut self, op: Op, hook: Option<AnyFold>, traits: Traits) -> bool {
        let (ir, constants) = (&*self.ir, &self.operand_values[..]);
        if let Some(hook) = hook
            && let Some(folded) = hook.fold(ir, constants)
        {
            return self.apply_fold(op, folded);
        }
        if !traits.contains(Trait::Commutative) || constants.is_sorted_by_key(Option::is_some) {
            return false;
        }
        if constants.len() == 2 {
            rewriter!(self).swap_operands(op, 0, 1);
            return true;
        }
        self.apply_fold(op, constants_last(op, ir, constants))
    }

    fn apply_fold(&mut self, op: Op, folded: Folded) -> bool {
        let scope = if folded.has_constant() { self.constant_scope(op) } else { None };
        let rw = rewriter!(self);
        rw.prepare_for(op);
        rw.apply_fold(op, folded, |rw, value, ty| match scope {
            Some(scope) => self.constants.get(rw, scope, op, value, ty),
            None => rw.materialize_constant(op.name(rw), value, ty),
        })
    }

    /// The region whose pool holds the constants for `op`, or `None` if this run pools none.
    #[inline]
    fn constant_scope(&mut self, op: Op) -> Option<Region> {
        if self.tracker.selection.is_some() { None } else { self.tracker.scopes.of(self.ir, op) }
    }
}

/// Facts about an op's operands that rule some rewrites out.
struct Inputs {
    producers: NameFilter,
    /// False if the op [has mixed types](Op::has_mixed_types).
    allow_fold: bool,
}

/// Inspects an op's operands, and puts the value of each constant one in `constants`. Returns
/// `None` if the op uses its own result, since folds and patterns do not expect that.
#[inline(never)]
fn read_inputs(
    ir: &Ir,
    op: Op,
    pool: &mut ConstantPool,
    constants: &mut Vec<Option<Attribute>>,
) -> Option<Inputs> {
    constants.clear();
    let view = op.view(ir);
    let (mut first_type, mut has_one_type, mut producers) = (None, true, NameFilter::default());
    for (ty, definition) in view.operand_sources() {
        has_one_type &= *first_type.get_or_insert(ty) == ty;
        let mut value = None;
        if let Some(definition) = definition {
            producers.add(definition.name(), ir);
            if definition.traits().contains(Trait::Constant) {
                value = pool.value(definition);
            } else if definition.op() == op {
                return None;
            }
        }
        constants.push(value);
    }
    let allow_fold = has_one_type || !view.traits().contains(Trait::SameOperandsAndResultType);
    Some(Inputs { producers, allow_fold })
}

/// Whether an op uses its own result, as it may in a graph region or in unreachable code.
fn uses_itself(op: Op, ir: &Ir) -> bool {
    op.num_results(ir) != 0 && op.operands(ir).any(|operand| operand.defining_op(ir) == Some(op))
}

/// Moves the constant operands of a commutative op to the end.
fn constants_last(op: Op, ir: &Ir, constants: &[Option<Attribute>]) -> Folded {
    let mut operands = SmallVec::new();
    for takes_constants in [false, true] {
        for (operand, constant) in op.operands(ir).zip(constants) {
            if constant.is_some() == takes_constants {
                operands.push(operand);
            }
        }
    }
    Folded::InPlace { operands, properties: op.properties(ir) }
}
