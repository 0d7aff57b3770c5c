//! Reading use-lists: the uses of a value as an operand, and of a block as a successor.

use std::marker::PhantomData;

use super::handle::{Checked, nth_row};
use super::tables::{NONE, Operands, Slot, Successors, UseKind, link};
use super::{Block, Handle, Ir, Op, SparseSet, Value};

/// One operand of an op, or as `Use<Block>` one successor.
///
/// A use is identified by its op and its operand number. After operands are inserted or removed, it
/// refers to the operand that then has that number, and reading it panics if there is none.
#[doc(alias = "OpOperand", alias = "BlockOperand")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use<T = Value> {
    owner: Op,
    number: usize,
    target: PhantomData<T>,
}

/// What an op can use: a [`Value`] or a [`Block`].
#[expect(private_bounds, reason = "the trait is sealed")]
pub trait Usable: Handle + Target {}

pub(super) trait Target: Checked {
    type Kind: UseKind;
}

impl<T: Usable> Use<T> {
    /// Names operand or successor `number` of `owner`.
    #[doc(alias = "getOpOperand")]
    #[inline]
    pub fn new(owner: Op, number: usize) -> Self {
        Self { owner, number, target: PhantomData }
    }

    /// The op that makes the use.
    #[doc(alias = "getOwner", alias = "getUser")]
    #[inline]
    pub fn owner(self) -> Op {
        self.owner
    }

    /// The index among the owner's operands or successors.
    #[doc(alias = "getOperandNumber")]
    #[inline]
    pub fn number(self) -> usize {
        self.number
    }

    /// What is used, or `None` if the use was dropped.
    #[inline(always)]
    #[track_caller]
    pub fn get(self, ir: &Ir) -> Option<T> {
        T::linked(&ir.tables, T::Kind::slot(&ir.tables, self.slot(ir)).target)
    }

    /// The next use of the same value or block. With `first_use`, this is a cursor that does not
    /// borrow the IR: take the next use before changing this one.
    #[doc(alias = "getNextOperandUsingThisValue")]
    #[inline]
    #[track_caller]
    pub fn next(self, ir: &Ir) -> Option<Self> {
        let slot = T::Kind::slot(&ir.tables, self.slot(ir));
        if slot.target == NONE {
            return None;
        }
        link(slot.next).map(|next| Self::at(ir, next))
    }

    #[inline]
    #[track_caller]
    pub(super) fn slot(self, ir: &Ir) -> u32 {
        nth_row(T::Kind::run(&ir.tables, self.owner.check(ir)), self.number, T::Kind::NOUN)
    }

    #[inline(always)]
    pub(super) fn at(ir: &Ir, slot: u32) -> Self {
        let (op, number) = T::Kind::place(&ir.tables, slot);
        Self::new(Op::at(&ir.tables, op), number as usize)
    }
}

/// The value or block that a slot refers to. Panics if the use was dropped.
#[inline(always)]
#[track_caller]
pub(super) fn target<T: Usable>(ir: &Ir, slot: &Slot) -> T {
    match T::linked(&ir.tables, slot.target) {
        Some(target) => target,
        None => dropped(T::Kind::NOUN),
    }
}

#[cold]
#[track_caller]
pub(super) fn dropped(noun: &str) -> ! {
    panic!("the {noun} was dropped")
}

macro_rules! use_list {
    ($name:ident, $kind:ident) => {
        impl Usable for $name {}

        impl Target for $name {
            type Kind = $kind;
        }

        /// The use-list. A new use goes to its front.
        impl $name {
            /// The uses.
            #[doc(alias = "getUses", alias = "use_begin", alias = "use_end", alias = "getUseList")]
            #[inline]
            #[track_caller]
            pub fn uses(self, ir: &Ir) -> impl Iterator<Item = Use<Self>> + Clone {
                self.slots(ir).map(|slot| Use::at(ir, slot))
            }

            /// The first use, from which [`Use::next`] leads to the others.
            #[doc(alias = "getFirstUse")]
            #[inline]
            #[track_caller]
            pub fn first_use(self, ir: &Ir) -> Option<Use<Self>> {
                self.uses(ir).next()
            }

            /// The owner of each use, so an op appears once for each use it makes.
            #[doc(alias = "getUsers", alias = "user_begin", alias = "user_end")]
            #[inline]
            #[track_caller]
            pub fn users(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
                self.slots(ir).map(|slot| Op::at(&ir.tables, $kind::owner(&ir.tables, slot)))
            }

            /// Each user once, in the order of their first uses. The iterator allocates a set of
            /// them.
            #[track_caller]
            pub fn distinct_users(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
                let mut seen = SparseSet::default();
                self.users(ir).filter(move |&user| seen.insert(user))
            }

            /// Whether there is no use.
            #[inline]
            #[track_caller]
            pub fn use_empty(self, ir: &Ir) -> bool {
                self.row(ir).first_use == NONE
            }

            /// Whether there is exactly one use.
            #[inline]
            #[track_caller]
            pub fn has_one_use(self, ir: &Ir) -> bool {
                self.has_n_uses(ir, 1)
            }

            /// Whether there are exactly `n` uses. Linear in `n` at most.
            #[inline]
            #[track_caller]
            pub fn has_n_uses(self, ir: &Ir, n: usize) -> bool {
                self.slots(ir).take(n.saturating_add(1)).count() == n
            }

            /// Whether there are at least `n` uses. Linear in `n` at most.
            #[inline]
            #[track_caller]
            pub fn has_n_uses_or_more(self, ir: &Ir, n: usize) -> bool {
                self.slots(ir).take(n).count() == n
            }

            /// The number of uses, in linear time.
            #[doc(alias = "getNumUses")]
            #[inline]
            #[track_caller]
            pub fn num_uses(self, ir: &Ir) -> usize {
                self.slots(ir).count()
            }

            #[inline]
            #[track_caller]
            fn slots(self, ir: &Ir) -> impl Iterator<Item = u32> + Clone {
                ir.tables.use_list::<$kind>(self.row(ir).first_use)
            }
        }
    };
}

use_list!(Value, Operands);
use_list!(Block, Successors);
