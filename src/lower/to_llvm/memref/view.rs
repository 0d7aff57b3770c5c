//! Views that give a buffer a new offset, new sizes and new strides.

use super::descriptor::DescriptorType;
use super::indices::{Bounds, add_product, bound_of, mul, sizes_of, take_bounds};
use super::memory::advance;
use super::unranked::AnyDescriptor;
use super::{DescriptorFields, RankedDescriptor};
use crate::convert::{Converter, Operands};
use crate::dialects::memref;

pub(super) fn subview(
    op: memref::SubView,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let source = RankedDescriptor::of_operand(cx, *op, operands, 0)?;
    let ty = DescriptorType::of_result(cx, *op)?;
    let mut dynamic = &operands.all()[1..];
    let lists = [op.static_offsets(cx), op.static_sizes(cx), op.static_strides(cx)];
    let [starts, sizes, steps] = lists.map(|list| take_bounds(cx, list, &mut dynamic));

    let strides: Bounds = (0..source.rank()).map(|dim| source.stride(cx, dim)).collect();
    let mut offset = source.offset(cx);
    for (&start, &stride) in starts.iter().zip(&strides) {
        offset = add_product(cx, offset, start, stride);
    }
    let kept = op.kept_dims(cx);
    let fields = DescriptorFields {
        allocated: source.allocated_pointer(cx),
        aligned: source.aligned_pointer(cx),
        offset,
        sizes: kept.iter().map(|&dim| sizes[dim]).collect(),
        strides: kept.iter().map(|&dim| mul(cx, strides[dim], steps[dim])).collect(),
    };
    ty.replace(cx, *op, &fields);
    Some(())
}

pub(super) fn reinterpret_cast(
    op: memref::ReinterpretCast,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let source = AnyDescriptor::of_operand(cx, *op, operands, 0)?;
    let ty = DescriptorType::of_result(cx, *op)?;
    let mut dynamic = &operands.all()[1..];
    let lists = [op.static_offsets(cx), op.static_sizes(cx), op.static_strides(cx)];
    let [offsets, sizes, strides] = lists.map(|list| take_bounds(cx, list, &mut dynamic));
    let (allocated, aligned) = (source.allocated_pointer(cx), source.aligned_pointer(cx));
    let fields = DescriptorFields { allocated, aligned, offset: offsets[0], sizes, strides };
    ty.replace(cx, *op, &fields);
    Some(())
}

pub(super) fn view(op: memref::View, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let bytes = RankedDescriptor::of_operand(cx, *op, operands, 0)?;
    let ty = DescriptorType::of_result(cx, *op)?;
    let (allocated, start) = (bytes.allocated_pointer(cx), bytes.start_address(cx));
    let aligned = advance(cx, start, bytes.element_type(), bound_of(cx, operands.single(1)));
    let sizes = sizes_of(ty.memref.shape(cx), &operands.all()[2..]);
    let fields = DescriptorFields::row_major(cx, allocated, aligned, &sizes);
    ty.replace(cx, *op, &fields);
    Some(())
}

pub(super) fn transpose(
    op: memref::Transpose,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let source = RankedDescriptor::of_operand(cx, *op, operands, 0)?;
    let ty = DescriptorType::of_result(cx, *op)?;
    let old = source.fields(cx);
    let order = op.permutation(cx).order(cx);
    let (sizes, strides) = order.map(|dim| (old.sizes[dim], old.strides[dim])).unzip();
    ty.replace(cx, *op, &DescriptorFields { sizes, strides, ..old });
    Some(())
}
