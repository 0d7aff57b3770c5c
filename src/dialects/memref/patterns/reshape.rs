//! Patterns for reshapes. Two in a row become one only if their memrefs have the identity layout,
//! so that any dimensions can be joined.

use smallvec::SmallVec;

use super::{rebuild, replace_with_cast, result_type};
use crate::context::{self, Type};
use crate::definition::Bound;
use crate::dialects::arith::fold::producer;
use crate::dialects::arith::{Constant, IndexCast, MulI};
use crate::dialects::memref::fold::{count_fixes_sizes, more_static_source};
use crate::dialects::memref::layout::{mul, size_of_dim};
use crate::dialects::memref::reassociation::Ends;
use crate::dialects::memref::window::{Bounds, fold_extents, shape_of};
use crate::dialects::memref::{
    CollapseShape, Dim, ExpandShape, Load, MemRefType, Reassociation, Reshape,
};
use crate::ir::{Build, InsertPoint, Ir, Op, Value};
use crate::rewrite::Rewriter;

/// `dim(reshape(source, shape), i)` is `shape[i]`, as that is at the time of the `reshape`.
pub(super) fn load_size_of_reshape(op: Dim, rw: &mut Rewriter<'_>) -> Option<()> {
    let reshape = producer::<Reshape>(op.source(rw), rw)?;
    let (block, index) = (reshape.parent_block(rw)?, op.index(rw));
    // The load needs its index to be defined there, and must not run where it could be out of bounds.
    let is_defined_later = index.defining_op(rw).is_some_and(|definition| {
        definition.parent_block(rw) == Some(block) && !definition.is_before_in_block(rw, *reshape)
    });
    let known = op.known_dimension(rw);
    let can_use_index = op.parent_block(rw) == Some(block) && !is_defined_later;
    if known.is_none() && !can_use_index {
        return None;
    }
    let size = rw.with_insert_point(InsertPoint::After(*reshape), |rw| {
        let index = known.map_or(index, |dim| Constant::index(rw, dim as i64).result(rw));
        let size = Load::build(rw, reshape.shape(rw), &[index]).result(rw);
        if size.ty(rw).is_index(rw) {
            size
        } else {
            IndexCast::build(rw, size, Type::index(rw)).result(rw)
        }
    });
    rw.replace_op(*op, &[size]);
    Some(())
}

pub(super) fn merge_collapses(op: CollapseShape, rw: &mut Rewriter<'_>) -> Option<()> {
    let first = producer::<CollapseShape>(op.source(rw), rw)?;
    let ends = nest(&op.reassociation(rw).ends(rw), &first.reassociation(rw).ends(rw));
    replace_with_collapse(*op, rw, first.source(rw), &ends)
}

pub(super) fn merge_expansions(op: ExpandShape, rw: &mut Rewriter<'_>) -> Option<()> {
    let first = producer::<ExpandShape>(op.source(rw), rw)?;
    let ends = nest(&first.reassociation(rw).ends(rw), &op.reassociation(rw).ends(rw));
    replace_with_expansion(*op, rw, first.source(rw), &ends, |rw| op.output_shape(rw).collect())
}

/// Merges the two if the groups of one are made of whole groups of the other.
pub(super) fn merge_collapse_of_expansion(op: CollapseShape, rw: &mut Rewriter<'_>) -> Option<()> {
    let expand = producer::<ExpandShape>(op.source(rw), rw)?;
    let (source, reassociation) = (expand.source(rw), op.reassociation(rw));
    let (from, to) = (expand.reassociation(rw).ends(rw), reassociation.ends(rw));
    if from == to {
        return replace_with_cast(*op, rw, source);
    }
    if from.len() > to.len() {
        return replace_with_collapse(*op, rw, source, &unnest(&to, &from)?);
    }
    replace_with_expansion(*op, rw, source, &unnest(&from, &to)?, |rw| {
        let (sizes, groups): (Bounds, SmallVec<[_; 4]>) =
            (expand.output_shape(rw).collect(), reassociation.groups(rw).collect());
        groups.into_iter().map(|group| multiply(rw, &sizes[group])).collect()
    })
}

/// Merges the two if, for each dimension between them, one of its two groups collapses to the other.
pub(super) fn merge_expansion_of_collapse(op: ExpandShape, rw: &mut Rewriter<'_>) -> Option<()> {
    let collapse = producer::<CollapseShape>(op.source(rw), rw)?;
    let source = collapse.source(rw);
    let from = (MemRefType::of(source, rw).shape(rw), collapse.reassociation(rw));
    let to = (result_type(*op, rw).shape(rw), op.reassociation(rw));
    if from.0.len() > to.0.len() {
        let ends = regroup(from, to, rw)?;
        return replace_with_collapse(*op, rw, source, &ends);
    }
    let ends = regroup(to, from, rw).filter(|_| from.0.len() < to.0.len())?;
    replace_with_expansion(*op, rw, source, &ends, |rw| op.output_shape(rw).collect())
}

pub(super) fn collapse_cast_source(op: CollapseShape, rw: &mut Rewriter<'_>) -> Option<()> {
    let (source, reassociation) = (more_static_source(op.source(rw), rw)?, op.reassociation(rw));
    let ty = reassociation.collapse(rw, MemRefType::of(source, rw))?;
    rebuild(*op, rw, ty, |rw| *CollapseShape::build(rw, source, reassociation, *ty))
}

pub(super) fn expand_cast_source(op: ExpandShape, rw: &mut Rewriter<'_>) -> Option<()> {
    let (source, reassociation) = (more_static_source(op.source(rw), rw)?, op.reassociation(rw));
    let sizes = fold_extents(op.output_shape(rw), rw);
    let ty = reassociation.expand(rw, MemRefType::of(source, rw), &shape_of(&sizes)?)?;
    rebuild(*op, rw, ty, |rw| *ExpandShape::with_type(rw, source, reassociation, &sizes, ty))
}

/// Replaces `op` by a collapse of `source`, if that has the same type.
fn replace_with_collapse(
    op: Op,
    rw: &mut Rewriter<'_>,
    source: Value,
    ends: &[usize],
) -> Option<()> {
    let (reassociation, ty) = (Reassociation::from_ends(rw, ends), result_type(op, rw));
    reassociation.collapse(rw, without_layout(source, rw)?).filter(|&new| new == ty)?;
    rebuild(op, rw, ty, |rw| *CollapseShape::build(rw, source, reassociation, *ty))
}

/// Replaces `op` by an expansion of `source`, if that has the same type.
fn replace_with_expansion(
    op: Op,
    rw: &mut Rewriter<'_>,
    source: Value,
    ends: &[usize],
    build_sizes: impl FnOnce(&mut Rewriter<'_>) -> Bounds,
) -> Option<()> {
    let (reassociation, ty) = (Reassociation::from_ends(rw, ends), result_type(op, rw));
    reassociation.expand(rw, without_layout(source, rw)?, ty.shape(rw)).filter(|&new| new == ty)?;
    rebuild(op, rw, ty, |rw| {
        let sizes = build_sizes(rw);
        *ExpandShape::with_type(rw, source, reassociation, &sizes, ty)
    })
}

fn without_layout(memref: Value, ir: &Ir) -> Option<MemRefType> {
    Some(MemRefType::of(memref, ir)).filter(|ty| ty.has_identity_layout(ir))
}

/// The groups of dimensions that result if `outer` groups the groups of `inner`.
fn nest(outer: &[usize], inner: &[usize]) -> Ends {
    outer.iter().map(|&end| inner[end - 1]).collect()
}

/// The inverse of [`nest`]: how the groups of `inner` are grouped into those of `nested`.
fn unnest(nested: &[usize], inner: &[usize]) -> Option<Ends> {
    nested.iter().map(|end| Some(inner.binary_search(end).ok()? + 1)).collect()
}

/// A shape, and how it is collapsed.
type Grouped<'a> = (&'a [context::Dim], Reassociation);

/// How `fine` collapses to `coarse`, given that both collapse to the same memref.
fn regroup(
    (fine, fine_groups): Grouped<'_>,
    (coarse, coarse_groups): Grouped<'_>,
    ir: &Ir,
) -> Option<Ends> {
    if fine_groups.groups(ir).len() == 0 {
        return find_groups(fine, coarse);
    }
    let mut ends = Ends::new();
    for (from, to) in fine_groups.groups(ir).zip(coarse_groups.groups(ir)) {
        let found = find_groups(&fine[from.clone()], &coarse[to])?;
        ends.extend(found.into_iter().map(|end| from.start + end));
    }
    Some(ends)
}

/// How `fine` collapses to `coarse`, given that both have the same number of elements.
///
/// Static sizes take the dimensions that they need from the two ends, and a dynamic one takes what
/// is left between. Without one, the last group takes the dimensions of size 1 that are left.
fn find_groups(fine: &[context::Dim], coarse: &[context::Dim]) -> Option<Ends> {
    if !count_fixes_sizes(coarse) {
        return None;
    }
    let Some(last) = coarse.len().checked_sub(1) else { return Some(Ends::new()) };
    let flexible = coarse.iter().position(|&dim| dim == context::Dim::Dynamic).unwrap_or(last);
    let (mut ends, mut start, mut end) = (Ends::from_elem(0, coarse.len()), 0, fine.len());
    for group in 0..flexible {
        start += count_factors(fine[start..].iter(), coarse[group])?;
        ends[group] = start;
    }
    for group in (flexible + 1..=last).rev() {
        ends[group] = end;
        end -= count_factors(fine[start..end].iter().rev(), coarse[group])?;
    }
    ends[flexible] = end;
    (start < end).then_some(ends)
}

/// The least number of `dims`, one or more, whose sizes multiply to that of `product`.
fn count_factors<'a>(
    mut dims: impl Iterator<Item = &'a context::Dim>,
    product: context::Dim,
) -> Option<usize> {
    let mut so_far = Some(1_i64);
    let last = dims.position(|&dim| {
        so_far = size_of_dim(dim).and_then(|size| so_far?.checked_mul(size));
        so_far == size_of_dim(product)
    });
    Some(last? + 1)
}

/// The product of some sizes, which is static if they are all constant and it does not overflow.
fn multiply(rw: &mut Rewriter<'_>, sizes: &[Bound]) -> Bound {
    let (mut constant, mut factors) = (1, SmallVec::<[Value; 4]>::new());
    for size in fold_extents(sizes.iter().copied(), rw) {
        match (mul(Some(constant), size.as_static()), size) {
            (_, Bound::Dynamic(value)) => factors.push(value),
            (Some(product), _) => constant = product,
            (None, Bound::Static(size)) => factors.push(Constant::index(rw, size).result(rw)),
        }
    }
    if !factors.is_empty() && constant != 1 {
        factors.push(Constant::index(rw, constant).result(rw));
    }
    let product = factors.into_iter().reduce(|lhs, rhs| MulI::build(rw, lhs, rhs).result(rw));
    product.map_or(Bound::Static(constant), Bound::Dynamic)
}
