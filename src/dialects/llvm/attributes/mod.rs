//! The dialect's attributes, and the enums and flags that its ops have as properties.

/// Registers types or attributes.
macro_rules! add_data {
    ($registry:ident: $($data:ty),+) => {
        $($registry.add_data::<$data>();)+
    };
}

/// Declares enums that hold one of several attributes.
macro_rules! one_of {
    ($($(#[$meta:meta])* pub enum $name:ident: $summary:literal { $($case:ident($attribute:ident)),+ $(,)? })*) => {$(
        $(#[$meta])*
        ///
        /// [`Attribute::cast`](crate::context::Attribute::cast) and `From` lead to it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("A [`", stringify!($attribute), "`].")] $case($attribute),)+
        }

        const _: () = {
            use $crate::context::{Attribute, Context, InvalidValue};
            use $crate::definition::{AsAttribute, FromData};

            $(impl From<$attribute> for $name {
                fn from(attribute: $attribute) -> Self {
                    Self::$case(attribute)
                }
            })+

            impl std::ops::Deref for $name {
                type Target = Attribute;

                fn deref(&self) -> &Attribute {
                    match self {
                        $(Self::$case(attribute) => attribute,)+
                    }
                }
            }

            impl FromData<Attribute> for $name {
                fn from_data(attribute: Attribute, ctx: &Context) -> Option<Self> {
                    None$(.or_else(|| attribute.cast(ctx).map(Self::$case)))+
                }
            }

            impl AsAttribute for $name {
                const SUMMARY: &'static str = $summary;

                fn from_attribute(ctx: &Context, attribute: Attribute) -> Option<Self> {
                    attribute.cast(ctx)
                }

                fn try_into_attribute(self, _: &Context) -> Result<Attribute, InvalidValue> {
                    Ok(*self)
                }
            }
        };
    )*};
}

mod aliasing;
mod builtin;
mod constants;
mod debug;
mod dwarf;
mod enums;
mod flags;
mod function;
mod keywords;
mod loops;
mod module;

pub use aliasing::*;
pub use builtin::*;
pub use constants::*;
pub use debug::*;
pub use dwarf::*;
pub use enums::*;
pub use flags::*;
pub use function::*;
pub use keywords::*;
pub use loops::*;
pub use module::*;

use crate::context::Registry;

pub(super) fn register(registry: &mut Registry) {
    aliasing::register(registry);
    constants::register(registry);
    debug::register(registry);
    flags::register(registry);
    function::register(registry);
    keywords::register(registry);
    loops::register(registry);
    module::register(registry);
}
