//! The converted operands that a pattern gets.

use std::ops::Range;

use crate::ir::Value;

/// For each operand of an op, the values that stand for it once its type is converted.
///
/// What a branch passes to a successor already suits that block's arguments, and is given as it is.
#[doc(alias = "OpAdaptor", alias = "OneToNOpAdaptor")]
#[derive(Debug, Default)]
pub struct Operands {
    pub(super) values: Vec<Value>,
    /// Where the values of each operand end.
    pub(super) ends: Vec<usize>,
}

impl Operands {
    /// The values of all operands, one after the other.
    #[inline]
    pub fn all(&self) -> &[Value] {
        &self.values
    }

    /// The values of one operand.
    ///
    /// # Panics
    /// If the op has no such operand.
    #[inline]
    #[track_caller]
    pub fn get(&self, number: usize) -> &[Value] {
        self.range(number..number + 1)
    }

    /// The one value of an operand.
    ///
    /// # Panics
    /// If the op has no such operand, or its type became none or several.
    #[inline]
    #[track_caller]
    pub fn single(&self, number: usize) -> Value {
        match *self.get(number) {
            [only] => only,
            ref values => panic!("operand {number} has become {} values", values.len()),
        }
    }

    /// The values of consecutive operands, such as those of a variadic group.
    ///
    /// # Panics
    /// If the op lacks one of them.
    #[inline]
    #[track_caller]
    pub fn range(&self, numbers: Range<usize>) -> &[Value] {
        &self.values[span(&self.ends, numbers)]
    }
}

/// Where some consecutive lists lie among all, given where each ends.
#[inline]
#[track_caller]
pub(super) fn span(ends: &[usize], lists: Range<usize>) -> Range<usize> {
    let start_of = |list: usize| list.checked_sub(1).map_or(0, |before| ends[before]);
    start_of(lists.start)..start_of(lists.end)
}
