//! The dialect's folds. Most of them use the operand of a cast in place of its result.

use std::iter::successors;

use smallvec::SmallVec;

use super::access::may_have_same_shape;
use super::window::constant_of;
use super::*;
use crate::context::{self, Attribute, NamedAttribute, Type};
use crate::definition::{AsAttribute, Bound};
use crate::dialects::arith::fold::producer;
use crate::ir::{Ir, Op, Value};
use crate::rewrite::{Fold, Folded};

type Constants<'a> = &'a [Option<Attribute>];

macro_rules! fold_casts_into {
    ($($op:ty),*) => {$(
        impl Fold for $op {
            #[inline]
            fn fold(self, ir: &Ir, _: Constants<'_>) -> Option<Folded> {
                bypass_cast(*self, ir)
            }
        }
    )*};
}

fold_casts_into!(Load, Dealloc, Prefetch, AtomicRmw, DmaStart, DmaWait);

impl Fold for Store {
    #[inline]
    fn fold(self, ir: &Ir, _: Constants<'_>) -> Option<Folded> {
        // The stored value may be a memref too, and has to keep its type.
        with_operand(*self, ir, 1, ranked_cast_source(self.memref(ir), ir)?)
    }
}

impl Fold for Copy {
    fn fold(self, ir: &Ir, _: Constants<'_>) -> Option<Folded> {
        [(0, 1), (1, 0)].into_iter().find_map(|(number, other)| {
            let source = more_static_source(self.operand(ir, number), ir)?;
            if !may_have_same_shape(ir, source.ty(ir), self.operand(ir, other).ty(ir)) {
                return None;
            }
            with_operand(*self, ir, number, source)
        })
    }
}

impl Fold for Cast {
    fn fold(self, ir: &Ir, _: Constants<'_>) -> Option<Folded> {
        unchanged_source(*self, ir).or_else(|| {
            let source = ranked_cast_source(self.source(ir), ir)?;
            if !Self::is_valid(ir, source.ty(ir), self.result(ir).ty(ir)) {
                return None;
            }
            with_operand(*self, ir, 0, source)
        })
    }
}

impl Fold for MemorySpaceCast {
    fn fold(self, ir: &Ir, _: Constants<'_>) -> Option<Folded> {
        unchanged_source(*self, ir).or_else(|| {
            with_operand(*self, ir, 0, producer::<Self>(self.source(ir), ir)?.source(ir))
        })
    }
}

impl Fold for AssumeAlignment {
    fn fold(self, ir: &Ir, _: Constants<'_>) -> Option<Folded> {
        let earlier = producer::<Self>(self.memref(ir), ir)?;
        (earlier.alignment(ir) == self.alignment(ir)).then(|| self.memref(ir).into())
    }
}

impl Fold for Rank {
    fn fold(self, ir: &Ir, _: Constants<'_>) -> Option<Folded> {
        let rank = self.memref(ir).ty(ir).shape(ir)?.len();
        Some(Attribute::from_i64(ir, Type::index(ir), rank as i64).into())
    }
}

impl Fold for Dim {
    fn fold(self, ir: &Ir, constants: Constants<'_>) -> Option<Folded> {
        let source = self.source(ir);
        let (index, shape) = (constants[1]?.as_i64(ir)?, source.ty(ir).shape(ir)?);
        let index = usize::try_from(index).ok()?;
        if let context::Dim::Fixed(size) = *shape.get(index)? {
            return Some(Attribute::from_i64(ir, Type::index(ir), size.cast_signed()).into());
        }
        let place = shape[..index].iter().filter(|&&dim| dim == context::Dim::Dynamic).count();
        match dynamic_size(source, place, ir) {
            Some(size) => Some(size.into()),
            None => bypass_cast(*self, ir),
        }
    }
}

impl Fold for SubView {
    fn fold(self, ir: &Ir, _: Constants<'_>) -> Option<Folded> {
        let folded = unchanged_source(*self, ir)?;
        let outer = producer::<Self>(self.source(ir), ir);
        let has_same_sizes = outer.is_some_and(|outer| outer.sizes(ir).eq(self.sizes(ir)));
        let is_static = MemRefType::of(self.result(ir), ir).is_fully_static(ir);
        (is_static || (has_same_sizes && is_dense_from_origin(self, ir))).then_some(folded)
    }
}

/// A longer chain of views is left alone. Following it from each of its links would be quadratic.
const MAX_VIEWS_SKIPPED: usize = 16;

impl Fold for ReinterpretCast {
    fn fold(self, ir: &Ir, _: Constants<'_>) -> Option<Folded> {
        let first = same_buffer_source(self.source(ir), ir);
        let views = successors(first, |&view| same_buffer_source(view, ir));
        if let Some((skipped, source)) = views.enumerate().take(MAX_VIEWS_SKIPPED + 1).last()
            && skipped < MAX_VIEWS_SKIPPED
        {
            return with_operand(*self, ir, 0, source);
        }
        let folded = unchanged_source(*self, ir)?;
        MemRefType::of(self.result(ir), ir).is_fully_static(ir).then_some(folded)
    }
}

impl Fold for View {
    fn fold(self, ir: &Ir, constants: Constants<'_>) -> Option<Folded> {
        let is_whole = constants[1]?.as_i64(ir)? == 0 && self.dynamic_sizes(ir).len() == 0;
        unchanged_source(*self, ir).filter(|_| is_whole)
    }
}

impl Fold for Transpose {
    fn fold(self, ir: &Ir, _: Constants<'_>) -> Option<Folded> {
        let order = self.permutation(ir).order(ir);
        if order.clone().eq(0..order.len())
            && let Some(folded) = unchanged_source(*self, ir)
        {
            return Some(folded);
        }
        let first = producer::<Self>(self.source(ir), ir)?;
        let first_order: SmallVec<[_; 8]> = first.permutation(ir).order(ir).collect();
        let both: SmallVec<[_; 8]> = order.map(|dim| first_order[dim]).collect();
        let both = Permutation::new(ir, &both)?.into_attribute(ir);
        let properties = Attribute::dictionary(ir, [NamedAttribute::new(ir, "permutation", both)]);
        let operands = [first.source(ir)].into_iter().collect();
        Some(Folded::InPlace { operands, properties: Some(properties) })
    }
}

impl Fold for ExpandShape {
    fn fold(self, ir: &Ir, _: Constants<'_>) -> Option<Folded> {
        unchanged_source(*self, ir).or_else(|| {
            let collapse = producer::<CollapseShape>(self.source(ir), ir)?;
            let original = collapse.source(ir);
            let shape = original.ty(ir).shape(ir)?;
            // The sizes are the original ones if the elements can be divided in only one way.
            let reassociation = self.reassociation(ir);
            let is_undone = original.ty(ir) == self.result(ir).ty(ir)
                && (count_fixes_sizes(shape)
                    || (reassociation == collapse.reassociation(ir)
                        && reassociation.groups(ir).all(|group| count_fixes_sizes(&shape[group]))));
            is_undone.then(|| original.into())
        })
    }
}

impl Fold for CollapseShape {
    fn fold(self, ir: &Ir, _: Constants<'_>) -> Option<Folded> {
        unchanged_source(*self, ir).or_else(|| {
            let expand = producer::<ExpandShape>(self.source(ir), ir)?;
            let original = expand.source(ir);
            let is_undone = original.ty(ir) == self.result(ir).ty(ir)
                && (count_fixes_sizes(original.ty(ir).shape(ir)?)
                    || self.reassociation(ir) == expand.reassociation(ir));
            is_undone.then(|| original.into())
        })
    }
}

/// Whether the number of elements determines all sizes of a shape.
pub(super) fn count_fixes_sizes(shape: &[context::Dim]) -> bool {
    match shape.iter().filter(|&&dim| dim == context::Dim::Dynamic).count() {
        0 => true,
        1 => !shape.contains(&context::Dim::Fixed(0)),
        _ => false,
    }
}

/// Whether all offsets are known to be 0, and all strides 1.
pub(super) fn is_dense_from_origin(op: SubView, ir: &Ir) -> bool {
    are_all(op.offsets(ir), 0, ir) && are_all(op.strides(ir), 1, ir)
}

/// The ranked operand of the cast that defines `memref`.
#[inline]
pub(super) fn ranked_cast_source(memref: Value, ir: &Ir) -> Option<Value> {
    let source = producer::<Cast>(memref, ir)?.source(ir);
    source.ty(ir).shape(ir).map(|_| source)
}

/// The operand of the cast that defines `memref`, if its type fixes all that the result's does.
pub(super) fn more_static_source(memref: Value, ir: &Ir) -> Option<Value> {
    let cast = producer::<Cast>(memref, ir)?;
    cast.only_loses_information(ir).then(|| cast.source(ir))
}

fn are_all(mut bounds: impl Iterator<Item = Bound>, number: i64, ir: &Ir) -> bool {
    bounds.all(|bound| constant_of(bound, ir) == Some(number))
}

/// The first operand, if it has the type of the result.
fn unchanged_source(op: Op, ir: &Ir) -> Option<Folded> {
    let source = op.operand(ir, 0);
    (source.ty(ir) == op.result(ir, 0).ty(ir)).then(|| source.into())
}

/// The op with the first of its operands that is a cast of a ranked memref replaced by that memref.
#[inline]
fn bypass_cast(op: Op, ir: &Ir) -> Option<Folded> {
    let mut operands = op.operands(ir).enumerate();
    let (number, source) =
        operands.find_map(|(number, operand)| Some((number, ranked_cast_source(operand, ir)?)))?;
    with_operand(op, ir, number, source)
}

fn with_operand(op: Op, ir: &Ir, number: usize, value: Value) -> Option<Folded> {
    let mut operands: SmallVec<_> = op.operands(ir).collect();
    operands[number] = value;
    Some(Folded::InPlace { operands, properties: op.properties(ir) })
}

/// The operand that gives the `?` with number `place` in the shape of `memref`.
fn dynamic_size(memref: Value, place: usize, ir: &Ir) -> Option<Value> {
    let op = memref.defining_op(ir)?;
    if op.is::<Alloc>(ir) || op.is::<Alloca>(ir) {
        Some(op.operand(ir, place))
    } else if let Some(view) = op.cast::<View>(ir) {
        view.dynamic_sizes(ir).nth(place)
    } else {
        op.cast::<SubView>(ir)?.dynamic_sizes(ir).nth(place)
    }
}

/// The memref that `view` is a view of, where a `reinterpret_cast` can use either.
fn same_buffer_source(view: Value, ir: &Ir) -> Option<Value> {
    if let Some(cast) = producer::<ReinterpretCast>(view, ir) {
        Some(cast.source(ir))
    } else if let Some(cast) = producer::<Cast>(view, ir) {
        Some(cast.source(ir))
    } else {
        let subview = producer::<SubView>(view, ir)?;
        are_all(subview.offsets(ir), 0, ir).then(|| subview.source(ir))
    }
}
