//! The sizes of dimensions, as Python writes them and as the library does.

use ixir::context::Dim;

/// The number that stands for `?` in a shape, or as a stride or offset.
pub(crate) const DYNAMIC: i64 = i64::MIN;

/// The dimensions that Python's sizes stand for, or why they are invalid.
pub(crate) fn dims(sizes: &[i64]) -> Result<Box<[Dim]>, &'static str> {
    let dim = |&size: &i64| match size {
        DYNAMIC => Ok(Dim::Dynamic),
        0.. => Ok(Dim::Fixed(size.cast_unsigned())),
        _ => Err("a size must not be negative: `?` is ShapedType.get_dynamic_size()"),
    };
    sizes.iter().map(dim).collect()
}

/// Python's size for a dimension.
pub(crate) fn size(dim: Dim) -> i64 {
    dim.size().map_or(DYNAMIC, u64::cast_signed)
}
