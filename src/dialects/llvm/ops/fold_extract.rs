//! The fold of `llvm.extractvalue`.

use smallvec::SmallVec;

use super::aggregates::POSITION;
use crate::context::{Attribute, AttributeKind, Context, DenseElements, Type, TypeKind};
use crate::dialects::arith::fold::producer;
use crate::dialects::llvm::{ExtractValue, InsertValue, PoisonAttr, UndefAttr, ZeroAttr};
use crate::ir::{Ir, Value};
use crate::rewrite::{Fold, Folded};

/// It looks through extractions, constants and insertions for where the part comes from.
impl Fold for ExtractValue {
    fn fold(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        let mut position = Position::from_iter(self.position(ir).values(ir));
        if let Some(constant) = constants[0] {
            return position
                .iter()
                .try_fold(constant, |whole, &index| constant_part(ir, whole, index))
                .map(Folded::from);
        }
        let container = match producer::<Self>(self.container(ir), ir) {
            Some(outer) => {
                position.insert_many(0, outer.position(ir).values(ir));
                outer.container(ir)
            }
            None => skip_insertions(ir, self.container(ir), &mut position)?,
        };
        if position.is_empty() {
            return Some(container.into());
        }
        let properties =
            self.properties(ir)?.with(ir, POSITION, Attribute::i64_array(ir, &position));
        Some(Folded::InPlace { operands: [container][..].into(), properties: Some(properties) })
    }
}

type Position = SmallVec<[i64; 4]>;

/// An earlier value that holds the part of `container` at `position`, which becomes its position there.
fn skip_insertions(ir: &Ir, container: Value, position: &mut Position) -> Option<Value> {
    /// Without a bound, extracting each part of a large aggregate would take quadratic time.
    const LONGEST_CHAIN: usize = 256;

    let mut source = container;
    for _ in 0..LONGEST_CHAIN {
        let Some(insertion) = producer::<InsertValue>(source, ir) else {
            return (source != container).then_some(source);
        };
        let inserted = insertion.position(ir).values(ir);
        if inserted.clone().zip(&*position).any(|(a, &b)| a != b) {
            source = insertion.container(ir);
        } else if inserted.len() <= position.len() {
            position.drain(..inserted.len());
            source = insertion.value(ir);
        } else {
            // The insertion changes only some of the part.
            return (source != container).then_some(source);
        }
    }
    None
}

fn constant_part(ctx: &Context, whole: Attribute, index: i64) -> Option<Attribute> {
    let index = u64::try_from(index).ok()?;
    match whole.kind(ctx) {
        AttributeKind::Array(items) => items.get(index as usize).copied(),
        AttributeKind::DenseElements(elements) => element_at(ctx, elements, index),
        _ => {
            let is_uniform = whole.cast::<ZeroAttr>(ctx).is_some()
                || whole.cast::<UndefAttr>(ctx).is_some()
                || whole.cast::<PoisonAttr>(ctx).is_some();
            is_uniform.then_some(whole)
        }
    }
}

/// An element of a list. A complex number becomes an array of its two parts.
fn element_at(ctx: &Context, elements: &DenseElements, index: u64) -> Option<Attribute> {
    if elements.ty().shape(ctx)?.len() != 1 || index >= elements.len() {
        return None;
    }
    let (values, place) = (elements.values(), if elements.is_splat() { 0 } else { index as usize });
    let number = |ty: Type, place: usize| match values.float(place) {
        Some(float) => Some(Attribute::float(ctx, float)),
        None => Attribute::new(ctx, AttributeKind::Int { ty, value: values.int(place)? }).ok(),
    };
    let ty = elements.ty().element_type(ctx)?;
    match *ty.kind(ctx) {
        TypeKind::Complex(part) => {
            Some(Attribute::array(ctx, &[number(part, 2 * place)?, number(part, 2 * place + 1)?]))
        }
        _ => number(ty, place),
    }
}
