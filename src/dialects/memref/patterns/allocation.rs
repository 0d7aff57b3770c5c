//! Patterns for the ops that make a buffer.

use smallvec::SmallVec;

use super::{rebuild, result_type};
use crate::context::Dim;
use crate::definition::{Bound, TypedOp};
use crate::dialects::memref::layout::size_of_dim;
use crate::dialects::memref::window::{fold_extents, shape_of};
use crate::dialects::memref::{Alloc, Alloca, Dealloc, MemRefType, Store, View};
use crate::ir::{Ir, Op, Value};
use crate::rewrite::Rewriter;

/// An op that has an operand for each `?` of its result's shape.
pub(super) trait HasDynamicSizes: TypedOp {
    fn sizes(self, ir: &Ir) -> impl Iterator<Item = Value>;

    /// Builds the same op with other sizes.
    fn with_sizes(self, rw: &mut Rewriter<'_>, sizes: &[Value], ty: MemRefType) -> Op;
}

macro_rules! allocations {
    ($($op:ty),*) => {$(
        impl HasDynamicSizes for $op {
            fn sizes(self, ir: &Ir) -> impl Iterator<Item = Value> {
                self.dynamic_sizes(ir)
            }

            fn with_sizes(self, rw: &mut Rewriter<'_>, sizes: &[Value], ty: MemRefType) -> Op {
                let symbols: SmallVec<[_; 4]> = self.symbol_operands(rw).collect();
                let (new, alignment) = (Self::build(rw, sizes, &symbols, *ty), self.alignment(rw));
                new.set_alignment(rw, alignment);
                *new
            }
        }
    )*};
}

allocations!(Alloc, Alloca);

impl HasDynamicSizes for View {
    fn sizes(self, ir: &Ir) -> impl Iterator<Item = Value> {
        self.dynamic_sizes(ir)
    }

    fn with_sizes(self, rw: &mut Rewriter<'_>, sizes: &[Value], ty: MemRefType) -> Op {
        *Self::build(rw, self.source(rw), self.byte_shift(rw), sizes, *ty)
    }
}

/// Moves constant sizes into the type.
pub(super) fn make_sizes_static<T: HasDynamicSizes>(op: T, rw: &mut Rewriter<'_>) -> Option<()> {
    let ir: &Ir = rw;
    op.sizes(ir).find(|size| size.is_constant(ir))?;
    let old = result_type(*op, ir);
    let sizes = {
        let mut operands = op.sizes(ir);
        let size = |&dim: &Dim| match size_of_dim(dim) {
            Some(size) => Bound::Static(size),
            None => Bound::Dynamic(operands.next().expect("each '?' has an operand")),
        };
        fold_extents(old.shape(ir).iter().map(size), ir)
    };
    let ty = old.with_shape_and_layout(ir, &shape_of(&sizes)?, old.layout(ir)).ok()?;
    if ty == old {
        return None;
    }
    let (_, remaining) = Bound::split(ir, &sizes);
    rebuild(*op, rw, ty, |rw| op.with_sizes(rw, &remaining, ty))
}

/// Erases a buffer that is only written and freed, with the ops that do so.
pub(super) fn erase_if_never_read<T: TypedOp>(op: T, rw: &mut Rewriter<'_>) -> Option<()> {
    let buffer = op.result(rw, 0);
    let only_writes_or_frees = |user: Op| match user.cast::<Store>(rw) {
        Some(store) => store.value(rw) != buffer,
        None => user.is::<Dealloc>(rw),
    };
    if !buffer.users(rw).all(only_writes_or_frees) {
        return None;
    }
    while let Some(at) = buffer.first_use(rw) {
        rw.erase_op(at.owner());
    }
    rw.erase_op(*op);
    Some(())
}
