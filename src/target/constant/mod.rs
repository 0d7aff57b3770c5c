//! What an attribute, a constant op or an initializer stands for, whatever the target.
//!
//! The model needs no data layout: an address that is computed from a symbol stays an
//! [`Expression`]. Its size follows that of the IR, so the parts of a large array exist only when
//! they are [asked for](Constant::part).

mod attributes;
mod evaluate;
mod fold;

use std::collections::BTreeMap;
use std::rc::Rc;

pub(super) use attributes::Numbers;
pub(super) use evaluate::{Evaluated, Expression};

use super::Unsupported;
use crate::context::{Context, Dim, Float, Int, Type};
use crate::definition::Symbol;
use crate::dialects::llvm::{ArrayType, BlockAddressAttr, StructType};

/// A value that is known when the program is linked. It is cheap to clone.
#[derive(Clone)]
pub(super) struct Constant<'a> {
    pub(super) ty: Type,
    pub(super) kind: Kind<'a>,
}

#[derive(Clone)]
pub(super) enum Kind<'a> {
    /// All bits are zero, or it is the empty token.
    Zero,
    Undef,
    Poison,
    /// Of the type's width.
    Int(Int),
    /// Of the type's format.
    Float(Float),
    /// An array of `i8`.
    Bytes(&'a [u8]),
    /// A vector, or arrays of any depth, that holds only numbers.
    Numbers(Numbers<'a>),
    /// An aggregate or a vector whose parts are given one by one.
    Parts(Rc<Parts<'a>>),
    Address(Symbol),
    /// The address of a function, or of a stub for it in this shared object.
    LocalEquivalent(Symbol),
    BlockAddress(BlockAddressAttr),
    /// The index of one of the [`Evaluated::expressions`].
    Expression(usize),
}

#[derive(Clone)]
pub(super) struct Parts<'a> {
    pub(super) given: BTreeMap<u64, Constant<'a>>,
    /// What has the other parts. It is neither `Parts` nor an expression.
    pub(super) rest: Kind<'a>,
}

impl<'a> Constant<'a> {
    /// An element or a field, for an `index` below [`num_parts`].
    pub(super) fn part(&self, ctx: &Context, index: u64) -> Result<Self, Unsupported> {
        let ty = part_type(ctx, self.ty, index);
        let source = match &self.kind {
            Kind::Parts(parts) => match parts.given.get(&index) {
                Some(part) => return Ok(part.clone()),
                None => &parts.rest,
            },
            kind => kind,
        };
        let kind = match source {
            Kind::Zero | Kind::Undef | Kind::Poison => source.clone(),
            Kind::Bytes(bytes) => Kind::Int(Int::from_u64(8, bytes[index as usize].into())),
            Kind::Numbers(numbers) => numbers.part(ctx, ty, index)?,
            _ => return Err(Unsupported::new("the parts of a computed vector are not known")),
        };
        Ok(Self { ty, kind })
    }

    /// Whether all bits are known to be zero. It recurses as deeply as the type nests.
    pub(super) fn is_zero(&self, ctx: &Context) -> bool {
        match &self.kind {
            Kind::Zero => true,
            Kind::Int(value) => value.is_zero(),
            Kind::Float(value) => value.bits() == 0,
            Kind::Bytes(bytes) => bytes.iter().all(|&byte| byte == 0),
            Kind::Numbers(numbers) => numbers.are_zero(),
            Kind::Parts(parts) => {
                let has_all = num_parts(ctx, self.ty) == Some(parts.given.len() as u64);
                let rest = Self { ty: self.ty, kind: parts.rest.clone() };
                (has_all || rest.is_zero(ctx)) && parts.given.values().all(|part| part.is_zero(ctx))
            }
            _ => false,
        }
    }

    /// Replaces the part that `position` leads to. It copies only what is shared with a clone.
    fn insert(&mut self, ctx: &Context, position: &[u64], value: Self) -> Result<(), Unsupported> {
        let mut place = self;
        for &index in position {
            let old = place.part(ctx, index)?;
            if !matches!(place.kind, Kind::Parts(_)) {
                let parts = Parts { given: BTreeMap::new(), rest: place.kind.clone() };
                place.kind = Kind::Parts(Rc::new(parts));
            }
            let Kind::Parts(parts) = &mut place.kind else { unreachable!("it was just set") };
            place = Rc::make_mut(parts).given.entry(index).or_insert(old);
        }
        *place = value;
        Ok(())
    }

    fn as_int(&self, ctx: &Context) -> Option<Int> {
        match &self.kind {
            Kind::Int(value) => Some(value.clone()),
            Kind::Zero => Some(Int::from_u64(self.ty.int_width(ctx)?, 0)),
            _ => None,
        }
    }

    fn as_float(&self, ctx: &Context) -> Option<Float> {
        match self.kind {
            Kind::Float(value) => Some(value),
            Kind::Zero => Some(Float::from_bits(self.ty.float_format(ctx)?, 0)),
            _ => None,
        }
    }
}

/// The number of elements or fields, if `ty` has a fixed number of them.
pub(super) fn num_parts(ctx: &Context, ty: Type) -> Option<u64> {
    if let Some(array) = ty.cast::<ArrayType>(ctx) {
        Some(array.length(ctx))
    } else if let Some(fields) = ty.cast::<StructType>(ctx) {
        Some(fields.num_fields(ctx) as u64)
    } else if let [Dim::Fixed(lanes)] = ty.shape(ctx)? {
        Some(*lanes)
    } else {
        None
    }
}

fn part_type(ctx: &Context, ty: Type, index: u64) -> Type {
    let part = match ty.cast::<StructType>(ctx) {
        Some(fields) => fields.field(ctx, index as usize),
        None => element_type(ctx, ty),
    };
    part.expect("the type has no such part")
}

/// The type of the elements of an array or a vector.
pub(super) fn element_type(ctx: &Context, ty: Type) -> Option<Type> {
    ty.cast::<ArrayType>(ctx).map(|array| array.element(ctx)).or_else(|| ty.element_type(ctx))
}
