//! The sizes and alignments of the dialect's types, as LLVM computes them.

use std::sync::Arc;

use super::{ArrayType, PointerType, PpcFp128Type, StructKind, StructType, primitive_bits};
use crate::analysis::{DataLayout, SizedType, TypeLayout};
use crate::context::{Attribute, Context, InvalidValue, Type};

/// The size and alignments that LLVM gives a type. They are those of [`DataLayout::of`], except:
///
/// - The lanes of a vector are packed and not padded: `vector<8xi1>` has one byte.
/// - If no layout [is stated](DataLayout::is_stated), an integer is aligned to its size, up to 16
///   bytes. Pointers then have 64 bits, and that is how targets with such pointers align integers.
#[track_caller]
pub fn layout_in_memory(ctx: &Context, layout: &DataLayout, ty: Type) -> Option<TypeLayout> {
    let padded = layout.of(ctx, ty)?;
    if padded.abi_alignment < padded.size() && ty.int_width(ctx).is_some() && !layout.is_stated(ctx)
    {
        return Some(TypeLayout::new(padded.bits, padded.size().next_power_of_two().min(16)));
    }
    let Some(bits) = ty.shape(ctx).and_then(|_| primitive_bits(ctx, ty)) else {
        return Some(padded);
    };
    let natural = bits.div_ceil(8).checked_next_power_of_two()?;
    let aligned = if natural == padded.size() { padded } else { TypeLayout::new(bits, natural) };
    Some(TypeLayout { bits, is_scalable: padded.is_scalable, ..aligned })
}

/// The entry for a pointer is `dense<[size, ABI alignment, preferred alignment, index width]>`, in
/// bits, and may lack the last. An address space without an entry is laid out as space 0.
impl SizedType for PointerType {
    fn type_layout(self, ctx: &Context, layout: &DataLayout) -> Option<TypeLayout> {
        let Some(entry) = self.entry(ctx, layout) else { return Some(TypeLayout::new(64, 8)) };
        let (abi, preferred) = (alignment(ctx, entry, 1)?, alignment(ctx, entry, 2)?);
        Some(TypeLayout {
            preferred_alignment: preferred,
            ..TypeLayout::new(number(ctx, entry, 0)?, abi)
        })
    }

    fn index_width(self, ctx: &Context, layout: &DataLayout) -> Option<u32> {
        let Some(entry) = self.entry(ctx, layout) else { return Some(64) };
        number(ctx, entry, 3).or_else(|| number(ctx, entry, 0))?.try_into().ok()
    }

    fn check_layout_entry(self, ctx: &Context, value: Attribute) -> Result<(), InvalidValue> {
        DataLayout::check_alignments(ctx, value, 1, 3..=4)
    }
}

impl PointerType {
    fn entry(self, ctx: &Context, layout: &DataLayout) -> Option<Attribute> {
        let of = |pointer: Self| layout.type_entries().find(|&(key, _)| key == *pointer);
        of(self).or_else(|| of(Self::get(ctx, 0))).map(|(_, entry)| entry)
    }
}

impl SizedType for ArrayType {
    fn type_layout(self, ctx: &Context, layout: &DataLayout) -> Option<TypeLayout> {
        let element = layout_in_memory(ctx, layout, self.element(ctx))?;
        let bits = element.stride().checked_mul(self.length(ctx))?.checked_mul(8)?;
        Some(TypeLayout { bits, ..element })
    }
}

/// The entry for `!llvm.struct<()>` gives the least ABI and preferred alignments of all structs.
impl SizedType for StructType {
    fn type_layout(self, ctx: &Context, layout: &DataLayout) -> Option<TypeLayout> {
        let (size, natural) = self.place_fields(ctx, layout, |_| {})?;
        let entry = layout.type_entries().find(|(key, _)| key.cast::<Self>(ctx).is_some());
        let least = |index| entry.and_then(|(_, entry)| alignment(ctx, entry, index));
        let abi = if self.is_packed(ctx) { 1 } else { natural.max(least(0).unwrap_or(1)) };
        let preferred_alignment = abi.max(least(1).unwrap_or(1));
        let bits = size.checked_next_multiple_of(natural)?.checked_mul(8)?;
        Some(TypeLayout { preferred_alignment, ..TypeLayout::new(bits, abi) })
    }

    fn check_layout_entry(self, ctx: &Context, value: Attribute) -> Result<(), InvalidValue> {
        if self.name(ctx).is_some() || self.num_fields(ctx) != 0 {
            return Err(InvalidValue::new(
                "is not allowed: '!llvm.struct<()>' stands for all structs",
            ));
        }
        DataLayout::check_alignments(ctx, value, 0, 1..=2)
    }
}

impl StructType {
    /// The number of bytes before each field, or `None` if the struct has no fixed size. Linear the
    /// first time, after which `layout` remembers them.
    #[track_caller]
    pub fn field_offsets(self, ctx: &Context, layout: &DataLayout) -> Option<Arc<[u64]>> {
        layout.offsets_in(*self, || {
            let mut offsets = Vec::with_capacity(self.num_fields(ctx));
            self.place_fields(ctx, layout, |offset| offsets.push(offset)).map(|_| offsets)
        })
    }

    /// Gives the offset of each field to `place`. Returns where the last one ends, and the greatest
    /// alignment among them.
    fn place_fields(
        self,
        ctx: &Context,
        layout: &DataLayout,
        mut place: impl FnMut(u64),
    ) -> Option<(u64, u64)> {
        if self.struct_kind(ctx) != StructKind::Plain {
            return None;
        }
        let (is_packed, mut end, mut greatest) = (self.is_packed(ctx), 0_u64, 1);
        for field in self.fields(ctx) {
            let field = layout_in_memory(ctx, layout, field).filter(|field| !field.is_scalable)?;
            let alignment = if is_packed { 1 } else { field.abi_alignment };
            let offset = end.checked_next_multiple_of(alignment)?;
            place(offset);
            (end, greatest) = (offset.checked_add(field.stride())?, greatest.max(alignment));
        }
        Some((end, greatest))
    }
}

impl SizedType for PpcFp128Type {
    fn type_layout(self, _: &Context, _: &DataLayout) -> Option<TypeLayout> {
        Some(TypeLayout::new(128, 16))
    }
}

fn number(ctx: &Context, entry: Attribute, index: u64) -> Option<u64> {
    let numbers = entry.as_dense_elements(ctx).filter(|numbers| index < numbers.len())?;
    numbers.int(index)?.to_u64()
}

/// An alignment of the entry, in bytes.
fn alignment(ctx: &Context, entry: Attribute, index: u64) -> Option<u64> {
    number(ctx, entry, index)
        .filter(|&bits| bits >= 8 && bits.is_power_of_two())
        .map(|bits| bits / 8)
}
