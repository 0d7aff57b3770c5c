//! The Rust types that the parameters of a dialect's types and attributes may have.

use super::data::{DataDefinition, cast};
use crate::context::{Attribute, AttributeKind, Context, Identifier, InvalidValue, Type};

/// A value that is stored as an attribute.
///
/// Each value has one attribute, and `from_attribute` accepts no other, so that equal parameters
/// make equal handles.
pub trait Parameter: Sized {
    /// The attribute that stands for the value.
    fn into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue>;

    /// The value that `attribute` stands for.
    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self>;
}

/// A tuple of up to twelve [`Parameter`]s.
pub trait Parameters: Sized {
    /// The attribute of each.
    fn into_attributes(self, ctx: &Context) -> Result<Vec<Attribute>, InvalidValue>;

    /// The values, or the index of the first that is missing or of the wrong kind.
    fn from_attributes(ctx: &Context, attributes: &[Attribute]) -> Result<Self, usize>;
}

macro_rules! parameters {
    ($($(#[$doc:meta])* $type:ty: |$ctx:pat_param, $value:ident| $into:expr, $from:expr;)+) => {$(
        $(#[$doc])*
        impl Parameter for $type {
            fn into_attribute(self, $ctx: &Context) -> Result<Attribute, InvalidValue> {
                let $value = self;
                $into
            }

            fn from_attribute($ctx: &Context, $value: Attribute) -> Option<Self> {
                $from
            }
        }
    )+};
}

parameters! {
    Attribute: |_, value| Ok(value), Some(value);
    Type: |ctx, value| Attribute::new(ctx, AttributeKind::Type(value)), value.as_type(ctx);
    Identifier: |_ctx, value| Ok(value.into()), value.as_identifier(_ctx);
    bool: |ctx, value| Ok(Attribute::bool(ctx, value)), value.as_bool(ctx);
    /// Stored as an `i64`, the type that needs no suffix.
    u32: |ctx, value| i64::from(value).into_attribute(ctx), i64::from_attribute(ctx, value)?.try_into().ok();
    i64: |ctx, value| Ok(Attribute::from_i64(ctx, Type::integer(ctx, 64), value)),
        value.as_int(ctx).filter(|_| value.ty(ctx) == Some(Type::integer(ctx, 64)))?.to_i64();
}

impl<D: DataDefinition> Parameter for D {
    fn into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        (*self).into_attribute(ctx)
    }

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        cast(ctx, D::Handle::from_attribute(ctx, attribute)?)
    }
}

/// Stored as an array.
impl<P: Parameter> Parameter for Vec<P> {
    fn into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        let items = self.into_iter().map(|item| item.into_attribute(ctx));
        Attribute::new(ctx, AttributeKind::Array(items.collect::<Result<_, _>>()?))
    }

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        attribute.as_array(ctx)?.iter().map(|&item| P::from_attribute(ctx, item)).collect()
    }
}

/// Stored as an array of at most one item.
impl<P: Parameter> Parameter for Option<P> {
    fn into_attribute(self, ctx: &Context) -> Result<Attribute, InvalidValue> {
        Vec::from_iter(self).into_attribute(ctx)
    }

    fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
        match *attribute.as_array(ctx)? {
            [] => Some(None),
            [item] => P::from_attribute(ctx, item).map(Some),
            _ => None,
        }
    }
}

impl Parameters for () {
    fn into_attributes(self, _: &Context) -> Result<Vec<Attribute>, InvalidValue> {
        Ok(Vec::new())
    }

    fn from_attributes(_: &Context, _: &[Attribute]) -> Result<Self, usize> {
        Ok(())
    }
}

/// Implements [`Parameters`] for each tuple that extends the bracketed one.
macro_rules! tuples {
    ([$($done:tt)*]) => {};
    ([$($type:ident $index:tt)*] $next:ident $at:tt $($rest:tt)*) => {
        impl<$($type: Parameter,)* $next: Parameter> Parameters for ($($type,)* $next,) {
            fn into_attributes(self, ctx: &Context) -> Result<Vec<Attribute>, InvalidValue> {
                Ok(vec![$(self.$index.into_attribute(ctx)?,)* self.$at.into_attribute(ctx)?])
            }

            fn from_attributes(ctx: &Context, attributes: &[Attribute]) -> Result<Self, usize> {
                Ok(($(read(ctx, attributes, $index)?,)* read(ctx, attributes, $at)?,))
            }
        }

        tuples!([$($type $index)* $next $at] $($rest)*);
    };
}
tuples!([] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);

fn read<P: Parameter>(ctx: &Context, attributes: &[Attribute], index: usize) -> Result<P, usize> {
    attributes.get(index).and_then(|&stored| P::from_attribute(ctx, stored)).ok_or(index)
}
