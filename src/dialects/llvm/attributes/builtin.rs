//! Builtin attributes of one kind, as the parameters of the dialect's attributes.

use crate::context::{Attribute, AttributeKind, Context, InvalidValue, LocationKind};
use crate::definition::{AsAttribute, FromData};

macro_rules! narrowed {
    ($($(#[$meta:meta])* pub struct $name:ident: $summary:literal = $test:expr;)*) => {$(
        $(#[$meta])*
        ///
        /// [`Attribute::cast`] leads to it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(Attribute);

        impl std::ops::Deref for $name {
            type Target = Attribute;

            fn deref(&self) -> &Attribute {
                &self.0
            }
        }

        impl FromData<Attribute> for $name {
            fn from_data(attribute: Attribute, ctx: &Context) -> Option<Self> {
                let test: fn(Attribute, &Context) -> bool = $test;
                test(attribute, ctx).then_some(Self(attribute))
            }
        }

        impl AsAttribute for $name {
            const SUMMARY: &'static str = $summary;

            fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
                attribute.cast(ctx)
            }

            fn try_into_attribute(self, _: &Context) -> Result<Attribute, InvalidValue> {
                Ok(self.0)
            }
        }
    )*};
}

narrowed! {
    /// An integer of any type.
    pub struct IntegerAttr: "an integer" = |attribute, ctx| attribute.as_int(ctx).is_some();

    /// A float of any type.
    pub struct FloatAttr: "a float" = |attribute, ctx| attribute.as_float(ctx).is_some();

    /// `distinct[0]<>`, which makes the attribute that holds it unequal to all others.
    pub struct DistinctAttr: "a distinct attribute" =
        |attribute, ctx| matches!(attribute.kind(ctx), AttributeKind::Distinct(_));

    /// A fused location, whose metadata is usually its scope.
    pub struct FusedLoc: "a fused location" = |attribute, ctx| {
        attribute.as_location(ctx).is_some_and(|at| matches!(at.kind(ctx), LocationKind::Fused { .. }))
    };
}

impl DistinctAttr {
    /// A new identity.
    pub fn new(ctx: &Context) -> Self {
        Self(Attribute::distinct(ctx, Attribute::unit(ctx)))
    }
}
