//! A callee's stack allocations, which its return no longer frees once it is inlined.
//!
//! A *slot* is an allocation in the callee's entry block whose operands are all constant sizes. It is made
//! once for each call and is dead between calls, so one allocation in the caller's frame can serve all
//! calls. Any other allocation in the callee's frame is *dynamic*.

use crate::definition::{AnyMemoryEffects, EffectKind, EffectResource, InterfaceCaster, Trait};
use crate::ir::{Block, Build, InsertPoint, Ir, Mapping, Op, Region, Value, Walk};
use crate::rewrite::Rewriter;

/// What a body allocates in its own stack frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StackUse {
    None,
    Slots,
    Dynamic,
}

impl StackUse {
    pub(super) fn of(ir: &Ir, body: Region) -> Self {
        let effects = InterfaceCaster::new(ir);
        let mut stack_use = Self::None;
        let mut ops = Walk::ops(body).pre_order().iter(ir);
        while let Some(op) = ops.next() {
            if allocates_on_stack(op, ir, &effects) {
                if op.parent_block(ir) != body.entry_block(ir) || !has_constant_size(op, ir) {
                    return Self::Dynamic;
                }
                stack_use = Self::Slots;
            }
            if op.has_trait(ir, Trait::AutomaticAllocationScope) {
                ops.skip_nested();
            }
        }
        stack_use
    }
}

/// Moves the stack allocations of constant size that are directly in `block` to the start of `frame`,
/// with copies of their constants. Linear in the ops of `block`.
///
/// Use it when `block` stops being an [allocation scope](Trait::AutomaticAllocationScope), so that the
/// stack does not grow each time it runs. Its runs then share the slots, so they must not overlap.
///
/// # Panics
/// If either block has been erased.
#[track_caller]
pub fn hoist_stack_slots(rw: &mut Rewriter<'_>, block: Block, frame: Block) {
    assert!(frame.is_live(rw), "the frame's block has been erased");
    let effects = InterfaceCaster::new(rw);
    let is_slot = |&op: &Op| has_constant_size(op, rw) && allocates_on_stack(op, rw, &effects);
    let slots: Vec<Op> = block.ops(rw).filter(is_slot).collect();
    for slot in slots.into_iter().rev() {
        rw.move_op(slot, InsertPoint::Start(frame));
        for number in 0..slot.num_operands(rw) {
            let constant = slot.operand(rw, number).defining_op(rw).expect("it is a constant");
            let copy = rw.with_insert_point(InsertPoint::Before(slot), |rw| {
                rw.clone_op_with(constant, &mut Mapping::default())
            });
            rw.set_operand(slot, number, copy.result(rw, 0));
        }
    }
}

fn allocates_on_stack(op: Op, ir: &Ir, effects: &InterfaceCaster<'_, AnyMemoryEffects>) -> bool {
    effects.cast(op, ir).is_some_and(|op| {
        op.resource_effects(ir).iter().any(|&(resource, effect)| {
            resource == EffectResource::Stack && effect.kind == EffectKind::Allocate
        })
    })
}

/// A slot may be moved to where it runs although it did not before, so its size must be a valid one:
/// not poison, and not negative.
fn has_constant_size(op: Op, ir: &Ir) -> bool {
    let is_size = |size: Value| size.constant_int(ir).is_some_and(|size| !size.is_negative());
    op.num_regions(ir) == 0 && op.operands(ir).all(is_size)
}
