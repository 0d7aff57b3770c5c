//! Patterns for the ops that have offsets, sizes and strides.

use super::{rebuild, replace_with_cast, result_type};
use crate::definition::Bound;
use crate::dialects::arith::Constant;
use crate::dialects::arith::fold::producer;
use crate::dialects::memref::fold::{is_dense_from_origin, more_static_source, ranked_cast_source};
use crate::dialects::memref::layout::size_of_dim;
use crate::dialects::memref::subview::{dim_out_of_bounds, subview_type};
use crate::dialects::memref::view::reinterpreted_type;
use crate::dialects::memref::window::{Window, constant_of};
use crate::dialects::memref::{
    Alloc, ExtractStridedMetadata, MemRefType, ReinterpretCast, SubView, View,
};
use crate::ir::Value;
use crate::rewrite::Rewriter;

/// Makes constant operands static.
pub(super) fn make_subview_static(op: SubView, rw: &mut Rewriter<'_>) -> Option<()> {
    op.operands(rw).find(|operand| operand.is_constant(rw))?;
    let window = op.window(rw).with_constants(rw)?;
    rebuild_subview(op, rw, op.source(rw), &window)
}

/// Looks through a cast that makes the source's type less static.
pub(super) fn subview_cast_source(op: SubView, rw: &mut Rewriter<'_>) -> Option<()> {
    let source = more_static_source(op.source(rw), rw)?;
    let window = op.window(rw);
    rebuild_subview(op, rw, source, &window)
}

fn rebuild_subview(
    op: SubView,
    rw: &mut Rewriter<'_>,
    source: Value,
    window: &Window,
) -> Option<()> {
    let source_type = MemRefType::of(source, rw);
    // A view that is out of bounds may be in code that never runs, and so has to stay valid.
    if dim_out_of_bounds(source_type.shape(rw), window).is_some() {
        return None;
    }
    let ty = subview_type(rw, source_type, window, &op.kept_dims(rw))?;
    rebuild(*op, rw, ty, |rw| *SubView::from_window(rw, source, window, ty))
}

/// Replaces a view of all elements by its source.
pub(super) fn remove_whole_subview(op: SubView, rw: &mut Rewriter<'_>) -> Option<()> {
    let source = op.source(rw);
    let ty = MemRefType::of(source, rw);
    let is_whole =
        |(size, &dim)| size_of_dim(dim).is_some_and(|all| constant_of(size, rw) == Some(all));
    if !op.sizes(rw).zip(ty.shape(rw)).all(is_whole) || !is_dense_from_origin(op, rw) {
        return None;
    }
    replace_with_cast(*op, rw, source)
}

/// Looks through the op that has taken a memref apart. If all its parts are put together again, the
/// result is that memref.
pub(super) fn reinterpret_original(op: ReinterpretCast, rw: &mut Rewriter<'_>) -> Option<()> {
    let parts = producer::<ExtractStridedMetadata>(op.source(rw), rw)?;
    let original = parts.source(rw);
    let ty = MemRefType::of(original, rw);
    let (window, known) = (op.window(rw), ty.metadata(rw)?);
    let is_original = |(bound, (part, known)): (Bound, (_, Option<i64>))| {
        bound == Bound::Dynamic(part) || (known.is_some() && constant_of(bound, rw) == known)
    };
    let is_rebuilt = result_type(*op, rw).rank(rw) == ty.rank(rw)
        && window.bounds().zip(parts.results(rw).skip(1).zip(known)).all(is_original);
    if !is_rebuilt || replace_with_cast(*op, rw, original).is_none() {
        rw.set_operand(*op, 0, original);
    }
    Some(())
}

/// Makes constant operands static.
pub(super) fn make_reinterpretation_static(
    op: ReinterpretCast,
    rw: &mut Rewriter<'_>,
) -> Option<()> {
    op.operands(rw).find(|operand| operand.is_constant(rw))?;
    let (window, source) = (op.window(rw).with_constants(rw)?, op.source(rw));
    let ty = reinterpreted_type(rw, source.ty(rw), &window)?;
    rebuild(*op, rw, ty, |rw| *ReinterpretCast::from_window(rw, source, &window, ty))
}

/// Looks through the cast of an allocation.
pub(super) fn view_allocation(op: View, rw: &mut Rewriter<'_>) -> Option<()> {
    let buffer = ranked_cast_source(op.source(rw), rw)?;
    let is_suitable = buffer.defined_by::<Alloc>(rw).is_some()
        && MemRefType::of(buffer, rw).has_identity_layout(rw);
    is_suitable.then(|| rw.set_operand(*op, 0, buffer))
}

/// Replaces the numbers that the source's type fixes by constants.
pub(super) fn use_static_metadata(op: ExtractStridedMetadata, rw: &mut Rewriter<'_>) -> Option<()> {
    let mut has_changed = false;
    for (place, known) in MemRefType::of(op.source(rw), rw).metadata(rw)?.into_iter().enumerate() {
        let part = op.result(rw, 1 + place);
        if let Some(number) = known
            && !part.use_empty(rw)
        {
            let constant = Constant::index(rw, number).result(rw);
            rw.replace_all_uses_with(part, constant);
            has_changed = true;
        }
    }
    has_changed.then_some(())
}

/// Looks through a cast, once [`use_static_metadata`] has used what that tells.
pub(super) fn extract_from_cast_source(
    op: ExtractStridedMetadata,
    rw: &mut Rewriter<'_>,
) -> Option<()> {
    let source = ranked_cast_source(op.source(rw), rw)?;
    rw.set_operand(*op, 0, source);
    Some(())
}
