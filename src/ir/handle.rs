//! Handles: a row index and the stamp that the row had when the handle was made.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;

use super::Ir;
use super::stamp::Stamp;
use super::tables::{BlockRow, Head, POOLED, RegionRow, Tables};

/// An [`Op`], [`Value`], [`Block`] or [`Region`]: what side tables are keyed by.
#[expect(private_bounds, reason = "the trait is sealed")]
pub trait Handle: Stamped + Copy + Eq + Hash + fmt::Debug + nohash_hasher::IsEnabled {}

/// What side tables need from a handle.
pub(crate) trait Stamped: Sized {
    /// The handle's index in a side table. The indices of the live handles of one kind are dense.
    fn index(self) -> u32;
    fn stamp(self) -> Stamp;
    /// The handle that has this [`index`](Self::index) and [`stamp`](Self::stamp).
    fn from_parts(index: u32, stamp: Stamp) -> Self;
    /// One more than the largest index.
    fn rows(ir: &Ir) -> u32;
}

/// Conversion between handles and the row indices that the tables work on.
pub(super) trait Checked: Handle {
    /// The handle of a live row.
    fn at(tables: &Tables, row: u32) -> Self;

    /// The handle's row, unchecked.
    fn id(self) -> u32;

    /// As `is_live`, for generic code.
    fn exists(self, ir: &Ir) -> bool;

    /// The handle's row, or a panic if it is stale.
    #[track_caller]
    fn check(self, ir: &Ir) -> u32;

    /// The handle of the row that a link points to, or `None` if the link is `NONE`.
    fn linked(tables: &Tables, row: u32) -> Option<Self>;
}

macro_rules! handle {
    ($(#[$attribute:meta])* $name:ident: $row:ty) => {
        $(#[$attribute])*
        ///
        /// # Panics
        /// Every method that takes the handle and an [`Ir`] panics if what it names has been
        /// erased or belongs to another `Ir`, except for [`is_live`](Self::is_live).
        ///
        /// # Order
        /// `Ord` gives the same order in every run, but not the order in the program.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name {
            pub(super) index: u32,
            pub(super) stamp: Stamp,
        }

        impl $name {
            /// Whether the handle names something in `ir` that has not been erased.
            #[inline]
            pub fn is_live(self, ir: &Ir) -> bool {
                Self::find(&ir.tables, self.index).is_some_and(|row| row.stamp == Some(self.stamp))
            }

            /// The handle as an integer, which is never 0. It may differ from run to run.
            #[doc(alias = "getAsOpaquePointer")]
            #[inline]
            pub fn to_bits(self) -> u64 {
                u64::from(self.stamp.0.get()) << 32 | u64::from(self.index)
            }

            /// The inverse of [`to_bits`](Self::to_bits). Any other integer gives `None` or a
            /// handle that is checked like every other.
            #[doc(alias = "getFromOpaquePointer")]
            #[inline]
            pub fn from_bits(bits: u64) -> Option<Self> {
                let stamp = Stamp(NonZeroU32::new((bits >> 32) as u32)?);
                Some(Self { index: bits as u32, stamp })
            }

            #[inline(always)]
            #[track_caller]
            pub(super) fn row(self, ir: &Ir) -> &$row {
                match Self::find(&ir.tables, self.index) {
                    Some(row) if row.stamp == Some(self.stamp) => row,
                    _ => stale(stringify!($name), self.index, self.stamp),
                }
            }
        }

        impl Handle for $name {}

        impl Stamped for $name {
            #[inline]
            fn index(self) -> u32 {
                Self::side_table_index(self.index)
            }

            #[inline]
            fn stamp(self) -> Stamp {
                self.stamp
            }

            #[inline]
            fn from_parts(index: u32, stamp: Stamp) -> Self {
                Self { index: Self::from_side_table_index(index), stamp }
            }

            #[inline]
            fn rows(ir: &Ir) -> u32 {
                Self::side_table_len(&ir.tables)
            }
        }

        impl Checked for $name {
            #[inline(always)]
            fn at(tables: &Tables, index: u32) -> Self {
                Self::linked(tables, index).expect("links lead to live rows")
            }

            #[inline(always)]
            fn linked(tables: &Tables, index: u32) -> Option<Self> {
                Some(Self { index, stamp: Self::stamp_at(tables, index)? })
            }

            #[inline]
            fn id(self) -> u32 {
                self.index
            }

            #[inline]
            fn exists(self, ir: &Ir) -> bool {
                self.is_live(ir)
            }

            #[inline(always)]
            fn check(self, ir: &Ir) -> u32 {
                self.row(ir);
                self.index
            }
        }

        impl Hash for $name {
            #[inline]
            fn hash<H: Hasher>(&self, hasher: &mut H) {
                hasher.write_u64(spread(self.to_bits()));
            }
        }

        impl nohash_hasher::IsEnabled for $name {}

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({}@{})", stringify!($name), self.index, self.stamp.0)
            }
        }

        const _: () = assert!(size_of::<Option<$name>>() == 8);
    };
}

handle! {
    /// An operation: a name with operands, results, properties, attributes, successors, regions
    /// and a location.
    ///
    /// ```
    /// use ixir::{context::Context, dialects::arith::AddI, ir::Ir};
    ///
    /// let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
    /// let module = ir.parse("%c = arith.constant 1 : i8  %s = arith.addi %c, %c : i8").unwrap();
    /// let add = module.walk(&ir).find(|op| op.is::<AddI>(&ir)).unwrap();
    /// assert_eq!(add.name(&ir).as_str(&ir), "arith.addi");
    /// assert_eq!(add.operand(&ir, 0).defining_op(&ir), add.prev(&ir));
    /// assert_eq!(add.parent_op(&ir), Some(module));
    /// ```
    #[doc(alias = "Operation")]
    Op: Head
}

handle! {
    /// An SSA value: the result of an op or the argument of a block.
    ///
    /// ```
    /// use ixir::{context::Context, ir::Ir};
    ///
    /// let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
    /// let module = ir.parse("%c = arith.constant 1 : i8  %s = arith.addi %c, %c : i8").unwrap();
    /// let one = module.walk(&ir).next().unwrap().result(&ir, 0);
    /// assert_eq!(one.ty(&ir).display(&ir).to_string(), "i8");
    /// assert_eq!((one.num_uses(&ir), one.distinct_users(&ir).count()), (2, 1));
    /// assert!(one.uses(&ir).map(|at| at.number()).eq([1, 0]));
    /// ```
    #[doc(alias = "OpResult", alias = "BlockArgument", alias = "TypedValue")]
    Value: Head
}

handle! {
    /// A list of ops, with arguments. Its uses are the successors that name it.
    ///
    /// ```
    /// use ixir::context::{Context, OpName};
    /// use ixir::ir::{InsertPoint, Ir, NewOp};
    ///
    /// let mut ir = Ir::new(&Context::default());
    /// let (from, to) = (ir.create_block(), ir.create_block());
    /// let jump = NewOp::new(OpName::new(&ir, "demo.jump"));
    /// let jump = ir.create_op_at(InsertPoint::End(from), jump.successors(&[to]));
    /// assert_eq!(from.last_op(&ir), Some(jump));
    /// assert!(to.predecessors(&ir).eq([from]));
    /// ```
    Block: BlockRow
}

handle! {
    /// A list of blocks. It belongs to one op for as long as that op lives.
    Region: RegionRow
}

/// Implements row lookup for the kinds of handle whose rows are all in one table.
macro_rules! in_table {
    ($($name:ident in $table:ident: $row:ty),*) => {$(
        impl $name {
            #[inline(always)]
            fn find(tables: &Tables, row: u32) -> Option<&$row> {
                tables.$table.get(row)
            }

            #[inline(always)]
            fn stamp_at(tables: &Tables, row: u32) -> Option<Stamp> {
                tables.$table.get(row)?.stamp
            }

            #[inline]
            fn side_table_index(row: u32) -> u32 {
                row
            }

            #[inline]
            fn from_side_table_index(index: u32) -> u32 {
                index
            }

            #[inline]
            fn side_table_len(tables: &Tables) -> u32 {
                tables.$table.len()
            }
        }
    )*};
}

in_table!(Op in ops: Head, Block in blocks: BlockRow, Region in regions: RegionRow);

/// A value is stored either in the row of its op or in the pool of values. Its side-table index is
/// even in the first case and odd in the second.
impl Value {
    #[inline(always)]
    fn find(tables: &Tables, id: u32) -> Option<&Head> {
        tables.try_value(id).filter(|row| row.ty.is_some())
    }

    #[inline(always)]
    fn stamp_at(tables: &Tables, id: u32) -> Option<Stamp> {
        tables.try_value(id)?.stamp
    }

    #[inline]
    fn side_table_index(id: u32) -> u32 {
        id % POOLED * 2 + id / POOLED
    }

    #[inline]
    fn from_side_table_index(index: u32) -> u32 {
        index / 2 + index % 2 * POOLED
    }

    #[inline]
    fn side_table_len(tables: &Tables) -> u32 {
        2 * tables.ops.len().max(tables.values.len())
    }
}

/// Makes every bit of a hash depend on both halves of a handle.
#[inline]
fn spread(bits: u64) -> u64 {
    let product = u128::from(bits) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

#[cold]
#[track_caller]
fn stale(kind: &str, index: u32, stamp: Stamp) -> ! {
    panic!(
        "stale handle: {kind}({index}@{}) was erased or rolled back, or belongs to another Ir",
        stamp.0
    )
}

/// The row of entry `number` in a run. If that is out of range, it panics with a message in which
/// `noun` names the kind of entry.
#[inline]
#[track_caller]
pub(super) fn nth_row(run: super::tables::Run, number: usize, noun: &str) -> u32 {
    if number >= run.len as usize {
        out_of_range(noun, number, run.len);
    }
    run.start + number as u32
}

#[cold]
#[track_caller]
fn out_of_range(noun: &str, number: usize, len: u32) -> ! {
    panic!("{noun} {number} is out of range: there are {len}")
}
