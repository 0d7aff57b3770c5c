//! Global buffers.

use super::DescriptorFields;
use super::descriptor::DescriptorType;
use super::indices::sizes_of;
use super::memory::buffer_alignment;
use crate::analysis::Visibility;
use crate::context::{Attribute, AttributeKind, Context, Type};
use crate::convert::{Converter, Operands};
use crate::dialects::llvm::{self, ArrayType, Linkage, PointerType};
use crate::dialects::memref;
use crate::lower::to_llvm::build::{constant_attribute, index_constant};
use crate::lower::to_llvm::symbols::record_symbol;

/// The allocated pointer of a global. Callers of MLIR's code test for it before they free a result.
const NOT_ALLOCATED: i64 = 0xdead_beef;

pub(super) fn global(op: memref::Global, _: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let ty = global_type(cx, *op.ty(cx))?;
    let (shape, initial) = (ty.memref.shape(cx), op.initial_value(cx));
    let array = shape
        .iter()
        .rev()
        .try_fold(ty.element, |inner, dim| Some(*ArrayType::new(cx, inner, dim.size()?).ok()?))?;
    let value = match initial.filter(|value| !value.is_unit(cx)) {
        Some(elements) => Some(initial_value(cx, elements, ty.rank())?),
        None => None,
    };
    let space = ty.pointer.cast::<PointerType>(cx)?.address_space(cx).try_into().ok()?;
    // A declaration is private as a symbol, but stands for a definition in another module.
    let is_public = op.sym_visibility(cx).is_none_or(|own| own == Visibility::Public);
    let linkage = if is_public || initial.is_none() { Linkage::External } else { Linkage::Private };
    let alignment = op.alignment(cx).map(|stated| buffer_alignment(cx, ty.element, stated));

    let global = llvm::Global::build(cx, op.sym_name(cx), array, linkage);
    global.set_value(cx, value);
    global.set_constant(cx, op.constant(cx));
    global.set_alignment(cx, alignment);
    global.set_address_space(cx, space);
    if initial.is_some() && value.is_none() {
        global.fill_initializer(cx, |cx| {
            let undefined = llvm::Undef::build(cx, array).result(cx);
            llvm::Return::build(cx, Some(undefined))
        });
    }
    cx.replace_op(*op, &[]);
    record_symbol(cx, *global);
    Some(())
}

pub(super) fn get_global(
    op: memref::GetGlobal,
    _: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let ty = global_type(cx, op.result(cx).ty(cx))?;
    let aligned = llvm::AddressOf::build(cx, op.global(cx), ty.pointer).result(cx);
    let marker = index_constant(cx, NOT_ALLOCATED);
    let allocated = llvm::IntToPtr::build(cx, marker, ty.pointer).result(cx);
    let sizes = sizes_of(ty.memref.shape(cx), &[]);
    let fields = DescriptorFields::row_major(cx, allocated, aligned, &sizes);
    ty.replace(cx, *op, &fields);
    Some(())
}

/// A global is an array, so its elements must be in row-major order.
fn global_type(cx: &mut Converter<'_>, memref: Type) -> Option<DescriptorType> {
    let ty = DescriptorType::of(cx, memref)?;
    if ty.layout != memref::StridedLayout::row_major(ty.memref.shape(cx)) {
        return cx.decline("its layout is not row-major");
    }
    Some(ty)
}

fn initial_value(cx: &mut Converter<'_>, elements: Attribute, rank: usize) -> Option<Attribute> {
    let converted = constant_attribute(cx, elements);
    let value = if rank == 0 { converted.and_then(|own| only_element(cx, own)) } else { converted };
    value.or_else(|| cx.decline("its initial value cannot be converted"))
}

/// The element of a tensor of rank 0. A complex number is an array of its two parts.
fn only_element(ctx: &Context, elements: Attribute) -> Option<Attribute> {
    let AttributeKind::DenseElements(dense) = elements.kind(ctx) else { return None };
    let number = |place| match dense.values().float(place) {
        Some(float) => Some(Attribute::float(ctx, float)),
        None => {
            let int = dense.values().int(place)?;
            Some(Attribute::int(ctx, Type::integer(ctx, int.width()), int))
        }
    };
    if dense.is_complex() {
        Some(Attribute::array(ctx, &[number(0)?, number(1)?]))
    } else {
        number(0)
    }
}
