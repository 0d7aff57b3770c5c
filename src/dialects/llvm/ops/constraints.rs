//! The sets of types that operands and results may have, and the types of some properties.

use crate::context::{Attribute, Context, Dim, InvalidValue, Type, TypeKind};
use crate::define_constraint;
use crate::definition::{AsAttribute, I1};
use crate::dialects::llvm::types::is_aggregate;
use crate::dialects::llvm::{
    FunctionType, PointerType, StructType, TargetExtType, VoidType, is_compatible_float,
    is_compatible_outer_type, is_compatible_vector,
};

define_constraint! {
    pub(in crate::dialects::llvm) struct Compatible = "a type of LLVM", |ty, ctx| is_compatible_outer_type(ctx, ty);
    pub(in crate::dialects::llvm) struct Integer = "a signless integer", |ty, ctx| ty.is_signless_integer(ctx);
    pub(in crate::dialects::llvm) struct Integers = "a signless integer, or a vector of them", |ty, ctx| {
        lane(ctx, ty).is_signless_integer(ctx)
    };
    pub(in crate::dialects::llvm) struct Floats = "a float of LLVM, or a vector of them", |ty, ctx| {
        is_compatible_float(ctx, lane(ctx, ty))
    };
    pub(in crate::dialects::llvm) struct Pointers = "a pointer, or a vector of them", |ty, ctx| is_pointer(ctx, lane(ctx, ty));
    pub(in crate::dialects::llvm) struct Bools = "'i1', or a vector of it", |ty, ctx| I1::accepts(lane(ctx, ty), ctx);
    pub(super) struct Comparable = "a signless integer or a pointer, or a vector of them", |ty, ctx| {
        Integers::accepts(ty, ctx) || Pointers::accepts(ty, ctx)
    };
    pub(in crate::dialects::llvm) struct Vector = "a vector of LLVM", |ty, ctx| is_compatible_vector(ctx, ty);
    pub(super) struct Aggregate = "a struct or an array", |ty, ctx| is_aggregate(ctx, ty);
    pub(super) struct NonAggregate = "a type of LLVM other than a struct or an array", |ty, ctx| {
        Compatible::accepts(ty, ctx) && !Aggregate::accepts(ty, ctx)
    };
    pub(super) struct FirstClass = "a type of LLVM other than 'void' or a function", |ty, ctx| {
        Compatible::accepts(ty, ctx) && !VoidType::accepts(ty, ctx) && !FunctionType::accepts(ty, ctx)
    };
    pub(super) struct Loadable = "a type of LLVM that has a size", |ty, ctx| {
        let is_opaque = ty.cast::<StructType>(ctx).is_some_and(|ty| ty.is_opaque(ctx));
        FirstClass::accepts(ty, ctx) && !is_opaque && !is_confined_to_registers(ctx, ty)
    };
}

/// The element of a vector of one dimension. Any other type is its own only lane.
#[inline]
pub(super) fn lane(ctx: &Context, ty: Type) -> Type {
    match *ty.kind(ctx) {
        TypeKind::Vector { ref shape, element } if shape.len() == 1 => element,
        _ => ty,
    }
}

#[inline]
pub(super) fn is_pointer(ctx: &Context, ty: Type) -> bool {
    ty.cast::<PointerType>(ctx).is_some()
}

pub(super) fn is_scalable_vector(ctx: &Context, ty: Type) -> bool {
    matches!(ty.kind(ctx), TypeKind::Vector { shape, .. } if shape.iter().any(|dim| matches!(dim, Dim::Scalable(_))))
}

/// Whether it is a target's type that can be neither in memory nor zero.
pub(super) fn is_confined_to_registers(ctx: &Context, ty: Type) -> bool {
    target_name(ctx, ty)
        .is_some_and(|name| !name.starts_with(b"spirv.") && name != b"aarch64.svcount")
}

/// The name of a target's type.
pub(super) fn target_name(ctx: &Context, ty: Type) -> Option<&[u8]> {
    Some(ty.cast::<TargetExtType>(ctx)?.name(ctx).as_bytes(ctx))
}

/// A reference such as `@comdats::@any` to a [`ComdatSelector`](super::ComdatSelector), as a
/// property. It derefs to the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ComdatRef(Attribute);

impl AsAttribute for ComdatRef {
    const SUMMARY: &'static str = "a symbol reference";

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        attribute.as_symbol_ref(ctx).map(|_| Self(attribute))
    }

    fn try_into_attribute(self, _: &Context) -> Result<Attribute, InvalidValue> {
        Ok(self.0)
    }
}

impl std::ops::Deref for ComdatRef {
    type Target = Attribute;

    fn deref(&self) -> &Attribute {
        &self.0
    }
}
