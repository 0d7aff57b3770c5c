//! The model of operands and successors. It has no use-lists: each use notes when it was set, and
//! a list is the uses of one target, newest first.

use std::cmp::Reverse;
use std::ops::Range;

use ixir::ir::{Op, SparseMap, Usable, Use};

#[derive(Clone)]
pub(super) struct Uses<T> {
    /// Each use's target and time, unless it was dropped.
    slots: SparseMap<Op, Vec<Option<(T, usize)>>>,
    clock: usize,
}

impl<T> Default for Uses<T> {
    fn default() -> Self {
        Self { slots: SparseMap::default(), clock: 0 }
    }
}

impl<T: Usable> Uses<T> {
    pub(super) fn targets(&self, op: Op) -> Vec<Option<T>> {
        self.slots.get(&op).into_iter().flatten().map(|slot| Some((*slot)?.0)).collect()
    }

    /// All uses with their targets, newest first.
    pub(super) fn all(&self) -> Vec<(T, Use<T>)> {
        let mut all = Vec::new();
        for (&op, slots) in &self.slots {
            for (number, slot) in slots.iter().enumerate() {
                all.extend(slot.map(|(target, time)| (time, target, Use::new(op, number))));
            }
        }
        all.sort_by_key(|&(time, ..)| Reverse(time));
        all.into_iter().map(|(_, target, at)| (target, at)).collect()
    }

    pub(super) fn list(&self, target: T) -> Vec<Use<T>> {
        self.all().into_iter().filter(|entry| entry.0 == target).map(|entry| entry.1).collect()
    }

    pub(super) fn users(&self, target: T) -> Vec<Op> {
        self.list(target).into_iter().map(Use::owner).collect()
    }

    pub(super) fn set(&mut self, at: Use<T>, target: Option<T>) {
        let slot = self.slot(target);
        self.slots.get_mut(&at.owner()).unwrap()[at.number()] = slot;
    }

    pub(super) fn splice(
        &mut self,
        op: Op,
        range: Range<usize>,
        targets: impl IntoIterator<Item = impl Into<Option<T>>>,
    ) {
        let new: Vec<_> = targets.into_iter().map(|target| self.slot(target.into())).collect();
        self.slots.entry(op).or_default().splice(range, new);
    }

    pub(super) fn remove_if(&mut self, op: Op, remove: impl Fn(usize) -> bool) {
        let mut numbers = 0..;
        self.slots.entry(op).or_default().retain(|_| !remove(numbers.next().unwrap()));
    }

    pub(super) fn replace_if(&mut self, old: T, new: Option<T>, replace: impl Fn(Use<T>) -> bool) {
        for at in self.list(old) {
            if Some(old) != new && replace(at) {
                self.set(at, new);
            }
        }
    }

    pub(super) fn shuffle(&mut self, target: T, places: &[usize]) {
        let mut placed: Vec<_> = places.iter().zip(self.list(target)).collect();
        placed.sort_by_key(|&(place, _)| Reverse(place));
        placed.into_iter().for_each(|(_, at)| self.set(at, Some(target)));
    }

    pub(super) fn forget(&mut self, op: Op) {
        self.slots.remove(&op);
    }

    fn slot(&mut self, target: Option<T>) -> Option<(T, usize)> {
        self.clock += 1;
        Some((target?, self.clock))
    }
}
