//! Editing use-lists.

use smallvec::SmallVec;

use crate::ir::handle::Checked;
use crate::ir::tables::{NONE, UseKind};
use crate::ir::{EditError, EditErrorKind, Ir, Op, SparseSet, Usable, Use, Value};

/// The uses of a value or block.
///
/// Replacing takes the uses one by one from the front of the old list to the front of the new, so
/// it reverses them. It is linear in the old list, and changes nothing if old and new are the same.
impl Ir {
    /// Makes a use refer to `target`, whose first use it becomes.
    #[doc(alias = "set", alias = "assign")]
    #[inline]
    #[track_caller]
    pub fn set_use<T: Usable>(&mut self, at: Use<T>, target: T) {
        let (slot, target) = (at.slot(self), target.check(self));
        edit!(self, |tables, j| tables.set_use::<T::Kind>(j, slot, target));
    }

    /// Makes a use refer to nothing. Its op does not verify until the use is set again.
    #[doc(alias = "drop")]
    #[inline]
    #[track_caller]
    pub fn drop_use<T: Usable>(&mut self, at: Use<T>) {
        let slot = at.slot(self);
        edit!(self, |tables, j| tables.set_use::<T::Kind>(j, slot, NONE));
    }

    /// Makes every use of `old` a use of `new`.
    #[inline]
    #[track_caller]
    pub fn replace_all_uses_with<T: Usable>(&mut self, old: T, new: T) {
        let (old, new) = (old.check(self), new.check(self));
        edit!(self, |tables, j| tables.replace_uses::<T::Kind>(j, old, new));
    }

    /// Makes every use of `old` a use of `new`, except those made by one of the `kept` ops.
    #[track_caller]
    pub fn replace_all_uses_except<T: Usable>(
        &mut self,
        old: T,
        new: T,
        kept: impl IntoIterator<Item = Op>,
    ) {
        let kept = self.op_set(kept);
        self.replace_uses_with_if(old, new, |_, at| !kept.contains(&at.owner()));
    }

    /// Replaces `old` by `new` in the uses for which `replace` returns true. It is called for every
    /// use before any is changed.
    #[track_caller]
    pub fn replace_uses_with_if<T: Usable>(
        &mut self,
        old: T,
        new: T,
        mut replace: impl FnMut(&Ir, Use<T>) -> bool,
    ) {
        let (old, new) = (old.check(self), new.check(self));
        if old == new {
            return;
        }
        let slots = self.tables.use_list::<T::Kind>(T::Kind::first_use(&self.tables, old));
        let slots: SmallVec<[u32; 16]> =
            slots.filter(|&slot| replace(self, Use::at(self, slot))).collect();
        edit!(self, |tables, j| slots
            .iter()
            .for_each(|&slot| tables.set_use::<T::Kind>(j, slot, new)));
    }

    /// [Drops](Self::drop_use) every use of `target`. Linear in the uses.
    #[track_caller]
    pub fn drop_all_uses<T: Usable>(&mut self, target: T) {
        let target = target.check(self);
        edit!(self, |tables, j| tables.drop_uses::<T::Kind>(j, target));
    }

    /// Reorders the use-list in place, so that use `i` moves to position `indices[i]`. Linear.
    ///
    /// # Errors
    /// Unless `indices` is a permutation of the positions. The list then stays as it was.
    #[inline]
    #[track_caller]
    pub fn shuffle_use_list<T: Usable>(
        &mut self,
        target: T,
        indices: &[usize],
    ) -> Result<(), EditError> {
        let target = target.check(self);
        let done = edit!(self, |tables, j| tables.shuffle_uses::<T::Kind>(j, target, indices));
        if done { Ok(()) } else { Err(EditErrorKind::NotAPermutation.into()) }
    }

    #[track_caller]
    fn op_set(&self, ops: impl IntoIterator<Item = Op>) -> SparseSet<Op> {
        let mut set = SparseSet::default();
        for op in ops {
            op.check(self);
            set.insert(op);
        }
        set
    }
}

/// The uses of all of an op's results, taken result by result.
///
/// Each of these panics unless `new` has one value for each result.
impl Ir {
    /// [`replace_all_uses_with`](Self::replace_all_uses_with) for each result.
    #[inline]
    #[track_caller]
    pub fn replace_all_op_uses_with(
        &mut self,
        op: Op,
        new: impl IntoIterator<Item = Value, IntoIter: Clone>,
    ) {
        let new = new.into_iter();
        let (mut olds, mut news) = (op.results(self), new.clone());
        if let (1, Some(old), Some(new), None) = (olds.len(), olds.next(), news.next(), news.next())
        {
            return self.replace_all_uses_with(old, new);
        }
        self.replace_several_results(op, new);
    }

    #[inline(never)]
    #[track_caller]
    fn replace_several_results(&mut self, op: Op, new: impl Iterator<Item = Value> + Clone) {
        for (old, new) in self.paired(op, new) {
            self.replace_all_uses_with(old, new);
        }
    }

    /// [`replace_all_uses_except`](Self::replace_all_uses_except) for each result.
    #[track_caller]
    pub fn replace_all_op_uses_except(
        &mut self,
        op: Op,
        new: impl IntoIterator<Item = Value, IntoIter: Clone>,
        kept: impl IntoIterator<Item = Op>,
    ) {
        let kept = self.op_set(kept);
        self.replace_op_uses_with_if(op, new, |_, at| !kept.contains(&at.owner()));
    }

    /// [`replace_uses_with_if`](Self::replace_uses_with_if) for each result.
    #[track_caller]
    pub fn replace_op_uses_with_if(
        &mut self,
        op: Op,
        new: impl IntoIterator<Item = Value, IntoIter: Clone>,
        mut replace: impl FnMut(&Ir, Use) -> bool,
    ) {
        for (old, new) in self.paired(op, new.into_iter()) {
            self.replace_uses_with_if(old, new, &mut replace);
        }
    }

    /// [`drop_all_uses`](Self::drop_all_uses) for each result.
    #[track_caller]
    pub fn drop_all_op_uses(&mut self, op: Op) {
        op.results(self).for_each(|result| self.drop_all_uses(result));
    }

    /// Pairs each result of `op` with its replacement, after checking the replacements and their
    /// number.
    #[inline]
    #[track_caller]
    pub(crate) fn paired<I: Iterator<Item = Value> + Clone>(
        &self,
        op: Op,
        new: I,
    ) -> impl Iterator<Item = (Value, Value)> + use<I> {
        let (results, mut count) = (op.results(self), 0);
        for value in new.clone() {
            value.check(self);
            count += 1;
        }
        let wanted = results.len();
        assert!(count == wanted, "cannot replace {wanted} results by {count} values");
        results.zip(new)
    }
}
