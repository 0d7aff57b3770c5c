//! The parameters of a dialect's type or attribute, as a tuple.

use super::{AsAttribute, AttributePredicate};
use crate::context::{Attribute, Context, InvalidValue};

/// A tuple of up to 24 [`AsAttribute`]s.
pub trait Parameters: Sized {
    /// The attributes that each may be.
    fn constraints() -> Vec<AttributePredicate>;

    /// The attribute of each.
    fn into_attributes(self, ctx: &Context) -> Result<Vec<Attribute>, InvalidValue>;

    /// The values, or the index of the first that is missing or of the wrong kind.
    fn from_attributes(ctx: &Context, attributes: &[Attribute]) -> Result<Self, usize>;
}

impl Parameters for () {
    fn constraints() -> Vec<AttributePredicate> {
        Vec::new()
    }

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
        impl<$($type: AsAttribute + 'static,)* $next: AsAttribute + 'static> Parameters for ($($type,)* $next,) {
            fn constraints() -> Vec<AttributePredicate> {
                vec![$(AttributePredicate::of::<$type>(),)* AttributePredicate::of::<$next>()]
            }

            fn into_attributes(self, ctx: &Context) -> Result<Vec<Attribute>, InvalidValue> {
                all_valid(&[$(self.$index.try_into_attribute(ctx),)* self.$at.try_into_attribute(ctx)])
            }

            fn from_attributes(ctx: &Context, attributes: &[Attribute]) -> Result<Self, usize> {
                Ok(($(read(ctx, attributes, $index)?,)* read(ctx, attributes, $at)?,))
            }
        }

        tuples!([$($type $index)* $next $at] $($rest)*);
    };
}
tuples!([] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11 M 12 N 13 O 14 P 15 Q 16 R 17 S 18 T 19 U 20 V 21 W 22 X 23);

fn read<P: AsAttribute>(ctx: &Context, attributes: &[Attribute], index: usize) -> Result<P, usize> {
    attributes.get(index).and_then(|&stored| P::from_attribute(ctx, stored)).ok_or(index)
}

/// All attributes, or the first error. A `?` for each would be much slower to compile.
fn all_valid(
    attributes: &[Result<Attribute, InvalidValue>],
) -> Result<Vec<Attribute>, InvalidValue> {
    attributes.iter().cloned().collect()
}
