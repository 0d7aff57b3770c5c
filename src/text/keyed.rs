//! Types and attributes whose parameters are written as `key = value`, in any order.

use super::data_format::keyed_syntax;
use crate::context::{Attribute, Context, Registry};
use crate::definition::{DataDescription, DataHandle, kind_of_handle};

/// Declares types or attributes as [`define_data!`](crate::define_data) does, with the syntax
/// `<key = value, ...>`. The keys are read in any order, and printed in that of the declaration.
///
/// | Key | Value |
/// |---|---|
/// | `parameters` | Up to 24 of `name: P`, for any [`AsAttribute`](crate::definition::AsAttribute) `P` |
/// | `alias` | Optional: the name of the [aliases](Registry::attach_alias) that its values get |
/// | `verify` | Optional, as in `define_data!` |
///
/// A parameter's key is its name, unless `as "key"` follows that. With `= default` after its type
/// it may be left out, and is not printed when it has that value.
///
/// A value is written in its [`Spelling`](crate::definition::Spelling). An `Option` is written as
/// what it holds, which must not be `unit`, and needs the default `None`. A `Vec` is written as its
/// items without brackets, so it needs the default `Vec::new()` if it can be empty.
///
/// ```
/// use ixir::context::{Attribute, Context, Identifier, Registry};
///
/// ixir::define_keyed_data! {
///     /// How a loop is split into tiles.
///     pub struct Tiling: Attribute = "toy.tiling" {
///         parameters: [
///             sizes: Vec<u32> = Vec::new(),
///             unroll_by as "unrollBy": u32 = 1,
///             label: Option<Identifier> = None,
///         ],
///     }
/// }
///
/// let mut registry = Registry::new();
/// registry.add_data::<Tiling>();
/// let ctx = &Context::new(registry);
///
/// let tiling = Attribute::parse(ctx, "#toy.tiling<unrollBy = 2, sizes = 4, 8>")?;
/// assert_eq!(tiling.display(ctx).to_string(), "#toy.tiling<sizes = 4, 8, unrollBy = 2>");
/// assert_eq!(tiling.cast::<Tiling>(ctx).unwrap().label(ctx), None);
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[macro_export]
macro_rules! define_keyed_data {
    ($(
        $(#[$meta:meta])*
        $vis:vis struct $wrapper:ident: $handle:ident = $name:literal {
            parameters: [
                $($(#[$doc:meta])* $parameter:ident $(as $key:literal)?: $type:ty $(= $default:expr)?),+ $(,)?
            ],
            $(alias: $alias:literal,)?
            $(verify: $verify:expr,)?
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis struct $wrapper($crate::context::$handle);

        const _: () = {
            use ::core::option::Option::{self, None, Some};
            use $crate::definition::support::Keyed;

            impl $wrapper {
                #[doc = concat!("Interns `", $name, "`, or says why the arguments are invalid.")]
                ///
                /// # Panics
                /// If it is not registered in the context.
                #[track_caller]
                #[allow(clippy::too_many_arguments, reason = "the declaration decides how many")]
                $vis fn new(
                    ctx: &$crate::context::Context,
                    $($parameter: $type,)+
                ) -> ::core::result::Result<Self, $crate::context::InvalidValue> {
                    $crate::definition::DataDefinition::from_parameters(ctx, ($(Keyed($parameter),)+), None)
                }

                $crate::__keyed!(@getters $vis, (0) $($(#[$doc])* $parameter: $type,)+);
            }

            impl $crate::definition::DataDefinition for $wrapper {
                type Handle = $crate::context::$handle;
                type Parameters = ($(Keyed<$type>,)+);

                const NAME: &'static str = $name;
                const PARAMETER_NAMES: &'static [&'static str] = &[$([$($key,)? stringify!($parameter)][0]),+];
                const IS_TYPED: bool = false;

                $crate::__keyed!(@verify [$($parameter)+] $($verify)?);

                fn wrap(checked: $crate::definition::support::CheckedData<Self>) -> Self {
                    Self(checked.handle())
                }

                fn attach_hooks(registry: &mut $crate::context::Registry) {
                    const DEFAULTS: &[Option<fn(&$crate::context::Context) -> $crate::context::Attribute>] =
                        &[$($crate::__keyed!(@default $type $(, $default)?)),+];
                    registry.attach_keyed_syntax::<Self::Handle>($name, |ctx, index| Some(DEFAULTS[index]?(ctx)));
                    $(registry.attach_alias::<Self::Handle>($name, $alias);)?
                    $crate::__attach_hooks!(data, registry);
                }
            }
        };

        $crate::__data!(@deref $wrapper $handle, 0);
    )*};
}

/// The pieces of [`define_keyed_data!`].
#[doc(hidden)]
#[macro_export]
macro_rules! __keyed {
    (@getters $vis:vis, $index:tt) => {};
    (@getters $vis:vis, $index:tt $(#[$doc:meta])* $parameter:ident: $type:ty, $($rest:tt)*) => {
        #[doc = concat!("The parameter `", stringify!($parameter), "`.")]
        $(#[$doc])*
        #[track_caller]
        $vis fn $parameter(self, ctx: &$crate::context::Context) -> $type {
            $crate::definition::DataDefinition::parameter::<Keyed<$type>>(self, ctx, $index).0
        }

        $crate::__keyed!(@getters $vis, ($index + 1) $($rest)*);
    };
    (@default $type:ty) => { None };
    (@default $type:ty, $default:expr) => {
        Some(|ctx| $crate::definition::AsAttribute::into_attribute(Keyed::<$type>($default), ctx))
    };
    (@verify $parameters:tt) => {};
    (@verify [$($parameter:ident)+] $verify:expr) => {
        fn verify(
            ctx: &$crate::context::Context,
            ($($parameter,)+): Self::Parameters,
            _: Option<$crate::context::Type>,
        ) -> ::core::result::Result<(), $crate::context::InvalidValue> {
            $verify(ctx, $($parameter.0,)+)
        }
    };
}

impl Registry {
    /// Gives the [`Type`](crate::context::Type) or [`Attribute`], as `H` says, that is registered as
    /// `name` the syntax of [`define_keyed_data!`](crate::define_keyed_data). The keys are the names
    /// of its parameters.
    ///
    /// `default` gives the value of the parameter with an index if that may be left out. The
    /// default `unit` stands for no value, and cannot be written.
    ///
    /// # Panics
    /// If there is no such definition.
    #[doc(alias = "struct(params)")]
    #[track_caller]
    pub fn attach_keyed_syntax<H: DataHandle>(
        &mut self,
        name: &str,
        default: impl Fn(&Context, usize) -> Option<Attribute> + Send + Sync + 'static,
    ) {
        let definition = self.data.get_mut(kind_of_handle::<H>(), name);
        let description = DataDescription::of(definition).clone();
        definition.hooks.insert(keyed_syntax(description, Box::new(default)));
    }
}
