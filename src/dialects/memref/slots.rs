//! What `mem2reg` and `sroa` need to know of stack buffers, and alias analysis of views.
//!
//! A buffer of one element is a slot. Its indices need no check, since any but zeros are undefined.
//! A small buffer whose indices are all constant is split into such slots.

use super::{
    Alloca, AssumeAlignment, Cast, CollapseShape, ExpandShape, ExtractStridedMetadata, Load,
    MemRefType, MemorySpaceCast, ReinterpretCast, Reshape, Store, SubView, Transpose, View,
};
use crate::analysis::{DataLayout, ViewLike};
use crate::context::{Dim, Type, TypeKind};
use crate::dialects::ub::Poison;
use crate::ir::{Ir, Op, Value};
use crate::pass::{
    MemorySlot, PartUser, PartUses, PromotableAllocation, SlotAccess, SlotPart, SlotUser,
    SplittableAllocation,
};
use crate::rewrite::Rewriter;

/// A buffer with more elements is not split, as in MLIR.
const MAX_PARTS: u64 = 16;

impl PromotableAllocation for Alloca {
    fn slot_type(self, ir: &Ir) -> Option<Type> {
        let ty = MemRefType::from_type(ir, self.memref(ir).ty(ir))?;
        ty.shape(ir).iter().all(|&dim| dim == Dim::Fixed(1)).then(|| ty.element_type(ir))
    }

    fn initial_value(self, rw: &mut Rewriter<'_>, ty: Type) -> Value {
        Poison::build(rw, ty).result(rw)
    }
}

impl SlotUser for Load {
    fn slot_access(self, _: &Ir, _: MemorySlot, _: &DataLayout) -> Option<SlotAccess> {
        Some(SlotAccess::Load)
    }
}

impl SlotUser for Store {
    fn slot_access(self, ir: &Ir, _: MemorySlot, _: &DataLayout) -> Option<SlotAccess> {
        self.operands(ir).next().map(SlotAccess::Store)
    }
}

impl SplittableAllocation for Alloca {
    /// Under a layout, two elements may have one address.
    fn aggregate_type(self, ir: &Ir) -> Option<Type> {
        let ty = MemRefType::from_type(ir, self.memref(ir).ty(ir))?;
        let is_small = (2..=MAX_PARTS).contains(&ty.element_count(ir)?);
        (is_small && ty.layout(ir).is_none()).then_some(*ty)
    }

    fn allocate_part(self, rw: &mut Rewriter<'_>, element: Type) -> Value {
        let memory_space = MemRefType::of(self.memref(rw), rw).memory_space(rw);
        let kind = TypeKind::MemRef { shape: Box::new([]), element, layout: None, memory_space };
        let ty = Type::new(rw, kind).expect("the whole buffer has this element and memory space");
        Alloca::create(rw, ty, &[]).memref(rw)
    }
}

/// Implements the hook for ops whose last operands are a memref, at the given number, and its indices.
macro_rules! use_one_element {
    ($($op:ident: $memref:literal),*) => {$(
        impl PartUser for $op {
            fn use_parts(self, ir: &Ir, buffer: MemorySlot, _: &DataLayout, uses: &mut PartUses) -> bool {
                let part = element_number(ir, *self, $memref, buffer).zip(buffer.ty.element_type(ir));
                uses.parts.extend(part);
                part.is_some()
            }

            fn rewire(self, rw: &mut Rewriter<'_>, buffer: MemorySlot, parts: &[SlotPart], _: &DataLayout) {
                let number = element_number(rw, *self, $memref, buffer);
                let part = number.and_then(|number| SlotPart::find(parts, number));
                rw.set_operand(*self, $memref, part.expect("the op uses this part").pointer);
                rw.remove_operands_if(*self, |number| number > $memref);
            }
        }
    )*};
}
use_one_element!(Load: 0, Store: 1);

/// The position in `buffer` of the element that `op` accesses, if its indices are constant and in
/// bounds. `None` also if the op stores the buffer itself.
fn element_number(ir: &Ir, op: Op, memref: usize, buffer: MemorySlot) -> Option<u64> {
    let (mut operands, shape) = (op.operands(ir), buffer.ty.shape(ir)?);
    if operands.position(|operand| operand == buffer.pointer)? != memref
        || operands.len() != shape.len()
    {
        return None;
    }
    operands.zip(shape).try_fold(0, |number, (index, dim)| {
        let (index, size) = (index.constant_int(ir)?.to_u64()?, dim.size()?);
        (index < size).then(|| number * size + index)
    })
}

/// Implements the hook for ops that view their first operand, and says whether they keep its offset.
macro_rules! view_first_operand {
    ($starts_at_source:literal: $($op:ident),*) => {$(
        impl ViewLike for $op {
            fn view_source(self, ir: &Ir) -> Value {
                self.operand(ir, 0)
            }

            fn starts_at_source(self, _: &Ir) -> bool {
                $starts_at_source
            }
        }
    )*};
}
view_first_operand!(true: AssumeAlignment, Cast, CollapseShape, ExpandShape, Reshape, Transpose);
view_first_operand!(false: ExtractStridedMetadata, MemorySpaceCast, ReinterpretCast, SubView, View);
