//! The patterns that drop the slots that are unused, repeated, or always the same.

use std::collections::VecDeque;

use hashbrown::HashMap;
use smallvec::{SmallVec, smallvec};

use super::{PassedValues, SlotList};
use crate::context::Type;
use crate::definition::Trait;
use crate::ir::{FromOp, Ir, Op, Value};
use crate::rewrite::{Change, PatternSet, Rewriter};

impl PatternSet {
    /// Adds a pattern for the [`RegionBranch`](crate::definition::RegionBranch) op `T` that removes
    /// each of its [`PassedValues`] that is unused, repeats another, or is always one outside value.
    #[doc(alias = "populateRegionBranchOpInterfaceCanonicalizationPatterns")]
    pub fn add_passed_value_patterns<T: FromOp + Into<Op>>(&mut self) -> &mut Self {
        self.add_named("simplify_passed_values", 1, |op: T, rw| simplify(op.into(), rw))
    }

    /// Adds the [incremental](Self::add_incremental) form of
    /// [that pattern](Self::add_passed_value_patterns), for an op that has few blocks and may have
    /// thousands of slots. Without it, the rewrite is quadratic if simplifying each slot enables the next.
    ///
    /// An unused slot cannot be removed in constant time. So this pattern only replaces the slot's
    /// operands by what `placeholder` builds: any constant of the type, such as poison. The ops that
    /// computed them then become dead, and the other pattern removes the slot later.
    pub fn add_incremental_passed_value_patterns<T: FromOp + Into<Op>>(
        &mut self,
        placeholder: impl Fn(&mut Rewriter<'_>, Type) -> Option<Value> + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_incremental(move |op: T, change, rw: &mut Rewriter<'_>| {
            let passed = PassedValues::of(op.into(), rw)?;
            match change {
                Change::Operand(at) => {
                    let slot = passed.slot_fed_by(at)?;
                    passed
                        .replace_if_invariant(slot, rw)
                        .or_else(|| passed.replace_if_duplicate(slot, rw))
                }
                Change::Unused(value) => {
                    let slot = passed.slot_received_by(value, rw)?;
                    passed
                        .is_unused(slot, rw)
                        .then(|| passed.pass_placeholders(slot, &placeholder, rw))?
                }
            }
        })
    }
}

fn simplify(op: Op, rw: &mut Rewriter<'_>) -> Option<()> {
    let passed = PassedValues::of(op, rw)?;
    passed.replace_invariants(rw);
    passed.replace_duplicates(rw);
    let is_unused: SmallVec<[bool; 16]> =
        (0..passed.num_slots()).map(|slot| passed.is_unused(slot, rw)).collect();
    passed.remove_flagged_slots(rw, &is_unused);
    Some(())
}

/// Searching this many slots or uses counts as constant time, and is cheaper than hashing them.
const FEW: usize = 8;

/// What is known about the values that a slot can receive.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lattice {
    /// No value reaches it, as far as is known yet.
    NoValue,
    /// Always this value from outside the op.
    Invariant(Value),
    /// Several values, or one from inside the op.
    Varying,
}

impl PassedValues {
    /// Replaces the uses of each slot that can only ever receive one outside value by that value.
    fn replace_invariants(&self, rw: &mut Rewriter<'_>) {
        let mut states: SmallVec<[_; 8]> = smallvec![Lattice::NoValue; self.num_slots()];
        // A link `(from, to)` says that a block argument of slot `from` is passed to slot `to`.
        let mut links = SmallVec::<[(usize, usize); 8]>::new();
        for slot in 0..self.num_slots() {
            for value in self.passed(slot, rw) {
                match self.slot_of_argument(value, rw) {
                    Some(from) => links.push((from, slot)),
                    None if !self.is_visible_throughout(value, rw) => {
                        states[slot] = Lattice::Varying
                    }
                    None => states[slot] = states[slot].join(Lattice::Invariant(value)),
                }
            }
        }
        links.sort_unstable();
        let mut pending = links.clone();
        while let Some((from, to)) = pending.pop() {
            let joined = states[to].join(states[from]);
            if std::mem::replace(&mut states[to], joined) != joined {
                let onward = &links[links.partition_point(|link| link.0 < to)..];
                pending.extend(onward.iter().copied().take_while(|link| link.0 == to));
            }
        }
        for (slot, state) in states.into_iter().enumerate() {
            if let Lattice::Invariant(value) = state {
                self.receivers(slot, rw)
                    .for_each(|receiver| rw.replace_all_uses_with(receiver, value));
            }
        }
    }

    /// Among slots that receive the same values from every source, redirects all uses to one.
    fn replace_duplicates(&self, rw: &mut Rewriter<'_>) {
        let are_equal = |a, b| self.passed(a, rw).eq(self.passed(b, rw));
        let may_repeat = |SlotList { slots, .. }: &SlotList| {
            slots.len() > FEW || slots.clone().any(|b| (slots.start..b).any(|a| are_equal(a, b)))
        };
        if !self.lists.iter().any(may_repeat) {
            return;
        }
        let all_slots = 0..self.num_slots();
        // `slot_fed_by` would search all terminators for each use.
        let slot_fed_by: HashMap<(Op, usize), usize> = (all_slots.clone())
            .flat_map(|slot| self.operands(slot).map(move |at| ((at.owner(), at.number()), slot)))
            .collect();
        let mut first_with = HashMap::new();
        // A replaced slot stays marked, so that it is never queued again.
        let mut is_queued = vec![true; all_slots.len()];
        let mut queue: VecDeque<usize> = all_slots.collect();
        while let Some(slot) = queue.pop_front() {
            let list = self.locate(slot).0.slots.start;
            let values: SmallVec<[_; 4]> = self.passed(slot, rw).collect();
            let first = *first_with.entry((list, values)).or_insert(slot);
            if first == slot {
                is_queued[slot] = false;
                continue;
            }
            for (old, new) in self.receivers(slot, rw).zip(self.receivers(first, rw)) {
                // The slots that `old` feeds may be duplicates now.
                for at in old.uses(rw) {
                    if let Some(&fed) = slot_fed_by.get(&(at.owner(), at.number()))
                        && !std::mem::replace(&mut is_queued[fed], true)
                    {
                        queue.push_back(fed);
                    }
                }
                rw.replace_all_uses_with(old, new);
            }
        }
    }

    /// As [`replace_invariants`](Self::replace_invariants), if few other slots lead to `slot`.
    fn replace_if_invariant(&self, slot: usize, rw: &mut Rewriter<'_>) -> Option<()> {
        let (mut feeding, mut done) = (SmallVec::<[usize; FEW]>::from_elem(slot, 1), 0);
        let mut state = Lattice::NoValue;
        while let Some(&next) = feeding.get(done) {
            for value in self.passed(next, rw) {
                match self.slot_of_argument(value, rw) {
                    Some(from) if feeding.contains(&from) => {}
                    Some(from) if feeding.len() < FEW => feeding.push(from),
                    _ if !self.is_visible_throughout(value, rw) => return None,
                    _ => state = state.join(Lattice::Invariant(value)),
                }
            }
            done += 1;
        }
        let Lattice::Invariant(value) = state else { return None };
        self.receivers(slot, rw).for_each(|receiver| rw.replace_all_uses_with(receiver, value));
        Some(())
    }

    /// As [`replace_duplicates`](Self::replace_duplicates), if the other slot is among the first few
    /// uses of a value that `slot` gets.
    fn replace_if_duplicate(&self, slot: usize, rw: &mut Rewriter<'_>) -> Option<()> {
        let uses = self.passed(slot, rw).flat_map(|value| value.uses(rw).take(FEW));
        let other = uses.filter_map(|at| self.slot_fed_by(at)).find(|&other| {
            other != slot
                && self.locate(slot).0.slots.contains(&other)
                && self.passed(slot, rw).eq(self.passed(other, rw))
        })?;
        let pairs = self.receivers(slot.max(other), rw).zip(self.receivers(slot.min(other), rw));
        pairs.for_each(|(old, new)| rw.replace_all_uses_with(old, new));
        Some(())
    }

    /// Replaces the operands of an unused slot by placeholders, unless they are constant already.
    fn pass_placeholders(
        &self,
        slot: usize,
        placeholder: impl Fn(&mut Rewriter<'_>, Type) -> Option<Value>,
        rw: &mut Rewriter<'_>,
    ) -> Option<()> {
        if self.op.has_trait(rw, Trait::IsolatedFromAbove) {
            return None;
        }
        for at in self.operands(slot) {
            let value = at.owner().operand(rw, at.number());
            if value.constant(rw).is_none() {
                let ty = value.ty(rw);
                let constant = placeholder(rw, ty)?;
                rw.set_operand(at.owner(), at.number(), constant);
            }
        }
        Some(())
    }

    fn is_unused(&self, slot: usize, ir: &Ir) -> bool {
        self.receivers(slot, ir).all(|receiver| receiver.use_empty(ir))
    }

    /// The slot that `value` receives, if it is a block argument.
    fn slot_of_argument(&self, value: Value, ir: &Ir) -> Option<usize> {
        if value.defining_op(ir).is_some() { None } else { self.slot_received_by(value, ir) }
    }

    /// Whether a value that is passed can be used both in the op's regions and after it.
    fn is_visible_throughout(&self, value: Value, ir: &Ir) -> bool {
        value.defining_op(ir) != Some(self.op)
            && value.parent_block(ir).and_then(|block| block.parent_op(ir)) != Some(self.op)
            && !self.op.has_trait(ir, Trait::IsolatedFromAbove)
    }
}

impl Lattice {
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::NoValue, either) | (either, Self::NoValue) => either,
            _ if self == other => self,
            _ => Self::Varying,
        }
    }
}
