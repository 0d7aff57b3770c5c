//! The canonicalization patterns of memref.
//!
//! Most of them move what is known about a memref into its type. They build an op with the more
//! static type and cast its result back, and the folds then remove that cast from its users.

mod allocation;
mod reshape;
mod scope;
mod view;

use super::*;
use crate::context::{self, Type};
use crate::ir::{Ir, Op, Value};
use crate::rewrite::{Canonicalize, PatternInfo, PatternSet, Rewriter};

/// Implements [`Canonicalize`]. A pattern that is marked `local` makes that promise of [`PatternInfo`].
macro_rules! canonical_patterns {
    ($($op:ty: $($pattern:path $([$local:ident])?),+;)*) => {$(
        impl Canonicalize for $op {
            const STAYS_INSIDE: bool = true;

            fn add_patterns(patterns: &mut PatternSet) {
                $(patterns.add_with::<Self>(PatternInfo::new(stringify!($pattern))$(.$local())?, $pattern);)+
            }
        }
    )*};
}

canonical_patterns! {
    Alloc: allocation::make_sizes_static, allocation::erase_if_never_read;
    Alloca: allocation::make_sizes_static, allocation::erase_if_never_read;
    Realloc: allocation::erase_if_never_read;
    AllocaScope: scope::inline_scope, scope::hoist_allocas;
    Copy: erase_empty_copy [local];
    Dim: reshape::load_size_of_reshape;
    ExtractStridedMetadata: view::use_static_metadata, view::extract_from_cast_source;
    SubView: view::make_subview_static [local], view::subview_cast_source [local],
        view::remove_whole_subview [local];
    ReinterpretCast: view::reinterpret_original [local], view::make_reinterpretation_static [local];
    View: allocation::make_sizes_static, view::view_allocation [local];
    CollapseShape:
        reshape::merge_collapses [local],
        reshape::merge_collapse_of_expansion [local],
        reshape::collapse_cast_source [local];
    ExpandShape:
        reshape::merge_expansions [local],
        reshape::merge_expansion_of_collapse [local],
        reshape::expand_cast_source [local];
}

fn erase_empty_copy(op: Copy, rw: &mut Rewriter<'_>) -> Option<()> {
    let is_empty =
        |ty: Type| ty.shape(rw).is_some_and(|shape| shape.contains(&context::Dim::Fixed(0)));
    let does_nothing = op.source(rw) == op.target(rw) || op.operand_types(rw).any(is_empty);
    does_nothing.then(|| rw.erase_op(*op))
}

/// Replaces `op` by the op that `build` makes, whose result has the type `ty`, and which gets the
/// attributes of `op`. Does nothing if that result cannot be cast to the old type.
fn rebuild(
    op: Op,
    rw: &mut Rewriter<'_>,
    ty: MemRefType,
    build: impl FnOnce(&mut Rewriter<'_>) -> Op,
) -> Option<()> {
    if !Cast::is_valid(rw, *ty, *result_type(op, rw)) {
        return None;
    }
    let new = build(rw);
    rw.copy_attributes(op, new);
    replace_with_cast(op, rw, new.result(rw, 0))
}

/// Replaces `op` by `memref`, through a cast if their types differ. Does nothing if there is no such
/// cast.
fn replace_with_cast(op: Op, rw: &mut Rewriter<'_>, memref: Value) -> Option<()> {
    let (from, to) = (memref.ty(rw), *result_type(op, rw));
    if !Cast::is_valid(rw, from, to) {
        return None;
    }
    let new = if from == to { memref } else { Cast::build(rw, memref, to).result(rw) };
    rw.replace_op(op, &[new]);
    Some(())
}

fn result_type(op: Op, ir: &Ir) -> MemRefType {
    MemRefType::of(op.result(ir, 0), ir)
}
