//! Numbers that an op has either in a property or as operands, and how it stores a list of them.

use smallvec::SmallVec;

use super::I64Array;
use crate::context::Context;
use crate::ir::Value;

/// A number that an op has either in a property or as an operand.
///
/// An op stores a list of them as an `array<i64>` and a group of operands. Each
/// [`DYNAMIC`](Self::DYNAMIC) in the array stands for the next of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// A number other than `i64::MIN`.
    Static(i64),
    /// An operand.
    Dynamic(Value),
}

impl Bound {
    /// What the array holds in place of an operand.
    #[doc(alias = "kDynamic")]
    pub const DYNAMIC: i64 = i64::MIN;

    /// The number, if it is static.
    #[inline]
    pub fn as_static(self) -> Option<i64> {
        match self {
            Self::Static(number) => Some(number),
            Self::Dynamic(_) => None,
        }
    }

    /// The array and the operands that store a list. Linear.
    ///
    /// # Panics
    /// If a static number is `i64::MIN`.
    #[doc(alias = "dispatchIndexOpFoldResults")]
    #[track_caller]
    pub fn split(ctx: &Context, list: &[Self]) -> (I64Array, SmallVec<[Value; 4]>) {
        assert!(!list.contains(&Self::Static(Self::DYNAMIC)), "a static bound cannot be i64::MIN");
        let mut operands = SmallVec::new();
        let number = |&bound| match bound {
            Self::Static(number) => number,
            Self::Dynamic(value) => {
                operands.push(value);
                Self::DYNAMIC
            }
        };
        let numbers: SmallVec<[i64; 8]> = list.iter().map(number).collect();
        (I64Array::new(ctx, &numbers), operands)
    }

    /// The list that an array and operands store. The iterator panics if an operand is missing.
    #[doc(alias = "getMixedValues")]
    #[track_caller]
    pub fn join(
        ctx: &Context,
        numbers: I64Array,
        mut operands: impl Iterator<Item = Value> + Clone,
    ) -> impl ExactSizeIterator<Item = Self> + Clone {
        numbers.values(ctx).map(move |number| match number {
            Self::DYNAMIC => {
                Self::Dynamic(operands.next().expect("a dynamic bound has no operand"))
            }
            _ => Self::Static(number),
        })
    }

    /// How many operands an array needs. Linear.
    #[track_caller]
    pub fn count_dynamic(ctx: &Context, numbers: I64Array) -> usize {
        numbers.values(ctx).filter(|&number| number == Self::DYNAMIC).count()
    }
}

impl From<i64> for Bound {
    fn from(number: i64) -> Self {
        Self::Static(number)
    }
}

impl From<Value> for Bound {
    fn from(value: Value) -> Self {
        Self::Dynamic(value)
    }
}
