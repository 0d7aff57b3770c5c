//! Segment sizes: an `array<i32: ...>` that divides a list of operands or results into groups.

use std::ops::Range;

use super::{Attribute, Context, Type};

impl Attribute {
    /// The values of an `array<i32: ...>`.
    #[inline]
    pub(crate) fn as_i32_array(
        self,
        ctx: &Context,
    ) -> Option<impl ExactSizeIterator<Item = i32> + Clone> {
        let array = self.as_dense_array(ctx)?;
        let values = array.values().as_bytes().as_chunks().0.iter();
        let is_i32 = array.element_type() == Type::integer(ctx, 32);
        is_i32.then(|| values.map(|&bytes| i32::from_le_bytes(bytes)))
    }

    /// The range of operands or results in the segment at `index`, if this is an array of sizes
    /// that has one.
    #[inline]
    pub(crate) fn segment(self, ctx: &Context, index: usize) -> Option<Range<usize>> {
        let mut sizes = self.as_i32_array(ctx)?.map(|size| usize::try_from(size).ok());
        let start = sizes.by_ref().take(index).sum::<Option<usize>>()?;
        Some(start..start + sizes.next()??)
    }
}

/// An op's `properties` with one of the segment sizes under `key` raised by `added`. Linear.
///
/// # Panics
/// If there is no such segment.
#[track_caller]
pub fn grow_segment(
    ctx: &Context,
    properties: Attribute,
    key: &str,
    segment: usize,
    added: usize,
) -> Attribute {
    let sizes = properties.get(ctx, key).and_then(|sizes| sizes.as_i32_array(ctx));
    let mut sizes = Vec::from_iter(sizes.into_iter().flatten());
    *sizes.get_mut(segment).expect("there is no such segment") += added as i32;
    properties.with(ctx, key, Attribute::i32_array(ctx, &sizes))
}
