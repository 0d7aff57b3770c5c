//! The layouts of builtin types, by MLIR's rules.

use super::{DataLayout, TypeLayout};
use crate::context::{Attribute, Context, Dim, InvalidValue, Type, TypeKind};

const DEFAULT_INDEX_WIDTH: u32 = 64;

pub(super) fn type_layout(ctx: &Context, ty: Type, layout: &DataLayout) -> Option<TypeLayout> {
    match *ty.kind(ctx) {
        TypeKind::Integer { width, .. } => integer(ctx, width, layout),
        TypeKind::Index => integer(ctx, index_width(ctx, layout)?, layout),
        TypeKind::Float(format) => match entry(ty, layout) {
            Some(alignments) => with_alignments(ctx, format.width().into(), alignments),
            None => naturally_aligned(format.width().into()),
        },
        TypeKind::Complex(part) => {
            let part = layout.of(ctx, part)?;
            let padded =
                part.bits.checked_next_multiple_of(part.preferred_alignment.checked_mul(8)?)?;
            Some(TypeLayout { bits: padded.checked_add(part.bits)?, ..part })
        }
        TypeKind::Vector { ref shape, element } => {
            let natural = vector(shape, layout.of(ctx, element)?)?;
            match vector_entry(ctx, natural.size(), layout).filter(|_| !natural.is_scalable) {
                Some(alignments) => with_alignments(ctx, natural.bits, alignments),
                None => Some(natural),
            }
        }
        _ => None,
    }
}

pub(super) fn index_width(ctx: &Context, layout: &DataLayout) -> Option<u32> {
    match entry(Type::index(ctx), layout) {
        Some(width) => width.as_i64(ctx)?.try_into().ok(),
        None => Some(DEFAULT_INDEX_WIDTH),
    }
}

pub(super) fn check_entry(ctx: &Context, ty: Type, value: Attribute) -> Result<(), InvalidValue> {
    let problem = match ty.kind(ctx) {
        TypeKind::Index if value.as_int(ctx).is_some() => return Ok(()),
        TypeKind::Index => "needs to be an integer",
        TypeKind::Integer { .. } | TypeKind::Float(_) => {
            return DataLayout::check_alignments(ctx, value, 0, 1..=2);
        }
        _ => "is not allowed: the layout of this type cannot be set",
    };
    Err(InvalidValue::new(problem))
}

fn entry(ty: Type, layout: &DataLayout) -> Option<Attribute> {
    layout.type_entries().find(|&(key, _)| key == ty).map(|(_, value)| value)
}

/// An entry for a vector of bytes holds for all vectors of its size.
fn vector_entry(ctx: &Context, size: u64, layout: &DataLayout) -> Option<Attribute> {
    let has_size = |key: Type| key.shape(ctx) == Some(&[Dim::Fixed(size)]);
    layout.type_entries().find(|&(key, _)| has_size(key)).map(|(_, value)| value)
}

/// An integer is aligned as the narrowest entry that is wide enough says, or else the widest.
fn integer(ctx: &Context, width: u32, layout: &DataLayout) -> Option<TypeLayout> {
    let entries = layout.type_entries().filter_map(|(ty, value)| match *ty.kind(ctx) {
        TypeKind::Integer { width, .. } => Some((width, value)),
        _ => None,
    });
    match entries.min_by_key(|&(other, _)| (other < width, other.abs_diff(width))) {
        Some((_, alignments)) => with_alignments(ctx, width.into(), alignments),
        None if width < 64 => naturally_aligned(width.into()),
        None => Some(TypeLayout { abi_alignment: 4, ..naturally_aligned(width.into())? }),
    }
}

/// Each element takes whole bytes, and the last dimension is padded to a power of two.
fn vector(shape: &[Dim], element: TypeLayout) -> Option<TypeLayout> {
    let mut bits = element.size().checked_mul(8)?;
    if let Some((last, outer)) = shape.split_last() {
        bits = bits.checked_mul(last.size()?.checked_next_power_of_two()?)?;
        bits = outer.iter().try_fold(bits, |bits, dim| bits.checked_mul(dim.size()?))?;
    }
    let is_scalable = shape.iter().any(|dim| matches!(dim, Dim::Scalable(_)));
    Some(TypeLayout { is_scalable, ..naturally_aligned(bits)? })
}

fn naturally_aligned(bits: u64) -> Option<TypeLayout> {
    Some(TypeLayout::new(bits, bits.div_ceil(8).checked_next_power_of_two()?))
}

/// Reads an entry such as `dense<[32, 64]> : vector<2xi64>`. `None` if it is malformed.
fn with_alignments(ctx: &Context, bits: u64, alignments: Attribute) -> Option<TypeLayout> {
    let alignments = alignments.as_dense_elements(ctx)?;
    let last = alignments.len().checked_sub(1)?;
    let in_bytes = |number| {
        let bits = alignments.int(number)?.to_u64()?;
        (bits >= 8 && bits.is_power_of_two()).then_some(bits / 8)
    };
    Some(TypeLayout { preferred_alignment: in_bytes(last)?, ..TypeLayout::new(bits, in_bytes(0)?) })
}
