//! Use-lists, written once for values over operand slots and for blocks over successor slots.
//!
//! A target's `first_use` starts a chain through the slots' `next`. Each slot's `back` says where
//! the link to it is stored, so that it leaves the chain in constant time. A new use goes first.

use smallvec::SmallVec;

use super::{
    Back, BlockRow, Control, ControlRow, Journal, NONE, Pool, Row, Run, Slot, Tables, ValueRow,
    link,
};

/// A row that heads a use-list.
pub(in crate::ir) trait Used: Row {
    fn first_use(&self) -> u32;
    fn first_use_mut(&mut self) -> &mut u32;
}

/// One of the two ways in which an op uses things.
pub(in crate::ir) trait UseKind {
    type Target: Used + 'static;
    /// What a slot is called in messages.
    const NOUN: &str;

    fn slots(tables: &Tables) -> &Pool<Slot>;
    fn targets(tables: &Tables) -> &Pool<Self::Target>;
    fn lists(tables: &mut Tables) -> UseLists<'_, Self::Target>;
    fn run(tables: &Tables, op: u32) -> Run;
    fn set_run(tables: &mut Tables, j: impl Journal, op: u32, run: Run);
}

pub(in crate::ir) struct Operands;
pub(in crate::ir) struct Successors;

/// The two tables that make up one kind of use-list.
pub(in crate::ir) struct UseLists<'a, T> {
    pub(in crate::ir) slots: &'a mut Pool<Slot>,
    pub(in crate::ir) targets: &'a mut Pool<T>,
}

impl<T: Used> UseLists<'_, T> {
    /// Makes a slot that is in no list the first use of `target`.
    #[inline(always)]
    pub(in crate::ir) fn link(&mut self, j: impl Journal, slot: u32, target: u32) {
        let next = std::mem::replace(self.targets.edit(j, target).first_use_mut(), slot);
        let row = self.slots.edit(j, slot);
        *row = Slot { target, next, back: Back::Head(target).pack(), op: row.op };
        self.set_back(j, next, Back::Slot(slot));
    }

    /// Takes a slot out of its list, if it is in one. The slot itself is not written, so
    /// [`relink`](Self::relink) can undo this.
    #[inline(always)]
    pub(in crate::ir) fn unlink(&mut self, j: impl Journal, slot: u32) {
        let Slot { target, next, back, .. } = self.slots[slot];
        if target != NONE {
            self.set_link(j, back.get(), next);
            self.set_back(j, next, back.get());
        }
    }

    /// Points a slot's neighbours at it.
    #[inline]
    pub(in crate::ir) fn relink(&mut self, j: impl Journal, slot: u32) {
        let Slot { target, next, back, .. } = self.slots[slot];
        if target != NONE {
            self.set_link(j, back.get(), slot);
            self.set_back(j, next, Back::Slot(slot));
        }
    }

    /// Makes a slot use `target`, or nothing if that is `NONE`.
    #[inline]
    pub(in crate::ir) fn set(&mut self, j: impl Journal, slot: u32, target: u32) {
        self.unlink(j, slot);
        if target == NONE {
            self.slots.edit(j, slot).target = NONE;
        } else {
            self.link(j, slot, target);
        }
    }

    /// Moves every use of `old`, from the first on, to the front of `new`'s list.
    #[inline(always)]
    pub(in crate::ir) fn replace_all(&mut self, j: impl Journal, old: u32, new: u32) {
        let mut slot = self.targets[old].first_use();
        if slot == NONE || old == new {
            return;
        }
        *self.targets.edit(j, old).first_use_mut() = NONE;
        let mut front = self.targets[new].first_use();
        self.set_back(j, front, Back::Slot(slot));
        // This reverses the chain, so each slot's old successor is its new predecessor.
        while slot != NONE {
            let row = self.slots.edit(j, slot);
            let rest = row.next;
            let back = if rest == NONE { Back::Head(new) } else { Back::Slot(rest) };
            *row = Slot { target: new, next: front, back: back.pack(), op: row.op };
            (front, slot) = (slot, rest);
        }
        *self.targets.edit(j, new).first_use_mut() = front;
    }

    pub(in crate::ir) fn drop_all(&mut self, j: impl Journal, target: u32) {
        let mut slot = std::mem::replace(self.targets.edit(j, target).first_use_mut(), NONE);
        while slot != NONE {
            let row = self.slots.edit(j, slot);
            row.target = NONE;
            slot = row.next;
        }
    }

    /// Moves use `i` to place `places[i]`. Unless that is a permutation, it answers false and
    /// changes nothing.
    #[inline]
    pub(in crate::ir) fn shuffle(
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
        let mut slot = self.targets[target].first_use();
        for &place in places {
            match order.get_mut(place) {
                Some(entry) if *entry == NONE && slot != NONE => *entry = slot,
                _ => return false,
            }
            slot = self.slots[slot].next;
        }
        if slot == NONE {
            self.chain(j, target, order);
        }
        slot == NONE
    }

    /// Makes `order` the whole use-list of `target`.
    #[inline]
    pub(in crate::ir) fn chain(&mut self, j: impl Journal, target: u32, order: &[u32]) {
        let nth = |place: usize| order.get(place).copied().unwrap_or(NONE);
        *self.targets.edit(j, target).first_use_mut() = nth(0);
        let mut back = Back::Head(target);
        for (place, &slot) in order.iter().enumerate() {
            let row = self.slots.edit(j, slot);
            *row = Slot { target, next: nth(place + 1), back: back.pack(), op: row.op };
            back = Back::Slot(slot);
        }
    }

    #[inline]
    fn set_link(&mut self, j: impl Journal, at: Back, slot: u32) {
        match at {
            Back::Head(target) => *self.targets.edit(j, target).first_use_mut() = slot,
            Back::Slot(previous) => self.slots.edit(j, previous).next = slot,
        }
    }

    #[inline]
    fn set_back(&mut self, j: impl Journal, slot: u32, back: Back) {
        if slot != NONE {
            self.slots.edit(j, slot).back = back.pack();
        }
    }
}

impl Tables {
    /// The slots of a use-list, from `first` on.
    #[inline]
    pub(in crate::ir) fn use_list<K: UseKind>(
        &self,
        first: u32,
    ) -> impl Iterator<Item = u32> + Clone {
        let (slots, mut next) = (K::slots(self), first);
        std::iter::from_fn(move || {
            let slot = link(next)?;
            next = slots[slot].next;
            Some(slot)
        })
    }
}

macro_rules! used {
    ($($row:ty),*) => {$(
        impl Used for $row {
            #[inline]
            fn first_use(&self) -> u32 {
                self.first_use
            }

            #[inline]
            fn first_use_mut(&mut self) -> &mut u32 {
                &mut self.first_use
            }
        }
    )*};
}

used!(ValueRow, BlockRow);

macro_rules! use_tables {
    ($slots:ident, $targets:ident $(, counted in $counter:ident)?) => {
        #[inline]
        fn slots(tables: &Tables) -> &Pool<Slot> {
            &tables.$slots
        }

        #[inline]
        fn targets(tables: &Tables) -> &Pool<Self::Target> {
            &tables.$targets
        }

        #[inline]
        fn lists(tables: &mut Tables) -> UseLists<'_, Self::Target> {
            $(tables.$counter += 1;)?
            UseLists { slots: &mut tables.$slots, targets: &mut tables.$targets }
        }
    };
}

impl UseKind for Operands {
    type Target = ValueRow;
    const NOUN: &str = "operand";
    use_tables!(operands, values);

    #[inline]
    fn run(tables: &Tables, op: u32) -> Run {
        tables.ops[op].operands
    }

    #[inline]
    fn set_run(tables: &mut Tables, j: impl Journal, op: u32, run: Run) {
        tables.ops.edit(j, op).operands = run;
    }
}

impl UseKind for Successors {
    type Target = BlockRow;
    const NOUN: &str = "successor";
    use_tables!(successors, blocks, counted in control_edits);

    #[inline]
    fn run(tables: &Tables, op: u32) -> Run {
        tables.control(op).successors
    }

    fn set_run(tables: &mut Tables, j: impl Journal, op: u32, successors: Run) {
        match tables.ops[op].control.row() {
            0 => {
                let regions = Run::default();
                let row = tables.controls.insert(j, ControlRow { regions, successors });
                tables.ops.edit(j, op).control = Control::new(row, regions);
            }
            row => tables.controls.edit(j, row).successors = successors,
        }
    }
}
