//! A callee's stack allocations, which its return no longer frees once it is inlined.
//!
//! A *slot* is an allocation in the callee's entry block whose operands are all constants. It is made
//! once for each call and is dead between calls, so one allocation in the caller's frame can serve all
//! calls. Any other allocation in the callee's frame is *dynamic*.

use crate::definition::{AnyMemoryEffects, EffectKind, EffectResource, InterfaceCaster, Trait};
use crate::ir::{Block, InsertPoint, Ir, Op, Region, Walk};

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

/// Moves the slots in `block` to the start of `frame`, with copies of their constants.
pub(super) fn hoist_slots(ir: &mut Ir, block: Block, frame: Block) {
    let effects = InterfaceCaster::new(ir);
    let is_slot = |&op: &Op| allocates_on_stack(op, ir, &effects) && has_constant_size(op, ir);
    let slots: Vec<Op> = block.ops(ir).filter(is_slot).collect();
    for slot in slots.into_iter().rev() {
        ir.move_op(slot, InsertPoint::Start(frame));
        for number in 0..slot.num_operands(ir) {
            let constant = slot.operand(ir, number).defining_op(ir).expect("it is a constant");
            let copy = ir.clone_op(constant);
            ir.insert_op(copy, InsertPoint::Before(slot));
            ir.set_operand(slot, number, copy.result(ir, 0));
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

fn has_constant_size(op: Op, ir: &Ir) -> bool {
    let is_constant = |op: Op| op.has_trait(ir, Trait::Constant);
    op.num_regions(ir) == 0
        && op.operands(ir).all(|operand| operand.defining_op(ir).is_some_and(is_constant))
}
