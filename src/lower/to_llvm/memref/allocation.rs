//! Buffers on the heap and on the stack.

use smallvec::smallvec;

use super::descriptor::DescriptorType;
use super::indices::{Bounds, add, bound_value, dense_strides, max, min, mul, sizes_of};
use super::memory::{
    Free, Malloc, access_alignment, address_as_index, advance, buffer_alignment, byte_offset,
    byte_size, cast_address, move_bytes,
};
use super::unranked::AnyDescriptor;
use super::{DescriptorFields, RankedDescriptor};
use crate::context::{AffineExpr, AffineExprKind, AffineOp, Context, Dim, Type};
use crate::convert::{Converter, Operands};
use crate::definition::Bound::{self, Dynamic, Static};
use crate::dialects::llvm::{self, ArrayType, PointerType, StructType};
use crate::dialects::memref::{self, Alignment};
use crate::ir::{Op, Value};
use crate::lower::to_llvm::build::index_constant;

/// What `malloc` aligns to, in bytes.
const MALLOC_ALIGNMENT: u64 = 16;

pub(super) fn alloc(op: memref::Alloc, operands: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    let ty = DescriptorType::of_result(cx, *op)?;
    check_layout(cx, &ty)?;
    let malloc = Malloc::declare(cx, *op)?;
    let buffer = Buffer::new(cx, &ty, operands.all());
    let pointers = allocate(cx, &malloc, &ty, buffer.length, op.alignment(cx));
    ty.replace(cx, *op, &buffer.at(pointers));
    Some(())
}

/// C's `realloc` would not keep an alignment, so the elements always move to a new buffer.
pub(super) fn realloc(
    op: memref::Realloc,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let old = RankedDescriptor::of_operand(cx, *op, operands, 0)?;
    let ty = DescriptorType::of_result(cx, *op)?;
    Free::check(cx, *op)?;
    let (malloc, free) = (Malloc::declare(cx, *op)?, Free::declare(cx, *op)?);
    let buffer = Buffer::new(cx, &ty, &operands.all()[1..]);
    let pointers @ [_, target] = allocate(cx, &malloc, &ty, buffer.length, op.alignment(cx));
    let (source, old_length) = (old.start_address(cx), old.size(cx, 0));
    let kept = min(cx, old_length, buffer.length);
    let bytes = byte_size(cx, ty.element, kept);
    move_bytes(cx, target, source, bytes);
    let allocated = old.allocated_pointer(cx);
    free.call(cx, allocated);
    ty.replace(cx, *op, &buffer.at(pointers));
    Some(())
}

pub(super) fn dealloc(
    op: memref::Dealloc,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let memref = AnyDescriptor::of_operand(cx, *op, operands, 0)?;
    let free = Free::declare(cx, *op)?;
    let allocated = memref.allocated_pointer(cx);
    free.call(cx, allocated);
    cx.replace_op(*op, &[]);
    Some(())
}

pub(super) fn alloca(
    op: memref::Alloca,
    operands: &Operands,
    cx: &mut Converter<'_>,
) -> Option<()> {
    let ty = DescriptorType::of_result(cx, *op)?;
    check_layout(cx, &ty)?;
    let buffer = Buffer::new(cx, &ty, operands.all());
    let length = bound_value(cx, buffer.length);
    let slot = llvm::Alloca::build(cx, length, ty.element, ty.pointer);
    if let Some(alignment) = op.alignment(cx) {
        let alignment = buffer_alignment(cx, ty.element, alignment);
        slot.set_alignment(cx, Some(alignment));
    }
    ty.replace(cx, *op, &buffer.at([slot.result(cx); 2]));
    Some(())
}

/// For an allocation that cannot be lowered, such as one whose layout is not strided.
pub(super) fn erase_if_unused(op: Op, _: &Operands, cx: &mut Converter<'_>) -> Option<()> {
    if !op.use_empty(cx) {
        return cx.decline("its buffer is used");
    }
    cx.rewriter().erase_op(op);
    Some(())
}

/// The layout of a new buffer.
struct Buffer {
    offset: Bound,
    sizes: Bounds,
    strides: Bounds,
    /// The number of elements that it needs room for, gaps included.
    length: Bound,
}

impl Buffer {
    /// `operands` are the dynamic sizes, and then the symbols of the layout.
    fn new(cx: &mut Converter<'_>, ty: &DescriptorType, operands: &[Value]) -> Self {
        let (dynamic_sizes, symbols) = operands.split_at(ty.memref.num_dynamic_dims(cx));
        let sizes = sizes_of(ty.memref.shape(cx), dynamic_sizes);
        if ty.memref.has_identity_layout(cx) {
            let strides = dense_strides(cx, &sizes, Static(1));
            let length = if sizes.is_empty() { Static(1) } else { mul(cx, sizes[0], strides[0]) };
            return Self { offset: Static(0), sizes, strides, length };
        }
        let (offset, strides) = evaluate_layout(cx, ty, symbols);
        let mut length = add(cx, offset, Static(1));
        for (&size, &stride) in sizes.iter().zip(&strides) {
            let last = add(cx, size, Static(-1));
            let reach = mul(cx, last, stride);
            // With a negative stride, the first element is the highest.
            let reach = max(cx, reach, Static(0));
            length = add(cx, length, reach);
        }
        Self { offset, sizes, strides, length }
    }

    fn at(self, [allocated, aligned]: [Value; 2]) -> DescriptorFields {
        let Self { offset, sizes, strides, .. } = self;
        DescriptorFields { allocated, aligned, offset, sizes, strides }
    }
}

/// Declines a layout such as `(d0)[s0] -> (d0 * (s0 floordiv 2))`, which `add_terms` cannot evaluate.
fn check_layout(cx: &mut Converter<'_>, ty: &DescriptorType) -> Option<()> {
    fn divides(expr: &AffineExpr) -> bool {
        match expr.kind() {
            AffineExprKind::Binary(AffineOp::Add | AffineOp::Mul, lhs, rhs) => {
                divides(lhs) || divides(rhs)
            }
            kind => matches!(kind, AffineExprKind::Binary(..)),
        }
    }
    let map = ty.memref.layout(cx).and_then(|layout| layout.as_affine_map(cx));
    if map.is_some_and(|map| map.results().iter().any(divides)) {
        return cx.decline("its layout divides");
    }
    Some(())
}

/// The offset and strides of a layout, given the values of its symbols.
fn evaluate_layout(
    cx: &mut Converter<'_>,
    ty: &DescriptorType,
    symbols: &[Value],
) -> (Bound, Bounds) {
    let map = ty.memref.layout(cx).and_then(|layout| layout.as_affine_map(cx));
    if let Some(address) = map.map(|map| map.results()[0].clone()) {
        let mut strides = smallvec![Static(0); ty.rank()];
        return (add_terms(cx, &address, Static(1), symbols, &mut strides), strides);
    }
    // In `strided<...>`, each `?` is a symbol, and the offset's comes first.
    let mut symbols = symbols.iter();
    let mut number = |stated: Option<i64>| match stated {
        Some(number) => Static(number),
        None => Dynamic(*symbols.next().expect("a symbol has no operand")),
    };
    (number(ty.layout.offset), ty.layout.strides.iter().copied().map(number).collect())
}

/// Adds the coefficient of each dimension in `factor * expr` to `strides`, and gives the rest. The
/// recursion is bounded by the limit on an expression's size.
fn add_terms(
    cx: &mut Converter<'_>,
    expr: &AffineExpr,
    factor: Bound,
    symbols: &[Value],
    strides: &mut [Bound],
) -> Bound {
    match expr.kind() {
        AffineExprKind::Dim(dim) => {
            strides[dim as usize] = add(cx, strides[dim as usize], factor);
            Static(0)
        }
        AffineExprKind::Symbol(symbol) => mul(cx, factor, Dynamic(symbols[symbol as usize])),
        AffineExprKind::Constant(number) => mul(cx, factor, Static(number)),
        AffineExprKind::Binary(AffineOp::Add, lhs, rhs) => {
            let [lhs, rhs] = [lhs, rhs].map(|term| add_terms(cx, term, factor, symbols, strides));
            add(cx, lhs, rhs)
        }
        AffineExprKind::Binary(_, lhs, rhs) => {
            let (term, scale) = if rhs.is_symbolic() { (lhs, rhs) } else { (rhs, lhs) };
            let factor = add_terms(cx, scale, factor, symbols, strides);
            add_terms(cx, term, factor, symbols, strides)
        }
    }
}

/// Gives the allocated and the aligned pointer of `length` elements on the heap.
fn allocate(
    cx: &mut Converter<'_>,
    malloc: &Malloc,
    ty: &DescriptorType,
    length: Bound,
    alignment: Option<Alignment>,
) -> [Value; 2] {
    let mask = alignment_mask(cx, ty.element, alignment);
    let bytes = byte_size(cx, ty.element, length);
    let bytes = add(cx, Dynamic(bytes), mask);
    let bytes = bound_value(cx, bytes);
    let allocated = malloc.call(cx, bytes);
    let allocated = cast_address(cx, allocated, ty.pointer);
    if mask == Static(0) {
        return [allocated; 2];
    }
    let (zero, mask) = (index_constant(cx, 0), bound_value(cx, mask));
    let address = address_as_index(cx, allocated);
    let negated = llvm::Sub::build(cx, zero, address).result(cx);
    let padding = llvm::And::build(cx, negated, mask).result(cx);
    [allocated, advance(cx, allocated, Type::integer(cx, 8), Dynamic(padding))]
}

/// The bits that must be clear in a buffer's address, beyond what `malloc` sees to.
fn alignment_mask(cx: &mut Converter<'_>, element: Type, alignment: Option<Alignment>) -> Bound {
    let wanted = Static(alignment.map_or(0, |alignment| alignment.bytes().cast_signed() - 1));
    let inner = innermost_element(cx, element);
    if is_scalar(cx, inner) {
        return wanted;
    }
    // LLVM cannot compute the address of a scalable vector in a struct.
    if matches!(inner.shape(cx), Some([Dim::Scalable(_)])) {
        return match access_alignment(cx, inner) {
            ..=MALLOC_ALIGNMENT => wanted,
            natural => max(cx, Static(natural.cast_signed() - 1), wanted),
        };
    }
    // After a byte, a field starts at its alignment.
    let Ok(after_byte) = StructType::literal(cx, &[Type::integer(cx, 8), element]) else {
        return wanted;
    };
    let natural = byte_offset(cx, *after_byte, &[0.into(), 1.into()]);
    let natural = add(cx, Dynamic(natural), Static(-1));
    if wanted == Static(0) { natural } else { max(cx, natural, wanted) }
}

fn innermost_element(ctx: &Context, mut element: Type) -> Type {
    while let Some(array) = element.cast::<ArrayType>(ctx) {
        element = array.element(ctx);
    }
    element
}

/// No scalar needs more than [`MALLOC_ALIGNMENT`].
fn is_scalar(ctx: &Context, ty: Type) -> bool {
    ty.int_width(ctx).is_some()
        || ty.float_format(ctx).is_some()
        || ty.cast::<PointerType>(ctx).is_some()
}
