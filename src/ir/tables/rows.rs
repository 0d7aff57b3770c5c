//! The layout of each table's rows. Links are row indices, and [`NONE`] where absent.

use super::{INLINE_OPERANDS, MIDDLE, NONE, Row, Run};
use crate::context::limits::{MAX_OP_NAMES, MAX_ROWS};
use crate::context::{RawAttribute, RawLocation, RawOpName, RawType};
use crate::ir::stamp::Stamp;

const TAG: u32 = 1 << 31;

/// The offset from a row in the pool of values to that value's id. An id below it is the row of an
/// op whose only result is that value.
pub(in crate::ir) const POOLED: u32 = 1 << 30;

/// The first column of an op's row. If the op has exactly one result, this is that value's row too.
/// Rows in the pool of values have the same layout. An op's results and regions share its stamp.
#[derive(Clone, Copy)]
pub(in crate::ir) struct Head {
    pub(in crate::ir) stamp: Option<Stamp>,
    pub(in crate::ir) first_use: u32,
    /// `None` unless the row is a value.
    pub(in crate::ir) ty: Option<RawType>,
    /// An op's [`Shape`], or a pooled value's [`Definition`].
    role: u32,
}

/// An op's name, and the flags that say where its parts are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ir) struct Shape(u32);

/// An op's position in its block. The link to the next op has a column of its own.
#[derive(Clone, Copy)]
pub(in crate::ir) struct Place {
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

/// An [`OpData`] as it is stored.
#[derive(Clone, Copy)]
pub(in crate::ir) struct DataRow {
    pub(in crate::ir) location: RawLocation,
    pub(in crate::ir) properties: Option<RawAttribute>,
    /// The row of the op's [`Extra`] if it has one, and otherwise the bits of its attributes.
    pub(in crate::ir) extra_or_attributes: u32,
}

/// The parts that few ops have: regions, successors, or several results.
#[derive(Clone, Copy)]
pub(in crate::ir) struct Extra {
    pub(in crate::ir) regions: Run,
    pub(in crate::ir) successors: Run,
    /// The ids of the results, if there are several.
    pub(in crate::ir) results: Run,
    pub(in crate::ir) attributes: RawAttribute,
}

/// An entry of a block's argument list. The value has a separate row, so that its handle stays
/// valid when the entries shift.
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
}

/// The op that a slot in the pool of operands or of successors belongs to.
#[derive(Clone, Copy)]
pub(in crate::ir) struct Owner {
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
    assert!(size_of::<Head>() == 16 && size_of::<Place>() == 12 && size_of::<DataRow>() == 16);
    assert!(size_of::<Slot>() == 12 && size_of::<Extra>() == 28 && size_of::<ArgumentRow>() == 16);
    assert!(MAX_ROWS as u32 <= POOLED && MIDDLE + MAX_ROWS as u32 * INLINE_OPERANDS <= TAG);
    assert!(MAX_OP_NAMES <= 1 << (u32::BITS - Shape::FLAG_BITS));
    assert!(size_of::<BlockRow>() == 36 && size_of::<RegionRow>() == 16);
};

/// The first and last of a range of siblings, inclusive. Both are `NONE` if the range is empty.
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

    /// Removes the first sibling from the range and returns it. `next` maps a sibling to the
    /// following one.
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

/// Converts a link to an `Option`, in which `NONE` is `None`.
#[inline]
pub(in crate::ir) fn link(index: u32) -> Option<u32> {
    (index != NONE).then_some(index)
}

impl Head {
    #[inline]
    pub(in crate::ir) fn of_op(stamp: Stamp, shape: Shape, ty: Option<RawType>) -> Self {
        Self { stamp: Some(stamp), first_use: NONE, ty, role: shape.0 }
    }

    #[inline]
    pub(in crate::ir) fn of_value(stamp: Stamp, definition: Definition, ty: RawType) -> Self {
        Self { stamp: Some(stamp), first_use: NONE, ty: Some(ty), role: definition.pack().0 }
    }

    /// Valid only if the row is an op.
    #[inline]
    pub(in crate::ir) fn shape(&self) -> Shape {
        Shape(self.role)
    }

    #[inline]
    pub(in crate::ir) fn set_shape(&mut self, shape: Shape) {
        self.role = shape.0;
    }

    /// Valid only if the row is in the pool of values.
    #[inline]
    pub(in crate::ir) fn definition(&self) -> Definition {
        Tagged::<Definition>(self.role, std::marker::PhantomData).get()
    }

    #[inline]
    pub(in crate::ir) fn set_definition(&mut self, definition: Definition) {
        self.role = definition.pack().0;
    }

    /// Panics unless the row is a value.
    #[inline]
    pub(in crate::ir) fn value_type(&self) -> RawType {
        self.ty.expect("the row is a value")
    }
}

impl Shape {
    /// The bits that hold the number of operands. The count saturates at all ones.
    const OPERANDS: u32 = 0b1111;
    const REGIONS: u32 = 1 << 4;
    const SEVERAL_RESULTS: u32 = 1 << 5;
    const EXTRA: u32 = 1 << 6;
    const FLAG_BITS: u32 = 7;

    /// The shape of an op without an [`Extra`].
    #[inline]
    pub(in crate::ir) fn new(name: RawOpName, operands: u32) -> Self {
        Self((name.index() as u32) << Self::FLAG_BITS).with_operands(operands)
    }

    #[inline]
    pub(in crate::ir) fn with_operands(self, count: u32) -> Self {
        Self(self.0 & !Self::OPERANDS | count.min(Self::OPERANDS))
    }

    pub(in crate::ir) fn with_name(self, name: RawOpName) -> Self {
        let flags = self.0 & ((1 << Self::FLAG_BITS) - 1);
        Self(Self::new(name, 0).0 | flags)
    }

    pub(in crate::ir) fn with_extra(self, extra: &Extra) -> Self {
        let flag = |run: Run, flag: u32| if run.len == 0 { 0 } else { flag };
        let others = self.0 & !(Self::REGIONS | Self::SEVERAL_RESULTS) | Self::EXTRA;
        Self(
            others
                | flag(extra.regions, Self::REGIONS)
                | flag(extra.results, Self::SEVERAL_RESULTS),
        )
    }

    #[inline]
    pub(in crate::ir) fn name(self) -> RawOpName {
        RawOpName::at(self.0 >> Self::FLAG_BITS)
    }

    /// The number of operands, unless they are pooled.
    #[inline]
    pub(in crate::ir) fn inline_operands(self) -> Option<u32> {
        let count = self.0 & Self::OPERANDS;
        (count <= INLINE_OPERANDS).then_some(count)
    }

    /// The number of operands, unless there are too many to be counted here.
    #[inline]
    pub(in crate::ir) fn num_operands(self) -> Option<u32> {
        let count = self.0 & Self::OPERANDS;
        (count != Self::OPERANDS).then_some(count)
    }

    #[inline]
    pub(in crate::ir) fn has_regions(self) -> bool {
        self.0 & Self::REGIONS != 0
    }

    #[inline]
    pub(in crate::ir) fn has_several_results(self) -> bool {
        self.0 & Self::SEVERAL_RESULTS != 0
    }

    #[inline]
    pub(in crate::ir) fn has_extra(self) -> bool {
        self.0 & Self::EXTRA != 0
    }

    /// Whether the op has nothing in the pools: no [`Extra`], and only inline operands.
    #[inline]
    pub(in crate::ir) fn is_plain(self) -> bool {
        self.0 & (Self::EXTRA | Self::OPERANDS) <= INLINE_OPERANDS
    }
}

impl Place {
    pub(in crate::ir) const DETACHED: Self = Self { list: NONE, prev: NONE, order: 0 };
}

impl Extra {
    pub(in crate::ir) const EMPTY: Self = Self {
        regions: Run::EMPTY,
        successors: Run::EMPTY,
        results: Run::EMPTY,
        attributes: RawAttribute::EMPTY_DICTIONARY,
    };
}

impl Slot {
    /// A use of nothing, in no list.
    pub(in crate::ir) const DROPPED: Self =
        Self { target: NONE, next: NONE, back: Tagged(0, std::marker::PhantomData) };
}

/// An enum of two kinds of index, packed into 32 bits with the top bit as the tag.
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
    /// What follows an op. The last op links to its block, so a walk needs no other load to leave
    /// it.
    Next {
        /// This op.
        Op,
        /// The end of this block. [`Next::DETACHED`] uses this variant too.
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

/// Implements [`Row`] from the field that links the free list and an expression for a vacant row.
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
    Head links first_use, |first_use| Self { stamp: None, first_use, ty: None, role: 0 };
    Extra links regions.start, |start| Self { regions: Run { start, len: 0 }, ..Self::EMPTY };
    ArgumentRow links value, |value| Self { value, block: NONE, location: RawLocation::default() };
    Owner links op, |op| Self { op };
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
