//! Finding out what the users of a slot do with it.

use smallvec::{SmallVec, smallvec};

use super::super::allocations::{is_replaceable, only_result};
use super::{Access, Action, Flow, Plan, Slot, UNREACHABLE};
use crate::analysis::DataLayout;
use crate::definition::InterfaceCaster;
use crate::ir::{Ir, Op, Value};
use crate::pass::{AnySlotUser, MemorySlot, SlotAccess};

impl Plan {
    /// Adds a slot with its users and accesses, or returns the op that keeps it in memory. The
    /// allocation is the first access, and each read sees its definition for now.
    pub(super) fn add_accesses(
        &mut self,
        ir: &Ir,
        allocation: Op,
        slot: MemorySlot,
        flow: &Flow,
        layout: &DataLayout,
    ) -> Result<(), Op> {
        let home = flow.graph.node_of(ir, allocation).ok_or(allocation)?;
        if flow.position(home) == UNREACHABLE || !is_replaceable(allocation, ir) {
            return Err(allocation);
        }
        let (number, initial) = (self.slots.len() as u32, self.new_definition());
        let access = |op, node: usize, action, read, written| {
            let position = flow.position(node);
            Access { op, action, slot: number, node: node as u32, position, read, written }
        };
        self.accesses.push(access(allocation, home, Action::Allocate, None, Some(initial)));

        let (caster, first_record) = (InterfaceCaster::new(ir), self.debug_records.len());
        let mut pointers: SmallVec<[Value; 4]> = smallvec![slot.pointer];
        while let Some(pointer) = pointers.pop() {
            let slot = MemorySlot { pointer, ..slot };
            for op in pointer.users(ir) {
                let user: AnySlotUser = caster.cast(op, ir).ok_or(op)?;
                match self.pointers.get(op) {
                    None => {}
                    Some(known) if known == pointer => continue,
                    // The op is promoted for another slot, or takes two pointers to this one.
                    Some(_) => return Err(op),
                }
                let node = flow.graph.node_of(ir, op).ok_or(op)?;
                let is_flow_known = flow.graph.dispatcher(node) == flow.graph.dispatcher(home);
                if !is_flow_known || !is_replaceable(op, ir) {
                    return Err(op);
                }
                let kind = user.slot_access(ir, slot, layout).ok_or(op)?;
                self.pointers.insert(op, pointer);
                self.users.push(op);
                match kind {
                    SlotAccess::Alias => pointers.push(only_result(op, ir).ok_or(op)?),
                    SlotAccess::Debug => self.debug_records.push(op),
                    _ => {
                        let (action, reads, writes) = classify(ir, op, kind, slot).ok_or(op)?;
                        let written = writes.then(|| self.new_definition());
                        self.accesses.push(access(
                            op,
                            node,
                            action,
                            reads.then_some(initial),
                            written,
                        ));
                    }
                }
            }
        }
        let debug_records = first_record..self.debug_records.len();
        self.slots.push(Slot { allocation, ty: slot.ty, initial, debug_records, reaching: 0..0 });
        Ok(())
    }
}

/// How to promote an access, whether it reads, and whether it writes. `None` if it does not fit the
/// slot.
fn classify(ir: &Ir, op: Op, kind: SlotAccess, slot: MemorySlot) -> Option<(Action, bool, bool)> {
    match kind {
        SlotAccess::Load if only_result(op, ir)?.ty(ir) == slot.ty => {
            Some((Action::Load, true, false))
        }
        SlotAccess::Store(value) if value != slot.pointer && value.ty(ir) == slot.ty => {
            // The value itself may be replaced before the store is promoted.
            let number = op.operands(ir).position(|operand| operand == value)?;
            Some((Action::Store(number as u32), false, true))
        }
        SlotAccess::Custom { reads, writes } => Some((Action::Custom, reads, writes)),
        SlotAccess::Marker => Some((Action::Custom, false, false)),
        _ => None,
    }
}
