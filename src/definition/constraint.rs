//! Constraints on the types of operands and results.

use super::{DataDefinition, Parameters};
use crate::context::{Context, Type};

/// A set of types that an op's declaration can name.
/// [`define_constraint!`](crate::define_constraint) writes one, and a type from
/// [`define_data!`](crate::define_data) is one.
pub trait TypeConstraint {
    /// What the types are, as in "must be …".
    const SUMMARY: &'static str;

    /// The set's one type, if it has just one. A format then need not spell it.
    const ONLY: Option<fn(&Context) -> Type> = None;

    /// Whether `ty` is in the set.
    fn accepts(ty: Type, ctx: &Context) -> bool;
}

/// The type with any parameters.
impl<D: DataDefinition<Handle = Type>> TypeConstraint for D {
    const SUMMARY: &'static str = D::NAME;
    const ONLY: Option<fn(&Context) -> Type> = match D::PARAMETER_NAMES {
        [] => Some(|ctx| {
            let none = D::Parameters::from_attributes(ctx, &[]).expect("it has no parameters");
            *D::from_parameters(ctx, none, None).expect("a type without parameters is valid")
        }),
        _ => None,
    };

    #[inline]
    fn accepts(ty: Type, ctx: &Context) -> bool {
        ty.cast::<D>(ctx).is_some()
    }
}

/// Declares [`TypeConstraint`]s, each with a summary and either a test or its only type. The latter
/// kind gets a function `ty` that makes it, as for the rule in `results: [holds = I1::ty()]`.
///
/// ```
/// use ixir::context::{Context, Type};
/// use ixir::definition::TypeConstraint;
///
/// ixir::define_constraint! {
///     /// Integers that fit a register.
///     pub struct Narrow = "an integer of at most 64 bits", |ty, ctx| {
///         ty.int_width(ctx).is_some_and(|width| width <= 64)
///     };
///     /// `i8`.
///     pub struct Byte = "'i8'", only |ctx| Type::integer(ctx, 8);
/// }
///
/// let ctx = &Context::default();
/// let ty = Type::integer(ctx, 16);
/// assert!(Narrow::accepts(ty, ctx) && !Byte::accepts(ty, ctx));
/// ```
#[macro_export]
macro_rules! define_constraint {
    ($(
        $(#[$attribute:meta])*
        $vis:vis struct $name:ident = $summary:literal
        $(, |$ty:pat_param, $ctx:pat_param| $test:expr)? $(, only $only:expr)?;
    )*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug)]
        $vis struct $name;

        $(impl $name {
            /// The only type.
            #[inline]
            #[allow(dead_code, reason = "a private constraint may serve only as one")]
            $vis fn ty(ctx: &$crate::context::Context) -> $crate::context::Type {
                let make: fn(&$crate::context::Context) -> $crate::context::Type = $only;
                make(ctx)
            }
        })?

        impl $crate::definition::TypeConstraint for $name {
            const SUMMARY: &'static str = $summary;
            $(
                #[inline]
                fn accepts($ty: $crate::context::Type, $ctx: &$crate::context::Context) -> bool {
                    $test
                }
            )?
            $(
                const ONLY: Option<fn(&$crate::context::Context) -> $crate::context::Type> = Some($only);

                #[inline]
                fn accepts(ty: $crate::context::Type, ctx: &$crate::context::Context) -> bool {
                    Self::ONLY.is_some_and(|only| only(ctx) == ty)
                }
            )?
        }
    )*};
}

define_constraint! {
    /// Every type.
    pub struct AnyType = "any type", |_, _| true;
    /// `i1`.
    pub struct I1 = "'i1'", only |ctx| Type::integer(ctx, 1);
    /// `i32`.
    pub struct I32 = "'i32'", only |ctx| Type::integer(ctx, 32);
    /// `i64`.
    pub struct I64 = "'i64'", only |ctx| Type::integer(ctx, 64);
    /// `index`.
    pub struct Index = "'index'", only Type::index;
    /// Signless integers and `index`.
    pub struct IntegerOrIndex = "a signless integer or index", |ty, ctx| {
        ty.is_index(ctx) || ty.is_signless_integer(ctx)
    };
    /// `i1`, and vectors and tensors of it.
    pub struct BoolLike = "'i1', or a vector or tensor of it", |ty, ctx| {
        I1::accepts(ty.scalar(ctx), ctx)
    };
    /// Signless integers and `index`, and vectors and tensors of them.
    pub struct IntegerLike = "a signless integer or index, or a vector or tensor of one", |ty, ctx| {
        IntegerOrIndex::accepts(ty.scalar(ctx), ctx)
    };
    /// Floats, and vectors and tensors of them.
    pub struct FloatLike = "a float, or a vector or tensor of one", |ty, ctx| {
        ty.scalar(ctx).float_format(ctx).is_some()
    };
}
