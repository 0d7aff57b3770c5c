//! Reading a memref's rank, sizes, strides and pointer.

use smallvec::SmallVec;

use super::descriptor::DescriptorType;
use super::indices::{bound_of, bound_value, select};
use super::memory::address_as_index;
use super::unranked::AnyDescriptor;
use super::{DescriptorFields, RankedDescriptor};
use crate::convert::{Converter, Operands};
use crate::definition::Bound::{self, Dynamic, Static};
use crate::dialects::llvm::ICmpPredicate;
use crate::dialects::memref;
use crate::ir::Value;
use crate::lower::to_llvm::build::index_constant;

pub(super) fn dim(op: memref::Dim, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let memref = AnyDescriptor::of_operand(cx, *op, operands, 0)?;
    let dim = bound_of(cx, operands.single(1));
    let size = match memref {
        AnyDescriptor::Ranked(memref) => size_at(cx, &memref, dim),
        AnyDescriptor::Unranked(ty, memref) => Dynamic(ty.unpack(cx, memref).size(cx, dim)),
    };
    let size = bound_value(cx, size);
    cx.replace_op(*op, &[size]);
    Some(())
}

pub(super) fn rank(op: memref::Rank, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let rank = match AnyDescriptor::of_operand(cx, *op, operands, 0)? {
        AnyDescriptor::Ranked(memref) => index_constant(cx, memref.rank() as i64),
        AnyDescriptor::Unranked(ty, memref) => ty.unpack(cx, memref).rank(),
    };
    cx.replace_op(*op, &[rank]);
    Some(())
}

pub(super) fn strided_metadata(
    op: memref::ExtractStridedMetadata,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let memref = RankedDescriptor::of_operand(cx, *op, operands, 0)?;
    let buffer_type = DescriptorType::of_result(cx, *op)?;
    let DescriptorFields { allocated, aligned, offset, sizes, strides } = memref.fields(cx);
    let buffer = DescriptorFields::row_major(cx, allocated, aligned, &[]);
    let mut results = SmallVec::<[Value; 10]>::from_elem(buffer_type.build(cx, &buffer), 1);
    let numbers = [offset].into_iter().chain(sizes).chain(strides);
    results.extend(numbers.map(|number| bound_value(cx, number)));
    cx.replace_op(*op, &results);
    Some(())
}

pub(super) fn aligned_pointer_as_index(
    op: memref::ExtractAlignedPointerAsIndex,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let aligned = AnyDescriptor::of_operand(cx, *op, operands, 0)?.aligned_pointer(cx);
    let address = address_as_index(cx, aligned);
    cx.replace_op(*op, &[address]);
    Some(())
}

/// Selects among the sizes, which needs no stack slot. A dimension that does not exist gives the first.
fn size_at(cx: &mut Converter<'_>, memref: &RankedDescriptor, wanted: Bound) -> Bound {
    if let Static(dim) = wanted {
        let dim = usize::try_from(dim).ok().filter(|&dim| dim < memref.rank());
        return memref.size(cx, dim.unwrap_or(0));
    }
    let mut size = memref.size(cx, 0);
    for dim in 1..memref.rank() {
        let own = memref.size(cx, dim);
        size = select(cx, (wanted, ICmpPredicate::Eq, Static(dim as i64)), own, size);
    }
    size
}
