//! Casts, and promises about a memref's address.

use super::descriptor::DescriptorType;
use super::indices::add;
use super::memory::{byte_size, cast_address, move_bytes};
use super::unranked::{AnyDescriptor, UnrankedType};
use super::{RankedDescriptor, UnrankedDescriptor};
use crate::context::{Identifier, Type};
use crate::convert::{Converter, Operands};
use crate::definition::Bound::{Dynamic, Static};
use crate::definition::I32Array;
use crate::dialects::{llvm, memref};
use crate::ir::Value;
use crate::lower::to_llvm::build::{index_constant, int_constant};

pub(super) fn cast(op: memref::Cast, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let result = op.result(cx).ty(cx);
    let descriptor = match AnyDescriptor::of_operand(cx, *op, operands, 0)? {
        AnyDescriptor::Ranked(source) if result.shape(cx).is_some() => {
            RankedDescriptor::new(cx, result, source.value())?.value()
        }
        AnyDescriptor::Ranked(source) => {
            UnrankedType::of(cx, result)?;
            UnrankedDescriptor::from_ranked(cx, result, &source).pack(cx)
        }
        AnyDescriptor::Unranked(ty, source) => {
            let result = DescriptorType::of(cx, result)?;
            let address = ty.unpack(cx, source).ranked_address();
            llvm::Load::build(cx, address, result.lowered).result(cx)
        }
    };
    cx.replace_op(*op, &[descriptor]);
    Some(())
}

pub(super) fn memory_space_cast(
    op: memref::MemorySpaceCast,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    match AnyDescriptor::of_operand(cx, *op, operands, 0)? {
        AnyDescriptor::Ranked(source) => {
            let ty = DescriptorType::of_result(cx, *op)?;
            let mut fields = source.fields(cx);
            fields.allocated = cast_address(cx, fields.allocated, ty.pointer);
            fields.aligned = cast_address(cx, fields.aligned, ty.pointer);
            ty.replace(cx, *op, &fields);
        }
        AnyDescriptor::Unranked(source_type, source) => {
            let ty = UnrankedType::of(cx, op.result(cx).ty(cx))?;
            let source = source_type.unpack(cx, source);
            let (rank, offset) = (source.rank(), source.offset(cx));
            let pointers = [source.allocated_pointer(cx), source.aligned_pointer(cx)];
            let pointers = pointers.map(|pointer| cast_address(cx, pointer, ty.pointer));
            let result = ty.allocate(cx, rank);
            result.store_start(cx, pointers, Dynamic(offset));

            let entries = add(cx, Dynamic(rank), Dynamic(rank));
            let bytes = byte_size(cx, rank.ty(cx), entries);
            let [to, from] = [result, source].map(|own| own.size_address(cx, Static(0)));
            move_bytes(cx, to, from, bytes);
            let result = result.pack(cx);
            cx.replace_op(*op, &[result]);
        }
    }
    Some(())
}

pub(super) fn assume_alignment(
    op: memref::AssumeAlignment,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let memref = RankedDescriptor::of_operand(cx, *op, operands, 0)?;
    let (start, alignment) = (memref.start_address(cx), op.alignment(cx));
    let alignment = index_constant(cx, alignment.into());
    assume(cx, "align", [start, alignment]);
    cx.replace_op(*op, &[memref.value()]);
    Some(())
}

/// LLVM takes the promise pair by pair, so only the first memrefs get it.
pub(super) fn distinct_objects(
    op: memref::DistinctObjects,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    const MAX_MEMREFS: usize = 64;
    let count = op.num_operands(cx).min(MAX_MEMREFS);
    let memrefs = (0..count).map(|n| RankedDescriptor::of_operand(cx, *op, operands, n));
    let memrefs: Vec<_> = memrefs.collect::<Option<_>>()?;
    let starts = Vec::from_iter(memrefs.iter().map(|memref| memref.start_address(cx)));
    for (number, &first) in starts.iter().enumerate() {
        for &second in &starts[number + 1..] {
            assume(cx, "separate_storage", [first, second]);
        }
    }
    cx.replace_op(*op, operands.all());
    Some(())
}

fn assume(cx: &mut Converter<'_>, tag: &str, arguments: [Value; 2]) {
    let holds = int_constant(cx, Type::integer(cx, 1), 1);
    let assumption = llvm::Assume::build(cx, holds, &arguments, I32Array::new(cx, &[2]));
    assumption.set_bundle_tags(cx, Some(vec![Identifier::new(cx, tag)]));
}
