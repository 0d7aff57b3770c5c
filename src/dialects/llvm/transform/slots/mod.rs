//! What `mem2reg` needs to know of `llvm.alloca` and its users. [`parts`] has the same for `sroa`, and
//! [`ranges`] has both for `memset`, `memcpy` and `memmove`, as [`debug`] has for debug records.
//!
//! The slot of an `alloca` is its first element, whatever their number: an access that leaves it
//! keeps the whole allocation in memory. So does a volatile one. An atomic access does not, since no
//! other thread can have the address.

mod debug;
mod parts;
mod ranges;
mod reinterpret;

use self::reinterpret::{can_reinterpret, read_prefix, write_prefix};
use super::pointers::is_pointer;
use crate::analysis::{DataLayout, ViewLike};
use crate::context::{Registry, Type};
use crate::define_model;
use crate::dialects::llvm::{
    AddrSpaceCast, Alloca, Bitcast, GetElementPtr, Load, Poison, Store, Undef,
    is_compatible_outer_type,
};
use crate::ir::{Ir, Value};
use crate::pass::{MemorySlot, PromotableAllocation, SlotAccess, SlotUser};
use crate::rewrite::Rewriter;

define_model! {
    /// An intrinsic that makes a promise about the memory at its last operand.
    struct Marker;
    /// The marker after which the memory is fresh.
    struct LifetimeStart;
    /// An intrinsic that returns its operand, with other promises.
    struct SamePointer;
}

pub(super) fn register(registry: &mut Registry) {
    for name in ["llvm.intr.lifetime.end", "llvm.intr.invariant.start", "llvm.intr.invariant.end"] {
        <Marker as SlotUser>::attach_to(registry, name);
    }
    for name in ["llvm.intr.launder.invariant.group", "llvm.intr.strip.invariant.group"] {
        <SamePointer as SlotUser>::attach_to(registry, name);
    }
    <LifetimeStart as SlotUser>::attach_to(registry, "llvm.intr.lifetime.start");
    ranges::register(registry);
}

impl PromotableAllocation for Alloca {
    fn slot_type(self, ir: &Ir) -> Option<Type> {
        Some(self.element_type(ir)).filter(|&ty| is_compatible_outer_type(ir, ty))
    }

    /// Fresh memory is not poison: a program may copy it, or set some of its bits.
    fn initial_value(self, rw: &mut Rewriter<'_>, ty: Type) -> Value {
        Undef::build(rw, ty).result(rw)
    }
}

impl SlotUser for Load {
    fn slot_access(self, ir: &Ir, slot: MemorySlot, layout: &DataLayout) -> Option<SlotAccess> {
        let ty = self.result(ir).ty(ir);
        if self.is_volatile(ir) {
            None
        } else if ty == slot.ty {
            Some(SlotAccess::Load)
        } else {
            can_reinterpret(ir, layout, slot.ty, ty)?;
            Some(SlotAccess::Custom { reads: true, writes: false })
        }
    }

    fn promote(
        self,
        rw: &mut Rewriter<'_>,
        _: MemorySlot,
        content: Option<Value>,
        layout: &DataLayout,
    ) -> Option<Value> {
        let (old, ty) = (self.result(rw), self.result(rw).ty(rw));
        let new = read_prefix(rw, layout, content?, ty);
        rw.replace_all_uses_with(old, new);
        None
    }
}

impl SlotUser for Store {
    fn slot_access(self, ir: &Ir, slot: MemorySlot, layout: &DataLayout) -> Option<SlotAccess> {
        let value = self.value(ir);
        if self.is_volatile(ir) || value == slot.pointer {
            None
        } else if value.ty(ir) == slot.ty {
            Some(SlotAccess::Store(value))
        } else {
            let widths = can_reinterpret(ir, layout, slot.ty, value.ty(ir))?;
            Some(SlotAccess::Custom { reads: widths.access < widths.slot, writes: true })
        }
    }

    fn promote(
        self,
        rw: &mut Rewriter<'_>,
        slot: MemorySlot,
        content: Option<Value>,
        layout: &DataLayout,
    ) -> Option<Value> {
        let value = self.value(rw);
        Some(write_prefix(rw, layout, slot.ty, content, value))
    }
}

impl SlotUser for GetElementPtr {
    fn slot_access(self, ir: &Ir, _: MemorySlot, _: &DataLayout) -> Option<SlotAccess> {
        self.starts_at_source(ir).then_some(SlotAccess::Alias)
    }
}

macro_rules! alias_the_slot {
    ($($op:ident),*) => {$(
        impl SlotUser for $op {
            fn slot_access(self, ir: &Ir, _: MemorySlot, _: &DataLayout) -> Option<SlotAccess> {
                is_pointer((*self).result(ir, 0), ir).then_some(SlotAccess::Alias)
            }
        }
    )*};
}
alias_the_slot!(Bitcast, AddrSpaceCast, SamePointer);

impl SlotUser for Marker {
    fn slot_access(self, ir: &Ir, slot: MemorySlot, _: &DataLayout) -> Option<SlotAccess> {
        (self.operands(ir).next_back() == Some(slot.pointer)).then_some(SlotAccess::Marker)
    }

    /// The result of `invariant.start` only names it for `invariant.end`.
    fn promote(
        self,
        rw: &mut Rewriter<'_>,
        _: MemorySlot,
        _: Option<Value>,
        _: &DataLayout,
    ) -> Option<Value> {
        let name = self.results(rw).find(|name| !name.use_empty(rw))?;
        let ty = name.ty(rw);
        let nothing = Poison::build(rw, ty).result(rw);
        rw.replace_all_uses_with(name, nothing);
        None
    }
}

/// It counts as a store of `undef`. Otherwise a variable that is declared in a loop and set on only
/// some paths would carry its value from one iteration to the next.
impl SlotUser for LifetimeStart {
    fn slot_access(self, ir: &Ir, slot: MemorySlot, _: &DataLayout) -> Option<SlotAccess> {
        let writes = self.renews(ir, slot);
        Some(if writes { SlotAccess::Custom { reads: false, writes } } else { SlotAccess::Marker })
    }

    fn promote(
        self,
        rw: &mut Rewriter<'_>,
        slot: MemorySlot,
        _: Option<Value>,
        _: &DataLayout,
    ) -> Option<Value> {
        self.renews(rw, slot).then(|| Undef::build(rw, slot.ty).result(rw))
    }
}

impl LifetimeStart {
    /// In the block of the `alloca`, nothing comes from an earlier iteration.
    fn renews(self, ir: &Ir, slot: MemorySlot) -> bool {
        let allocation = slot.pointer.defined_by::<Alloca>(ir);
        allocation.is_some_and(|allocation| allocation.parent_block(ir) != self.parent_block(ir))
    }
}
