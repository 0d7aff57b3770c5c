//! The layout of each table's rows. Links are row indices, and [`NONE`] where absent.

use super::{NONE, Row, Run};
use crate::context::{RawAttribute, RawLocation, RawOpName, RawType};
use crate::ir::stamp::Stamp;

const TAG: u32 = 1 << 31;

/// What walks and use-lists need of an op. Its results and regions share its stamp.
#[derive(Clone, Copy)]
pub(in crate::ir) struct OpRow {
    pub(in crate::ir) stamp: Option<Stamp>,
    pub(in crate::ir) operands: Run,
    pub(in crate::ir) control: Control,
}

/// What an op is and where it stands. The link to the next op has a column of its own.
#[derive(Clone, Copy)]
pub(in crate::ir) struct OpDetail {
    pub(in crate::ir) name: RawOpName,
    pub(in crate::ir) results: Run,
    /// The op list of the block that holds the op. Two ops are siblings if theirs are equal.
    pub(in crate::ir) list: u32,
    pub(in crate::ir) prev: u32,
    /// Strictly increasing along the block.
    pub(in crate::ir) order: u32,
}

/// The interned data of an op.
#[derive(Clone, Copy, Default)]
pub(in crate::ir) struct OpData {
    pub(in crate::ir) location: RawLocation,
    pub(in crate::ir) properties: Option<RawAttribute>,
    pub(in crate::ir) attributes: RawAttribute,
}

/// Regions and successors, which few ops have. All others share row 0, which stays empty.
#[derive(Clone, Copy, Default)]
pub(in crate::ir) struct ControlRow {
    pub(in crate::ir) regions: Run,
    pub(in crate::ir) successors: Run,
}

/// The index of a [`ControlRow`], tagged if it has regions so that walks need not load it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::ir) struct Control(u32);

#[derive(Clone, Copy)]
pub(in crate::ir) struct ValueRow {
    pub(in crate::ir) stamp: Option<Stamp>,
    pub(in crate::ir) first_use: u32,
    pub(in crate::ir) ty: RawType,
    pub(in crate::ir) definition: Tagged<Definition>,
}

/// A place in a block's argument list. The value keeps its own row when the list shifts.
#[derive(Clone, Copy)]
pub(in crate::ir) struct ArgumentRow {
    pub(in crate::ir) value: u32,
    pub(in crate::ir) block: u32,
    pub(in crate::ir) location: RawLocation,
}

/// An operand or a successor: one link in its target's use-list.
#[derive(Clone, Copy)]
pub(in crate::ir) struct Slot {
    /// The value or block in use, or `NONE` if the use was dropped.
    pub(in crate::ir) target: u32,
    pub(in crate::ir) next: u32,
    pub(in crate::ir) back: Tagged<Back>,
    pub(in crate::ir) op: u32,
}

#[derive(Clone, Copy)]
pub(in crate::ir) struct BlockRow {
    pub(in crate::ir) stamp: Option<Stamp>,
    pub(in crate::ir) first_use: u32,
    pub(in crate::ir) ops: Ends,
    pub(in crate::ir) arguments: Run,
    pub(in crate::ir) region: u32,
    pub(in crate::ir) next: u32,
    pub(in crate::ir) prev: u32,
}

#[derive(Clone, Copy)]
pub(in crate::ir) struct RegionRow {
    pub(in crate::ir) stamp: Option<Stamp>,
    pub(in crate::ir) op: u32,
    pub(in crate::ir) blocks: Ends,
}

const _: () = {
    assert!(size_of::<OpRow>() == 16 && size_of::<OpDetail>() == 24 && size_of::<OpData>() == 16);
    assert!(size_of::<ValueRow>() == 16 && size_of::<Slot>() == 16);
    assert!(size_of::<ControlRow>() == 16 && size_of::<ArgumentRow>() == 16);
    assert!(size_of::<BlockRow>() == 36 && size_of::<RegionRow>() == 16);
};

/// The first and last of some siblings, both included. Both are `NONE` if there are none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ir) struct Ends {
    pub(in crate::ir) first: u32,
    pub(in crate::ir) last: u32,
}

impl Ends {
    pub(in crate::ir) const EMPTY: Self = Self { first: NONE, last: NONE };

    #[inline]
    pub(in crate::ir) fn is_empty(self) -> bool {
        self.first == NONE
    }

    /// Takes the first sibling off; `next` gives a sibling's successor.
    #[inline]
    pub(in crate::ir) fn pop_first(&mut self, next: impl FnOnce(u32) -> u32) -> Option<u32> {
        let first = link(self.first)?;
        *self = if first == self.last { Self::EMPTY } else { Self { first: next(first), ..*self } };
        Some(first)
    }

    #[inline]
    pub(in crate::ir) fn pop_last(&mut self, prev: impl FnOnce(u32) -> u32) -> Option<u32> {
        let last = link(self.last)?;
        *self = if last == self.first { Self::EMPTY } else { Self { last: prev(last), ..*self } };
        Some(last)
    }
}

/// A link that may be absent.
#[inline]
pub(in crate::ir) fn link(index: u32) -> Option<u32> {
    (index != NONE).then_some(index)
}

impl Control {
    #[inline]
    pub(in crate::ir) fn new(row: u32, regions: Run) -> Self {
        Self(if regions.len == 0 { row } else { row | TAG })
    }

    #[inline]
    pub(in crate::ir) fn row(self) -> u32 {
        self.0 & !TAG
    }

    #[inline]
    pub(in crate::ir) fn has_regions(self) -> bool {
        self.0 & TAG != 0
    }
}

/// A choice between two kinds of index, in 32 bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ir) struct Tagged<T>(u32, std::marker::PhantomData<T>);

macro_rules! tagged {
    ($(#[$doc:meta])* $name:ident { $(#[$a:meta])* $plain:ident, $(#[$b:meta])* $tagged:ident }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(in crate::ir) enum $name {
            $(#[$a])* $plain(u32),
            $(#[$b])* $tagged(u32),
        }

        impl $name {
            #[inline]
            pub(in crate::ir) fn pack(self) -> Tagged<Self> {
                let bits = match self {
                    Self::$plain(index) => index,
                    Self::$tagged(index) => index | TAG,
                };
                Tagged(bits, std::marker::PhantomData)
            }
        }

        impl Tagged<$name> {
            #[inline]
            pub(in crate::ir) fn get(self) -> $name {
                if self.0 & TAG == 0 { $name::$plain(self.0) } else { $name::$tagged(self.0 & !TAG) }
            }
        }
    };
}

tagged! {
    /// Where the link to a slot is stored.
    Back {
        /// In the `next` of this slot.
        Slot,
        /// In the `first_use` of this value or block.
        Head
    }
}

tagged! {
    /// What follows an op. A walk thus finds its way out of a block without another row.
    Next {
        /// This op.
        Op,
        /// The end of this block, or of [`Next::DETACHED`].
        End
    }
}

impl Next {
    /// For an op that is in no block.
    pub(in crate::ir) const DETACHED: Self = Self::End(NONE & !TAG);
}

tagged! {
    /// What defines a value.
    Definition {
        /// The op with this index.
        Result,
        /// The [`ArgumentRow`] with this index.
        Argument
    }
}

macro_rules! pooled {
    ($($row:ident links $link:ident $(.$inner:ident)?, |$next:ident| $vacant:expr;)*) => {$(
        impl Row for $row {
            #[inline]
            fn vacant($next: u32) -> Self {
                $vacant
            }

            #[inline]
            fn next_free(&self) -> u32 {
                self.$link $(.$inner)?
            }
        }
    )*};
}

pooled! {
    OpRow links operands.start, |start| Self {
        stamp: None,
        operands: Run { start, len: 0 },
        control: Control::default(),
    };
    ControlRow links regions.start, |start| Self {
        regions: Run { start, len: 0 },
        successors: Run::default(),
    };
    ValueRow links first_use, |first_use| Self {
        stamp: None,
        first_use,
        ty: RawType::default(),
        definition: Definition::Result(0).pack(),
    };
    ArgumentRow links value, |value| Self { value, block: NONE, location: RawLocation::default() };
    Slot links next, |next| Self { target: NONE, next, back: Back::Slot(0).pack(), op: NONE };
    BlockRow links next, |next| Self {
        stamp: None,
        first_use: NONE,
        ops: Ends::EMPTY,
        arguments: Run::default(),
        region: NONE,
        next,
        prev: NONE,
    };
    RegionRow links op, |op| Self { stamp: None, op, blocks: Ends::EMPTY };
}
