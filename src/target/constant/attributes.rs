//! The constant that an attribute gives a type. The attribute need not have that type: integers are
//! resized, a float may stand for its bits, and elements fill nested arrays and vectors in order.

use std::borrow::Cow;
use std::rc::Rc;

use super::{Constant, Kind, Parts, element_type, num_parts, part_type};
use crate::context::{
    Attribute, AttributeKind, Context, DenseElements, Float, Int, Scalars, Signedness, Type,
};
use crate::definition::{AsAttribute, Symbol};
use crate::dialects::llvm::{
    ArrayType, DSOLocalEquivalentAttr, PointerType, PoisonAttr, StructType, UndefAttr, ZeroAttr,
};
use crate::target::Unsupported;

/// The numbers of a dense attribute, from some index on.
#[derive(Clone)]
pub(in crate::target) struct Numbers<'a> {
    /// They repeat if there are too few, as in a splat.
    scalars: Rc<Cow<'a, Scalars>>,
    is_unsigned: bool,
    start: u64,
}

impl<'a> Numbers<'a> {
    /// The number that all elements are, as one of the type `ty`, if they are all the same.
    pub(in crate::target) fn splat(&self, ctx: &Context, ty: Type) -> Option<Constant<'a>> {
        let kind = self.number(ctx, ty, 0).filter(|_| self.scalars.len() == 1)?;
        Some(Constant { ty, kind })
    }

    pub(super) fn are_zero(&self) -> bool {
        self.scalars.as_bytes().iter().all(|&byte| byte == 0)
    }

    /// The part at `index`, which has the type `ty`.
    pub(super) fn part(
        &self,
        ctx: &Context,
        ty: Type,
        index: u64,
    ) -> Result<Kind<'a>, Unsupported> {
        let (leaf, count) = flatten(ctx, ty);
        // Only the index of a splat can wrap, and that does not matter.
        let start = self.start.wrapping_add(index.wrapping_mul(count));
        if leaf != ty {
            return Ok(Kind::Numbers(Self { start, ..self.clone() }));
        }
        self.number(ctx, ty, start).ok_or_else(|| mismatch(ctx, ty))
    }

    fn number(&self, ctx: &Context, ty: Type, index: u64) -> Option<Kind<'a>> {
        let index = index.checked_rem(self.scalars.len() as u64)? as usize;
        match self.scalars.int(index) {
            Some(value) => int_as(ctx, &value, self.is_unsigned, ty),
            None => float_as(ctx, self.scalars.float(index)?, ty),
        }
    }
}

impl<'a> Constant<'a> {
    pub(in crate::target) fn of_attribute(
        ctx: &'a Context,
        value: Attribute,
        ty: Type,
    ) -> Result<Self, Unsupported> {
        let kind = match value.kind(ctx) {
            AttributeKind::Int { ty: own, value } => int_as(ctx, value, is_unsigned(ctx, *own), ty),
            AttributeKind::Float(value) => float_as(ctx, *value, ty),
            AttributeKind::String { bytes, .. } => {
                let fits = |array: ArrayType| {
                    array.length(ctx) == bytes.len() as u64
                        && array.element(ctx).int_width(ctx) == Some(8)
                };
                ty.cast(ctx).is_some_and(fits).then_some(Kind::Bytes(bytes))
            }
            AttributeKind::Array(items) => listed(ctx, items, ty)?,
            AttributeKind::DenseArray(array) => {
                numbers(ctx, Cow::Borrowed(array.values()), array.element_type(), false, ty)
            }
            AttributeKind::DenseElements(all) => {
                numbers(ctx, Cow::Borrowed(all.values()), all.ty(), all.is_splat(), ty)
            }
            &AttributeKind::DenseResource { ty: own, resource } => {
                let blob = resource.blob(ctx);
                let blob = blob.ok_or_else(|| Unsupported::new("its resource has no data"))?;
                let all = DenseElements::from_bytes(ctx, own, blob.bytes().to_vec());
                let all = all.map_err(Unsupported::new)?;
                numbers(ctx, Cow::Owned(all.values().clone()), own, all.is_splat(), ty)
            }
            &AttributeKind::Sparse { ty: own, indices, values } => {
                sparse(ctx, own, indices, values, ty)
            }
            _ if value.cast::<ZeroAttr>(ctx).is_some() => Some(Kind::Zero),
            _ if value.cast::<UndefAttr>(ctx).is_some() => Some(Kind::Undef),
            _ if value.cast::<PoisonAttr>(ctx).is_some() => Some(Kind::Poison),
            _ => address(ctx, value).filter(|_| ty.cast::<PointerType>(ctx).is_some()),
        };
        let kind = kind.ok_or_else(|| {
            let (value, ty) = (value.brief(ctx), ty.brief(ctx));
            Unsupported::new(format_args!("'{value}' is not a constant of the type '{ty}'"))
        })?;
        Ok(Self { ty, kind })
    }
}

fn mismatch(ctx: &Context, ty: Type) -> Unsupported {
    Unsupported::new(format_args!("its elements are not of the type '{}'", ty.brief(ctx)))
}

fn is_unsigned(ctx: &Context, ty: Type) -> bool {
    ty.element_type(ctx).unwrap_or(ty).signedness(ctx) == Some(Signedness::Unsigned)
}

fn int_as<'a>(ctx: &Context, value: &Int, is_unsigned: bool, ty: Type) -> Option<Kind<'a>> {
    let width = ty.int_width(ctx)?;
    Some(Kind::Int(if value.width() > width {
        value.trunc(width)
    } else if is_unsigned || value.width() == 1 {
        value.zext(width)
    } else {
        value.sext(width)
    }))
}

/// The float itself, or its bits if `ty` is an integer type of its width.
pub(super) fn float_as<'a>(ctx: &Context, value: Float, ty: Type) -> Option<Kind<'a>> {
    if ty.float_format(ctx) == Some(value.format()) {
        return Some(Kind::Float(value));
    }
    let width = ty.int_width(ctx).filter(|&width| width == value.format().width())?;
    Some(Kind::Int(Int::from_le_bytes(width, &value.bits().to_le_bytes())))
}

fn address<'a>(ctx: &Context, value: Attribute) -> Option<Kind<'a>> {
    if let Some(equivalent) = value.cast::<DSOLocalEquivalentAttr>(ctx) {
        Some(Kind::LocalEquivalent(equivalent.function(ctx)))
    } else if let Some(block) = value.cast(ctx) {
        Some(Kind::BlockAddress(block))
    } else {
        Symbol::from_attribute(ctx, value).map(Kind::Address)
    }
}

fn listed<'a>(
    ctx: &'a Context,
    items: &[Attribute],
    ty: Type,
) -> Result<Option<Kind<'a>>, Unsupported> {
    if num_parts(ctx, ty) != Some(items.len() as u64) {
        return Ok(None);
    }
    let part = |(index, &item)| {
        Constant::of_attribute(ctx, item, part_type(ctx, ty, index)).map(|part| (index, part))
    };
    let given = (0..).zip(items).map(part).collect::<Result<_, _>>()?;
    Ok(Some(Kind::Parts(Rc::new(Parts { given, rest: Kind::Zero }))))
}

/// `own` is the type of the attribute or of its elements.
fn numbers<'a>(
    ctx: &Context,
    scalars: Cow<'a, Scalars>,
    own: Type,
    is_splat: bool,
    ty: Type,
) -> Option<Kind<'a>> {
    let (leaf, count) = flatten(ctx, ty);
    if count == 0 && scalars.is_empty() {
        return Some(Kind::Zero);
    }
    if !is_splat && count != scalars.len() as u64 {
        return None;
    }
    let all = Numbers { scalars: Rc::new(scalars), is_unsigned: is_unsigned(ctx, own), start: 0 };
    let first = all.number(ctx, leaf, 0)?;
    if leaf == ty {
        return (all.scalars.len() == 1).then_some(first);
    }
    Some(if is_splat && all.are_zero() { Kind::Zero } else { Kind::Numbers(all) })
}

fn sparse<'a>(
    ctx: &'a Context,
    own: Type,
    indices: Attribute,
    values: Attribute,
    ty: Type,
) -> Option<Kind<'a>> {
    let (indices, values) = (indices.as_dense_elements(ctx)?, values.as_dense_elements(ctx)?);
    let (shape, (leaf, count)) = (own.shape(ctx)?, flatten(ctx, ty));
    let per_element = if values.is_complex() { 2 } else { 1 };
    if own.element_count(ctx)?.checked_mul(per_element)? != count {
        return None;
    }
    let scalars = Rc::new(Cow::Borrowed(values.values()));
    let all = Numbers { scalars, is_unsigned: is_unsigned(ctx, own), start: 0 };
    let mut whole = Constant { ty, kind: Kind::Zero };
    // Of two values for one place, the first counts.
    for entry in (0..values.len()).rev() {
        let mut place = 0;
        for (coordinate, dim) in (entry * shape.len() as u64..).zip(shape) {
            place = place * dim.size()? + indices.int(coordinate)?.to_u64()?;
        }
        for half in 0..per_element {
            let kind = all.number(ctx, leaf, entry * per_element + half)?;
            let position = position_of(ctx, ty, place * per_element + half)?;
            whole.insert(ctx, &position, Constant { ty: leaf, kind }).ok()?;
        }
    }
    Some(whole.kind)
}

/// The indices that lead to the number that is the `flat`th in `ty`.
fn position_of(ctx: &Context, mut ty: Type, mut flat: u64) -> Option<Vec<u64>> {
    let mut position = Vec::new();
    while let Some((part, _)) = repeated_part(ctx, ty) {
        let (_, count) = flatten(ctx, part);
        let index = flat.checked_div(count).filter(|&index| Some(index) < num_parts(ctx, ty))?;
        position.push(index);
        (ty, flat) = (part, flat % count);
    }
    Some(position)
}

/// The innermost type of `ty`, and how many values of it that holds, up to `u64::MAX`.
fn flatten(ctx: &Context, mut ty: Type) -> (Type, u64) {
    let mut count = 1u64;
    while let Some((part, length)) = repeated_part(ctx, ty) {
        (ty, count) = (part, count.saturating_mul(length));
    }
    (ty, count)
}

/// The type and least number of the parts of an array, a vector, or the struct of a complex number.
fn repeated_part(ctx: &Context, ty: Type) -> Option<(Type, u64)> {
    if let Some(pair) = ty.cast::<StructType>(ctx) {
        let real = pair.field(ctx, 0)?;
        return pair.fields(ctx).eq([real; 2]).then_some((real, 2));
    }
    let part = element_type(ctx, ty)?;
    Some((part, num_parts(ctx, ty).or_else(|| ty.shape(ctx)?.first()?.size())?))
}
