//! Computing on constants: scalars, splats and dense elements alike.
//!
//! A splat stays a splat. Whatever would pass the context's limits is not folded.

use crate::context::limits::MAX_CONSTANT_WIDTH;
use crate::context::{Attribute, AttributeKind, DenseElements, Float, Int, Scalars, Type};
use crate::dialects::ub::is_poison;
use crate::ir::{Ir, Op};
use crate::rewrite::Folded;

/// Folds an op with one result, if all its `N` operands are constant or one is poison.
#[inline(always)]
pub(in crate::dialects) fn evaluate<A: Number, R: Number, const N: usize>(
    op: Op,
    ir: &Ir,
    constants: &[Option<Attribute>],
    compute: impl Fn(&[A; N]) -> Option<R>,
) -> Option<Folded> {
    match constants[..N].iter().flatten().count() {
        0 => return None,
        count if count < N => return poison_among(constants, ir).map(Folded::from),
        _ => {}
    }
    map(ir, op.result(ir, 0).ty(ir), constants, &compute).map(Folded::from)
}

/// The constant of type `ty` that `compute` gives for each element of `N` constants, unless it
/// fails for one. If one of the constants is poison, so is the result.
pub(in crate::dialects) fn map<A: Number, R: Number, const N: usize>(
    ir: &Ir,
    ty: Type,
    constants: &[Option<Attribute>],
    compute: &dyn Fn(&[A; N]) -> Option<R>,
) -> Option<Attribute> {
    if let Some(numbers) = all(|index| A::of_scalar(constants[index]?.kind(ir))) {
        return Attribute::new(ir, compute(&numbers)?.into_scalar(ty)).ok();
    }
    let Some(inputs): Option<[_; N]> = all(|index| constants[index]?.as_dense_elements(ir)) else {
        return poison_among(constants, ir);
    };
    let full = inputs.iter().find(|input| !input.is_splat());
    let count = full.map_or(1, |input| input.values().len());
    let budget = budget(&inputs.map(DenseElements::values));
    let mut bytes = Vec::new();
    for place in 0..count {
        let numbers = all(|index| {
            let input = inputs[index];
            A::of_elements(input.values(), if input.is_splat() { 0 } else { place })
        })?;
        compute(&numbers)?.write(&mut bytes);
        if bytes.len() > budget {
            return None;
        }
    }
    dense(ir, ty, bytes)
}

fn poison_among(constants: &[Option<Attribute>], ir: &Ir) -> Option<Attribute> {
    constants.iter().flatten().copied().find(|&constant| is_poison(constant, ir))
}

/// `value` as a constant of an integer type, or as a splat if `ty` has a static shape.
pub(in crate::dialects) fn int_like(ir: &Ir, ty: Type, value: i64) -> Option<Attribute> {
    let value = Int::from_i64(int_width(ir, ty)?, value);
    if ty.element_type(ir).is_none() {
        return Attribute::new(ir, value.into_scalar(ty)).ok();
    }
    let mut bytes = Vec::new();
    value.write(&mut bytes);
    dense(ir, ty, bytes)
}

/// The width of an integer type or of its elements, if a constant can be that wide.
#[inline]
pub(in crate::dialects) fn int_width(ir: &Ir, ty: Type) -> Option<u32> {
    element(ir, ty).constant_width(ir).filter(|&width| width <= MAX_CONSTANT_WIDTH)
}

#[inline]
pub(super) fn element(ir: &Ir, ty: Type) -> Type {
    ty.element_type(ir).unwrap_or(ty)
}

/// The most bytes that a result may take, so that memory stays proportional to the size of the
/// inputs.
pub(super) fn budget(inputs: &[&Scalars]) -> usize {
    const MAX_GROWTH: usize = 16;
    const ALWAYS_ALLOWED: usize = 1 << 12;
    let size: usize = inputs.iter().map(|input| input.byte_len()).sum();
    size.saturating_mul(MAX_GROWTH).max(ALWAYS_ALLOWED)
}

pub(super) fn dense(ir: &Ir, ty: Type, bytes: Vec<u8>) -> Option<Attribute> {
    let elements = DenseElements::from_bytes(ir, ty, bytes).ok()?;
    Attribute::new(ir, AttributeKind::DenseElements(elements)).ok()
}

/// An element of a constant: an integer or a float.
pub(in crate::dialects) trait Number: Sized {
    fn of_scalar(kind: &AttributeKind) -> Option<Self>;
    fn of_elements(values: &Scalars, index: usize) -> Option<Self>;
    fn into_scalar(self, ty: Type) -> AttributeKind;
    /// Appends it as [`Scalars`] stores it.
    fn write(&self, bytes: &mut Vec<u8>);
}

impl Number for Int {
    #[inline]
    fn of_scalar(kind: &AttributeKind) -> Option<Self> {
        if let AttributeKind::Int { value, .. } = kind { Some(value.clone()) } else { None }
    }

    fn of_elements(values: &Scalars, index: usize) -> Option<Self> {
        values.int(index)
    }

    #[inline]
    fn into_scalar(self, ty: Type) -> AttributeKind {
        AttributeKind::Int { ty, value: self }
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        if self.width() == 0 { bytes.push(0) } else { self.write_le_bytes(bytes) }
    }
}

impl Number for Float {
    #[inline]
    fn of_scalar(kind: &AttributeKind) -> Option<Self> {
        if let AttributeKind::Float(value) = *kind { Some(value) } else { None }
    }

    fn of_elements(values: &Scalars, index: usize) -> Option<Self> {
        values.float(index)
    }

    #[inline]
    fn into_scalar(self, _: Type) -> AttributeKind {
        AttributeKind::Float(self)
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(&self.bits().to_le_bytes()[..self.format().width().div_ceil(8) as usize]);
    }
}

#[inline]
fn all<T, const N: usize>(item: impl FnMut(usize) -> Option<T>) -> Option<[T; N]> {
    let items: [_; N] = std::array::from_fn(item);
    items.iter().all(Option::is_some).then(|| items.map(|item| item.expect("all are there")))
}
