//! `memref.copy`, as loops around a copy of contiguous elements. It needs no runtime library.

use super::descriptor::DescriptorType;
use super::indices::{Bounds, add, add_product, mul, product, select, static_size};
use super::loops::{CountingLoop, check_room_for_loop};
use super::memory::{advance, byte_size, move_bytes};
use super::unranked::AnyDescriptor;
use super::{RankedDescriptor, UnrankedDescriptor};
use crate::context::{Context, Type};
use crate::convert::{Converter, Operands};
use crate::definition::Bound::{self, Dynamic, Static};
use crate::dialects::llvm::{self, ICmpPredicate};
use crate::dialects::memref;
use crate::ir::{Op, Value};

pub(super) fn copy(op: memref::Copy, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    use AnyDescriptor::{Ranked, Unranked};
    let source = AnyDescriptor::of_operand(cx, *op, operands, 0)?;
    let target = AnyDescriptor::of_operand(cx, *op, operands, 1)?;
    match (&source, &target) {
        (Ranked(shaped), _) | (_, Ranked(shaped)) => {
            copy_ranked(cx, *op, shaped, [&source, &target])?
        }
        (&Unranked(source_type, source), &Unranked(target_type, target)) => {
            check_room_for_loop(cx, *op)?;
            let sides = [source_type.unpack(cx, source), target_type.unpack(cx, target)];
            copy_unranked(cx, sides);
        }
    }
    cx.replace_op(*op, &[]);
    Some(())
}

/// Copies with a loop for each dimension outside those that are contiguous on both `sides`, the source
/// and the target. `shaped` is one of them.
fn copy_ranked(
    cx: &mut Converter<'_>,
    op: Op,
    shaped: &RankedDescriptor,
    sides: [&AnyDescriptor; 2],
) -> Option<()> {
    let (rank, element) = (shaped.rank(), shaped.element_type());
    let [source_run, target_run] = sides.map(|side| match side {
        AnyDescriptor::Ranked(side) => first_contiguous_dim(cx, &side.ty),
        AnyDescriptor::Unranked(..) => rank,
    });
    let num_loops = source_run.max(target_run);
    if num_loops != 0 {
        check_room_for_loop(cx, op)?;
    }
    let sizes: Bounds = (0..rank).map(|dim| shaped.size(cx, dim)).collect();
    let run = product(cx, &sizes[num_loops..]);
    let strides = sides.map(|side| outer_strides(cx, side, num_loops));
    let buffers = sides.map(|side| side.aligned_pointer(cx));
    let mut positions = sides.map(|side| side.offset(cx));

    let mut loops = Vec::with_capacity(num_loops);
    for (dim, &size) in sizes[..num_loops].iter().enumerate() {
        let inner = CountingLoop::begin(cx, size, []);
        positions =
            [0, 1].map(|side| add_product(cx, positions[side], inner.index, strides[side][dim]));
        loops.push(inner);
    }
    copy_elements(cx, buffers, positions, element, run);
    for inner in loops.into_iter().rev() {
        inner.end(cx, []);
    }
    Some(())
}

/// The dimension from which on the type shows that the elements follow one another without gaps.
fn first_contiguous_dim(ctx: &Context, ty: &DescriptorType) -> usize {
    if ty.memref.layout(ctx).is_none() {
        return 0;
    }
    let mut inner_elements = Some(1i64);
    for (dim, (&size, &stride)) in
        ty.memref.shape(ctx).iter().zip(&ty.layout.strides).enumerate().rev()
    {
        let size = static_size(size);
        if size != Some(1) && (stride.is_none() || stride != inner_elements) {
            return dim + 1;
        }
        inner_elements = inner_elements.zip(size).and_then(|(inner, size)| inner.checked_mul(size));
    }
    0
}

fn outer_strides(cx: &mut Converter<'_>, memref: &AnyDescriptor, count: usize) -> Bounds {
    match *memref {
        AnyDescriptor::Ranked(ref memref) => (0..count).map(|dim| memref.stride(cx, dim)).collect(),
        AnyDescriptor::Unranked(ty, memref) => {
            let memref = ty.unpack(cx, memref);
            (0..count as i64).map(|dim| Dynamic(memref.stride(cx, Static(dim)))).collect()
        }
    }
}

/// Copies row by row, where a row is the last dimension. It finds the indices of a row by dividing the
/// row's number by the sizes, and so needs no memory for them.
fn copy_unranked(cx: &mut Converter<'_>, sides @ [source, _]: [UnrankedDescriptor; 2]) {
    let (rank, buffers) = (Dynamic(source.rank()), sides.map(|side| side.aligned_pointer(cx)));
    let offsets = sides.map(|side| Dynamic(side.offset(cx)));
    // For rank 0 this is -1. Its size and strides are then read from the offsets, and do not matter.
    let last = add(cx, rank, Static(-1));
    let steps = sides.map(|side| Dynamic(side.stride(cx, last)));
    let last_size = Dynamic(source.size(cx, last));
    let row_length = select(cx, (rank, ICmpPredicate::Eq, Static(0)), Static(1), last_size);

    let dims = CountingLoop::begin(cx, last, [Static(1)]);
    let size = Dynamic(source.size(cx, dims.index));
    let so_far = mul(cx, Dynamic(dims.carried[0]), size);
    let [num_rows] = dims.end(cx, [so_far]);

    let rows = CountingLoop::begin(cx, Dynamic(num_rows), []);
    let dims = CountingLoop::begin(cx, last, [last, rows.index, offsets[0], offsets[1]]);
    let [outer_dims, rest, starts @ ..] = dims.carried;
    let dim = add(cx, Dynamic(outer_dims), Static(-1));
    let size = source.size(cx, dim);
    let index = Dynamic(llvm::URem::build(cx, rest, size).result(cx));
    let rest = Dynamic(llvm::UDiv::build(cx, rest, size).result(cx));
    let [from, to] = [0, 1].map(|side| {
        let stride = Dynamic(sides[side].stride(cx, dim));
        add_product(cx, Dynamic(starts[side]), index, stride)
    });
    let [_, _, starts @ ..] = dims.end(cx, [dim, rest, from, to]);

    let columns = CountingLoop::begin(cx, row_length, []);
    let positions =
        [0, 1].map(|side| add_product(cx, Dynamic(starts[side]), columns.index, steps[side]));
    copy_elements(cx, buffers, positions, source.ty.element, Static(1));
    columns.end(cx, []);
    rows.end(cx, []);
}

/// Copies `count` contiguous elements from a position in the first buffer to one in the second.
fn copy_elements(
    cx: &mut Converter<'_>,
    buffers: [Value; 2],
    positions: [Bound; 2],
    element: Type,
    count: Bound,
) {
    let [source, target] = [0, 1].map(|side| advance(cx, buffers[side], element, positions[side]));
    if count == Static(1) {
        let value = llvm::Load::build(cx, source, element).result(cx);
        llvm::Store::build(cx, value, target);
    } else {
        let bytes = byte_size(cx, element, count);
        move_bytes(cx, target, source, bytes);
    }
}
