//! Views of the same elements, in the same order, under another shape.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::descriptor::DescriptorType;
use super::indices::{
    Bounds, add, bound_value, dense_strides, mul, product, select, static_size, take_bounds,
};
use super::loops::{CountingLoop, check_room_for_loop};
use super::unranked::{AnyDescriptor, UnrankedType};
use super::{DescriptorFields, RankedDescriptor};
use crate::convert::{Converter, Operands};
use crate::definition::Bound::{self, Dynamic, Static};
use crate::dialects::llvm::{self, ICmpPredicate};
use crate::dialects::memref::{self, Reassociation};
use crate::ir::{Ir, Op, Value};
use crate::lower::to_llvm::build::{Extension, resize_int};
use crate::lower::to_llvm::index_type;

pub(super) fn expand_shape(
    op: memref::ExpandShape,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let source = RankedDescriptor::of_operand(cx, *op, operands, 0)?;
    let ty = DescriptorType::of_result(cx, *op)?;
    let sizes = take_bounds(cx, op.static_output_shape(cx), &mut &operands.all()[1..]);
    // The dimensions that a source of rank 0 gets are in no group.
    let mut strides: Bounds = smallvec![Static(1); sizes.len()];
    for (dim, group) in groups(cx, op.reassociation(cx)).into_iter().enumerate() {
        let innermost = source.stride(cx, dim);
        strides[group.clone()].copy_from_slice(&dense_strides(cx, &sizes[group], innermost));
    }
    let (allocated, aligned) = (source.allocated_pointer(cx), source.aligned_pointer(cx));
    let fields = DescriptorFields { allocated, aligned, offset: source.offset(cx), sizes, strides };
    ty.replace(cx, *op, &fields);
    Some(())
}

pub(super) fn collapse_shape(
    op: memref::CollapseShape,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let source = RankedDescriptor::of_operand(cx, *op, operands, 0)?;
    let ty = DescriptorType::of_result(cx, *op)?;
    let (mut sizes, mut strides) = (Bounds::new(), Bounds::new());
    for (group, stated) in groups(cx, op.reassociation(cx)).into_iter().zip(&ty.layout.strides) {
        let members: Bounds = group.clone().map(|dim| source.size(cx, dim)).collect();
        sizes.push(product(cx, &members));
        strides.push(match *stated {
            Some(stride) => Static(stride),
            None if source.ty.memref.has_identity_layout(cx) => source.stride(cx, group.end - 1),
            None => group_stride(cx, &source, group.start, &members),
        });
    }
    let (allocated, aligned) = (source.allocated_pointer(cx), source.aligned_pointer(cx));
    let fields = DescriptorFields { allocated, aligned, offset: source.offset(cx), sizes, strides };
    ty.replace(cx, *op, &fields);
    Some(())
}

pub(super) fn reshape(
    op: memref::Reshape,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let source = AnyDescriptor::of_operand(cx, *op, operands, 0)?;
    let shape = RankedDescriptor::of_operand(cx, *op, operands, 1)?;
    if op.result(cx).ty(cx).shape(cx).is_none() {
        return reshape_to_unranked(cx, *op, &source, &shape);
    }
    let ty = DescriptorType::of_result(cx, *op)?;
    let size = |dim| match static_size(ty.memref.shape(cx)[dim]) {
        Some(size) => Static(size),
        None => Dynamic(load_size(cx, &shape, Static(dim as i64))),
    };
    let sizes: Bounds = (0..ty.rank()).map(size).collect();
    let (allocated, aligned) = (source.allocated_pointer(cx), source.aligned_pointer(cx));
    let fields = DescriptorFields::row_major(cx, allocated, aligned, &sizes);
    ty.replace(cx, *op, &fields);
    Some(())
}

/// Fills a new descriptor in a loop, from the innermost dimension outwards.
fn reshape_to_unranked(
    cx: &mut Converter<'_>,
    op: Op,
    source: &AnyDescriptor,
    shape: &RankedDescriptor,
) -> Option<()> {
    let ty = UnrankedType::of(cx, op.result(cx, 0).ty(cx))?;
    check_room_for_loop(cx, op)?;
    let rank = shape.size(cx, 0);
    let rank_value = bound_value(cx, rank);
    let result = ty.allocate(cx, rank_value);
    let pointers = [source.allocated_pointer(cx), source.aligned_pointer(cx)];
    let offset = source.offset(cx);
    result.store_start(cx, pointers, offset);

    let dims = CountingLoop::begin(cx, rank, [rank, Static(1)]);
    let [outer_dims, stride] = dims.carried;
    let dim = add(cx, Dynamic(outer_dims), Static(-1));
    let size = load_size(cx, shape, dim);
    let (size_address, stride_address) =
        (result.size_address(cx, dim), result.stride_address(cx, dim));
    llvm::Store::build(cx, size, size_address);
    llvm::Store::build(cx, stride, stride_address);
    let outer_stride = mul(cx, Dynamic(stride), Dynamic(size));
    dims.end(cx, [dim, outer_stride]);

    let result = result.pack(cx);
    cx.replace_op(op, &[result]);
    Some(())
}

fn load_size(cx: &mut Converter<'_>, shape: &RankedDescriptor, dim: Bound) -> Value {
    let (dim, index) = (bound_value(cx, dim), index_type(cx));
    let address = shape.element_address(cx, &[dim]);
    let size = llvm::Load::build(cx, address, shape.element_type()).result(cx);
    resize_int(cx, size, index, Extension::Sign)
}

fn groups(ir: &Ir, reassociation: Reassociation) -> SmallVec<[Range<usize>; 4]> {
    reassociation.groups(ir).collect()
}

/// The stride of the dimensions from `first` on that have these `sizes`: that of the innermost one
/// whose size is not 1, since the stride of such a dimension can be anything.
fn group_stride(
    cx: &mut Converter<'_>,
    source: &RankedDescriptor,
    first: usize,
    sizes: &[Bound],
) -> Bound {
    let is_known_wide = |&size: &Bound| matches!(size, Static(size) if size != 1);
    let outermost = sizes.iter().rposition(is_known_wide).unwrap_or(0);
    let mut stride = source.stride(cx, first + outermost);
    for (member, &size) in sizes.iter().enumerate().skip(outermost + 1) {
        if size != Static(1) {
            let own = source.stride(cx, first + member);
            stride = select(cx, (size, ICmpPredicate::Ne, Static(1)), own, stride);
        }
    }
    stride
}
