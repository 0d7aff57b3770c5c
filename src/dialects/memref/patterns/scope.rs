//! Patterns for `memref.alloca_scope`. None lets a stack allocation live past an op that it did not
//! live past before.

use crate::definition::{AnyLoopLike, AnyMemoryEffects, AnyRegionBranch, EffectResource, Trait};
use crate::dialects::memref::allocation::MAX_SCOPE_DISTANCE;
use crate::dialects::memref::{Alloca, AllocaScope, Cast};
use crate::ir::{InsertPoint, Ir, Op, Walk};
use crate::rewrite::{Rewriter, inline_only_path};

/// Inlines a scope that has nothing to free, or that ends where the scope around it does.
pub(super) fn inline_scope(op: AllocaScope, rw: &mut Rewriter<'_>) -> Option<()> {
    let parent = op.parent_op(rw)?;
    let ends_with_parent = is_scope(parent, rw) && is_last_in_region(*op, rw);
    // Lowering a loop to branches hoists its static allocations, and frees no others.
    let is_loop = parent.is::<AnyLoopLike>(rw);
    let is_hoisted = |inner: Op| is_static_alloca(inner, rw) && inner.parent_op(rw) == Some(*op);
    let needs_scope =
        |inner| may_allocate_on_stack(inner, rw) && !(ends_with_parent && is_hoisted(inner));
    if (is_loop || !ends_with_parent) && ops_in_scope(op, rw).any(needs_scope) {
        return None;
    }
    inline_only_path(op, rw)
}

/// Moves the static allocations of a scope to the scope around it, if no other op runs between the
/// ends of the two. A dynamic size may be valid only under the conditions that lead to it.
pub(super) fn hoist_allocas(op: AllocaScope, rw: &mut Rewriter<'_>) -> Option<()> {
    let ir: &Ir = rw;
    let outermost = last_op_of_outer_scope(op, ir)?;
    let block = op.body(ir).entry_block(ir)?;
    let allocas: Vec<Op> = block.ops(ir).filter(|&inner| is_static_alloca(inner, ir)).collect();
    for &alloca in &allocas {
        rw.move_op(alloca, InsertPoint::Before(outermost));
    }
    (!allocas.is_empty()).then_some(())
}

/// The op around `op` that is directly in the next scope, if all ops from the one to the other are
/// structured control flow and come last in their regions.
fn last_op_of_outer_scope(op: AllocaScope, ir: &Ir) -> Option<Op> {
    for around in op.ancestors(ir).take(MAX_SCOPE_DISTANCE) {
        let is_transparent =
            around.is::<AnyRegionBranch>(ir) && !around.has_trait(ir, Trait::IsolatedFromAbove);
        if !is_transparent || !is_last_in_region(around, ir) {
            return None;
        }
        if is_scope(around.parent_op(ir)?, ir) {
            return (around != *op).then_some(around);
        }
    }
    None
}

/// The ops inside `scope`, without what is inside other scopes there.
fn ops_in_scope(scope: AllocaScope, ir: &Ir) -> impl Iterator<Item = Op> {
    let mut walk = Walk::ops(scope.body(ir)).pre_order().iter(ir);
    std::iter::from_fn(move || {
        let op = walk.next()?;
        if is_scope(op, ir) {
            walk.skip_nested();
        }
        Some(op)
    })
}

/// Whether the op itself may, apart from the ops nested in it.
fn may_allocate_on_stack(op: Op, ir: &Ir) -> bool {
    // Once it is lowered, a cast to an unknown rank keeps its descriptor there.
    if op.cast::<Cast>(ir).is_some_and(|cast| cast.result(ir).ty(ir).shape(ir).is_none()) {
        return true;
    }
    match op.cast::<AnyMemoryEffects>(ir) {
        Some(hook) => hook.resource_effects(ir).iter().any(|&(on, _)| on == EffectResource::Stack),
        None => {
            !op.has_trait(ir, Trait::NoMemoryEffect) && !op.has_trait(ir, Trait::RecursiveEffects)
        }
    }
}

fn is_static_alloca(op: Op, ir: &Ir) -> bool {
    op.is::<Alloca>(ir) && op.num_operands(ir) == 0
}

fn is_scope(op: Op, ir: &Ir) -> bool {
    op.has_trait(ir, Trait::AutomaticAllocationScope)
}

/// Whether only a terminator that leaves the region comes after `op`.
fn is_last_in_region(op: Op, ir: &Ir) -> bool {
    op.parent_region(ir).is_some_and(|region| region.single_block(ir).is_some())
        && op.next(ir).is_some_and(|next| next.has_trait(ir, Trait::Terminator))
}
