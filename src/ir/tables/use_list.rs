//! Use-lists, written once for values over operand slots and for blocks over successor slots.
//!
//! A target's `first_use` starts a chain through the slots' `next`. Each slot's `back` says where
//! the link to it is stored, so it can be unlinked in constant time. A new use goes first.

use smallvec::SmallVec;

use super::{Back, Journal, NONE, Slot, Tables, UseKind, link};

impl Tables {
    /// The slots of a use-list, from `first` on.
    #[inline]
    pub(in crate::ir) fn use_list<K: UseKind>(
        &self,
        first: u32,
    ) -> impl Iterator<Item = u32> + Clone {
        let mut next = first;
        std::iter::from_fn(move || {
            let slot = link(next)?;
            next = K::slot(self, slot).next;
            Some(slot)
        })
    }

    /// Makes a slot that is in no list the first use of `target`.
    #[inline(always)]
    pub(in crate::ir) fn link_use<K: UseKind>(&mut self, j: impl Journal, slot: u32, target: u32) {
        let next = std::mem::replace(K::first_use_mut(self, j, target), slot);
        *K::slot_mut(self, j, slot) = Slot { target, next, back: Back::Head(target).pack() };
        self.set_back::<K>(j, next, Back::Slot(slot));
    }

    /// Makes a slot that is in no list a use of `target`, or of nothing if that is `NONE`.
    #[inline(always)]
    pub(super) fn fill_use<K: UseKind>(&mut self, j: impl Journal, slot: u32, target: u32) {
        if target == NONE {
            *K::slot_mut(self, j, slot) = Slot::DROPPED;
        } else {
            self.link_use::<K>(j, slot, target);
        }
    }

    /// Takes a slot out of its list, if it is in one. The slot itself is not written.
    #[inline(always)]
    pub(super) fn unlink_use<K: UseKind>(&mut self, j: impl Journal, slot: u32) {
        let Slot { target, next, back } = *K::slot(self, slot);
        if target != NONE {
            self.set_link::<K>(j, back.get(), next);
            self.set_back::<K>(j, next, back.get());
        }
    }

    /// Updates the links to a slot after it has been copied to another row.
    #[inline]
    pub(super) fn relink_use<K: UseKind>(&mut self, j: impl Journal, slot: u32) {
        let Slot { target, next, back } = *K::slot(self, slot);
        if target != NONE {
            self.set_link::<K>(j, back.get(), slot);
            self.set_back::<K>(j, next, Back::Slot(slot));
        }
    }

    /// Makes a slot use `target`, or nothing if that is `NONE`.
    #[inline]
    pub(in crate::ir) fn set_use<K: UseKind>(&mut self, j: impl Journal, slot: u32, target: u32) {
        self.unlink_use::<K>(j, slot);
        self.fill_use::<K>(j, slot, target);
    }

    /// Moves every use of `old`, from the first on, to the front of `new`'s list.
    #[inline(always)]
    pub(in crate::ir) fn replace_uses<K: UseKind>(&mut self, j: impl Journal, old: u32, new: u32) {
        if old == new {
            return;
        }
        let mut slot = std::mem::replace(K::first_use_mut(self, j, old), NONE);
        if slot == NONE {
            return;
        }
        let mut front = K::first_use(self, new);
        self.set_back::<K>(j, front, Back::Slot(slot));
        // This reverses the chain, so each slot's old successor is its new predecessor.
        while slot != NONE {
            let row = K::slot_mut(self, j, slot);
            let rest = row.next;
            let back = if rest == NONE { Back::Head(new) } else { Back::Slot(rest) };
            *row = Slot { target: new, next: front, back: back.pack() };
            (front, slot) = (slot, rest);
        }
        *K::first_use_mut(self, j, new) = front;
    }

    pub(in crate::ir) fn drop_uses<K: UseKind>(&mut self, j: impl Journal, target: u32) {
        let mut slot = std::mem::replace(K::first_use_mut(self, j, target), NONE);
        while slot != NONE {
            slot = std::mem::replace(K::slot_mut(self, j, slot), Slot::DROPPED).next;
        }
    }

    /// Moves use `i` to position `places[i]`. Unless that is a permutation, it returns false and
    /// changes nothing.
    #[inline]
    pub(in crate::ir) fn shuffle_uses<K: UseKind>(
        &mut self,
        j: impl Journal,
        target: u32,
        places: &[usize],
    ) -> bool {
        let (mut few, mut many) = ([NONE; 16], SmallVec::<[u32; 64]>::new());
        let order = few.get_mut(..places.len()).unwrap_or_else(|| {
            many.resize(places.len(), NONE);
            &mut many
        });
        let mut slot = K::first_use(self, target);
        for &place in places {
            match order.get_mut(place) {
                Some(entry) if *entry == NONE && slot != NONE => *entry = slot,
                _ => return false,
            }
            slot = K::slot(self, slot).next;
        }
        if slot == NONE {
            self.chain_uses::<K>(j, target, order);
        }
        slot == NONE
    }

    /// Makes `order` the whole use-list of `target`.
    #[inline]
    pub(super) fn chain_uses<K: UseKind>(&mut self, j: impl Journal, target: u32, order: &[u32]) {
        let nth = |place: usize| order.get(place).copied().unwrap_or(NONE);
        *K::first_use_mut(self, j, target) = nth(0);
        let mut back = Back::Head(target);
        for (place, &slot) in order.iter().enumerate() {
            *K::slot_mut(self, j, slot) = Slot { target, next: nth(place + 1), back: back.pack() };
            back = Back::Slot(slot);
        }
    }

    /// Makes the use-list of `copy` match that of `original` in `from`, and returns its length.
    /// `copy_of_user` gives the copy of an op, or `NONE` to leave its uses out.
    #[inline(always)]
    pub(super) fn copy_use_list<K: UseKind>(
        &mut self,
        j: impl Journal,
        from: &Self,
        (original, copy): (u32, u32),
        mut copy_of_user: impl FnMut(u32) -> u32,
    ) -> usize {
        let (mut back, mut len) = (Back::Head(copy), 0);
        for slot in from.use_list::<K>(K::first_use(from, original)) {
            let (user, number) = K::place(from, slot);
            let Some(user) = link(copy_of_user(user)) else { continue };
            let slot = K::run(self, user).start + number;
            *K::slot_mut(self, j, slot) = Slot { target: copy, next: NONE, back: back.pack() };
            self.set_link::<K>(j, back, slot);
            (back, len) = (Back::Slot(slot), len + 1);
        }
        len
    }

    #[inline(always)]
    fn set_link<K: UseKind>(&mut self, j: impl Journal, at: Back, slot: u32) {
        match at {
            Back::Head(target) => *K::first_use_mut(self, j, target) = slot,
            Back::Slot(previous) => K::slot_mut(self, j, previous).next = slot,
        }
    }

    #[inline(always)]
    fn set_back<K: UseKind>(&mut self, j: impl Journal, slot: u32, back: Back) {
        if slot != NONE {
            K::slot_mut(self, j, slot).back = back.pack();
        }
    }
}
