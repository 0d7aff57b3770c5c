//! Scalar replacement of aggregates.

use std::fmt;

use super::allocations::{Scopes, Worklist, build_before, is_replaceable, only_result};
use crate::analysis::{DataLayout, Dominance, PostDominance};
use crate::context::Context;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, ScratchSet};
use crate::pass::{
    Analyses, AnyPartUser, AnySlotUser, AnySplittableAllocation, MemorySlot, PartUses, Pass,
    PreservedAnalyses, SlotAccess, SlotPart, Statistic,
};
use crate::rewrite::Rewriter;

/// `sroa`: replaces the allocation of an aggregate by one for each part that is used, so that
/// [`Mem2Reg`](super::Mem2Reg) can promote those. A dialect takes part through
/// [`SplittableAllocation`](crate::pass::SplittableAllocation) and
/// [`PartUser`](crate::pass::PartUser).
///
/// Parts are split in turn. Markers of the whole aggregate are erased, and its debug records may
/// describe the parts instead. It is linear in the function, and in the users of each aggregate for
/// each level of its type.
#[doc(alias = "tryToDestructureMemorySlots")]
#[derive(Default)]
pub struct Sroa {
    scopes: Scopes,
    worklist: Worklist,
    allocations: Vec<Op>,
    split: Split,
    /// The aggregates that the latest run has split.
    num_split: usize,
}

/// What it takes to split one aggregate.
#[derive(Default)]
struct Split {
    uses: PartUses,
    part_users: Vec<AnyPartUser>,
    /// The users that go with the aggregate, with every alias before the users of its result.
    markers: Vec<Marker>,
    /// The ops in either list.
    seen: ScratchSet<Op>,
    parts: Vec<SlotPart>,
}

#[derive(Clone, Copy)]
struct Marker {
    op: AnySlotUser,
    slot: MemorySlot,
    access: SlotAccess,
}

impl Sroa {
    /// The pass.
    pub fn new() -> Self {
        Self::default()
    }

    fn split_all(&mut self, ir: &mut Ir) -> Result<(), Diagnostic> {
        let Self { scopes, worklist, allocations, split, num_split } = self;
        let layout = &scopes.layout;
        while worklist.next_round(allocations) {
            for &op in &*allocations {
                let Some((allocation, aggregate)) = splittable_slot(ir, op) else { continue };
                match split.plan(ir, aggregate, layout) {
                    Ok(()) => {
                        let rw = &mut Rewriter::new(ir);
                        split.apply(rw, allocation, aggregate, layout, worklist)?;
                        *num_split += 1;
                    }
                    Err(obstacle) => worklist.wait(op, obstacle),
                }
            }
        }
        Ok(())
    }
}

impl Split {
    /// Asks all users of `aggregate`, and returns the first that keeps it whole.
    fn plan(&mut self, ir: &Ir, aggregate: MemorySlot, layout: &DataLayout) -> Result<(), Op> {
        self.uses.parts.clear();
        self.uses.pointers.clear();
        self.part_users.clear();
        self.markers.clear();
        self.seen.clear();
        for op in aggregate.pointer.users(ir) {
            if !self.seen.insert(op) {
                continue;
            }
            let (num_parts, num_pointers) = (self.uses.parts.len(), self.uses.pointers.len());
            let user = op.cast::<AnyPartUser>(ir).filter(|_| is_replaceable(op, ir));
            match user.filter(|user| user.use_parts(ir, aggregate, layout, &mut self.uses)) {
                Some(user) => self.part_users.push(user),
                None => {
                    self.uses.parts.truncate(num_parts);
                    self.uses.pointers.truncate(num_pointers);
                    self.add_marker(ir, op, aggregate, layout)?;
                }
            }
        }
        self.add_users_of_aliases(ir, layout)?;
        self.check_bounds(ir, layout)
    }

    fn add_marker(
        &mut self,
        ir: &Ir,
        op: Op,
        slot: MemorySlot,
        layout: &DataLayout,
    ) -> Result<(), Op> {
        let user = op.cast::<AnySlotUser>(ir).filter(|_| is_replaceable(op, ir)).ok_or(op)?;
        let Some(access @ (SlotAccess::Alias | SlotAccess::Marker | SlotAccess::Debug)) =
            user.slot_access(ir, slot, layout)
        else {
            return Err(op);
        };
        self.markers.push(Marker { op: user, slot, access });
        Ok(())
    }

    fn add_users_of_aliases(&mut self, ir: &Ir, layout: &DataLayout) -> Result<(), Op> {
        let mut next = 0;
        while let Some(&Marker { op, slot, access }) = self.markers.get(next) {
            next += 1;
            if access == SlotAccess::Alias {
                let pointer = only_result(*op, ir).ok_or(*op)?;
                for user in pointer.users(ir) {
                    if !self.seen.insert(user) {
                        return Err(user);
                    }
                    self.add_marker(ir, user, MemorySlot { pointer, ..slot }, layout)?;
                }
            }
        }
        Ok(())
    }

    /// Checks that no pointer into a part is used to reach another part.
    fn check_bounds(&mut self, ir: &Ir, layout: &DataLayout) -> Result<(), Op> {
        // From here on, the ops whose results have been listed. One that is reached again may be
        // part of a cycle in unreachable code.
        self.seen.clear();
        let pointers = &mut self.uses.pointers;
        while let Some(slot) = pointers.pop() {
            for op in slot.pointer.users(ir) {
                let (user, known) = (op.cast::<AnyPartUser>(ir).ok_or(op)?, pointers.len());
                if !user.stays_in_bounds(ir, slot, layout, pointers)
                    || (pointers.len() != known && !self.seen.insert(op))
                {
                    return Err(op);
                }
            }
        }
        Ok(())
    }

    fn apply(
        &mut self,
        rw: &mut Rewriter<'_>,
        allocation: AnySplittableAllocation,
        aggregate: MemorySlot,
        layout: &DataLayout,
        worklist: &mut Worklist,
    ) -> Result<(), Diagnostic> {
        self.uses.parts.sort_by_key(|&(number, _)| number);
        self.uses.parts.dedup_by_key(|&mut (number, _)| number);
        self.parts.clear();
        build_before(rw, *allocation);
        for &(number, ty) in &self.uses.parts {
            let pointer = allocation.allocate_part(rw, ty);
            self.parts.push(SlotPart { number, slot: MemorySlot { pointer, ty } });
            if let Some(op) = pointer.defining_op(rw) {
                worklist.push(op);
            }
        }
        for &user in &self.part_users {
            build_before(rw, *user);
            user.rewire(rw, aggregate, &self.parts, layout);
            if user.operands(rw).any(|operand| operand == aggregate.pointer) {
                worklist.erase(rw, *user)?;
            } else {
                worklist.wake(*user);
            }
        }
        for &Marker { op, slot, access } in self.markers.iter().rev() {
            build_before(rw, *op);
            match access {
                SlotAccess::Marker => _ = op.promote(rw, slot, None, layout),
                SlotAccess::Debug => op.describe_parts(rw, slot, &self.parts, layout),
                _ => {}
            }
            worklist.erase(rw, *op)?;
        }
        worklist.erase(rw, *allocation)
    }
}

/// As in MLIR, an allocation without users is left to dead code elimination.
fn splittable_slot(ir: &Ir, op: Op) -> Option<(AnySplittableAllocation, MemorySlot)> {
    let allocation = op.cast::<AnySplittableAllocation>(ir).filter(|_| is_replaceable(op, ir))?;
    let pointer = only_result(op, ir).filter(|pointer| !pointer.use_empty(ir))?;
    Some((allocation, MemorySlot { pointer, ty: allocation.aggregate_type(ir)? }))
}

impl fmt::Debug for Sroa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sroa").finish_non_exhaustive()
    }
}

impl Pass for Sroa {
    fn name(&self) -> &str {
        "sroa"
    }

    fn title(&self) -> &str {
        "SROA"
    }

    fn stays_inside(&self) -> bool {
        true
    }

    fn preserves(&self) -> PreservedAnalyses {
        PreservedAnalyses::none().with::<Dominance>().with::<PostDominance>()
    }

    fn statistics(&self) -> Vec<Statistic> {
        vec![Statistic {
            name: "destructured slots",
            summary: "Aggregates split into their parts",
            value: self.num_split,
        }]
    }

    fn for_worker(&self, _: &Context) -> Option<Box<dyn Pass + Send>> {
        Some(Box::new(Self::new()))
    }

    fn can_be_nested(&self, _: &Ir, _: Op) -> bool {
        true
    }

    fn run(&mut self, ir: &mut Ir, root: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        self.num_split = 0;
        self.scopes.start(root);
        while self.scopes.next::<AnySplittableAllocation>(ir, &mut self.worklist).is_some() {
            self.split_all(ir)?;
        }
        Ok(())
    }
}
