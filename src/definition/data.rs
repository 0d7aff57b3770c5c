//! Declaring a dialect's types and attributes, which together are called its data, in Rust.
//!
//! Each is stored as a list of attributes. Its wrapper holds only the handle, and exists only for
//! a value that has passed the declared checks, so reading a parameter cannot fail.

use std::any::TypeId;

use self::sealed::{Either, Handle as _};
use super::{AsAttribute, DataDescription, FromData, Parameters};
use crate::context::{
    Attribute, Context, DataKind, DialectValue, Interned, InvalidValue, Registry, Type, or_panic,
};

/// Declares types or attributes of a dialect, each as a `Copy` wrapper that derefs to its handle.
///
/// The wrapper gets `new`, which checks and interns, and a getter for each parameter.
/// [`Type::cast`] and [`Attribute::cast`] lead to it from a handle. It is itself an
/// [`AsAttribute`], and so can be a property or a parameter.
///
/// After the wrapper's name comes `Type` or `Attribute`. Every key is optional. They come in this
/// order, and each ends with a comma.
///
/// | Key | Value |
/// |---|---|
/// | `parameters` | Up to 24 of `name: P`, for any [`AsAttribute`] `P`. Each may have doc comments |
/// | `typed` | A name for a last argument of `new`: the type that the attribute carries, as in `#d.a<1> : i8` |
/// | `format` | Its syntax: a format string, or a [`DataFormat`](crate::text::DataFormat) with defaults |
/// | `verify` | A function or closure that takes the arguments of `new` and gives a `Result<(), InvalidValue>`. The parser calls it too |
/// | `hooks` | The [interfaces](crate::define_interface) that the wrapper implements |
///
/// The text lists the parameters as attributes, unless there is a `format` or a
/// [`DataSyntax`](crate::text::DataSyntax).
///
/// ```
/// use ixir::context::{Context, InvalidValue, Registry, Type};
///
/// ixir::define_data! {
///     /// A pointer into an address space.
///     pub struct Pointer: Type = "toy.ptr" {
///         parameters: [pointee: Type, space: u32],
///         verify: check_pointer,
///     }
/// }
///
/// fn check_pointer(_: &Context, _: Type, space: u32) -> Result<(), InvalidValue> {
///     if space < 4 { Ok(()) } else { Err(InvalidValue::new("there are four address spaces")) }
/// }
///
/// let mut registry = Registry::new();
/// registry.add_data::<Pointer>();
/// let ctx = Context::new(registry);
///
/// let pointer = Type::parse(&ctx, "!toy.ptr<i8, 3>")?.cast::<Pointer>(&ctx).unwrap();
/// assert_eq!(pointer.space(&ctx), 3);
/// assert!(Pointer::new(&ctx, *pointer, 4).is_err());
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[doc(alias = "TypeDef", alias = "AttrDef")]
#[macro_export]
macro_rules! define_data {
    ($($(#[$meta:meta])* $vis:vis struct $wrapper:ident: $handle:ident = $name:literal $body:tt)*) => {$(
        $crate::__data! { @keys $body $(#[$meta])* $vis $wrapper $handle $name }
    )*};
}

/// The pieces of [`define_data!`].
#[doc(hidden)]
#[macro_export]
macro_rules! __data {
    (
        @keys {
            $(parameters: [$($(#[$doc:meta])* $parameter:ident: $type:ty),* $(,)?],)?
            $(typed: $ty:ident,)?
            $(format: $format:expr,)?
            $(verify: $verify:expr,)?
            $(hooks: [$($hook:path),* $(,)?],)?
        }
        $($header:tt)*
    ) => {
        $crate::__data! { @expand $($header)*
            [$($($(#[$doc])* $parameter: $type,)*)?] [$($ty)?] [$($format)?] [$($verify)?] [$($($hook),*)?]
        }
    };
    // The wrapper is still defined, so that its uses do not hide the message.
    (@keys {$($body:tt)*} $(#[$meta:meta])* $vis:vis $wrapper:ident $handle:ident $name:literal) => {
        const _: () = $crate::definition::support::report_malformed(
            $name, stringify!($($body)*), &["parameters", "typed", "format", "verify", "hooks"],
        );
        $crate::__data! { @keys {} $(#[$meta])* $vis $wrapper $handle $name }
    };
    (
        @expand $(#[$meta:meta])* $vis:vis $wrapper:ident $handle:ident $name:literal
        [$($(#[$doc:meta])* $parameter:ident: $type:ty,)*] [$($ty:ident)?] [$($format:expr)?] [$($verify:expr)?] [$($hook:path),*]
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis struct $wrapper($crate::context::$handle);

        impl $wrapper {
            #[doc = concat!("Interns `", $name, "`, or says why the arguments are invalid.")]
            ///
            /// # Panics
            /// If it is not registered in the context.
            #[track_caller]
            #[allow(clippy::too_many_arguments, reason = "the declaration decides how many")]
            $vis fn new(
                ctx: &$crate::context::Context,
                $($parameter: $type,)*
                $($ty: $crate::context::Type)?
            ) -> ::core::result::Result<Self, $crate::context::InvalidValue> {
                let ty = None$(.or(Some($ty)))?;
                $crate::definition::DataDefinition::from_parameters(ctx, ($($parameter,)*), ty)
            }

            $crate::__data!(@getters $vis, (0) $($(#[$doc])* $parameter: $type,)*);
        }

        impl $crate::definition::DataDefinition for $wrapper {
            type Handle = $crate::context::$handle;
            type Parameters = ($($type,)*);

            const NAME: &'static str = $name;
            const PARAMETER_NAMES: &'static [&'static str] = &[$($crate::__op!(@name $parameter)),*];
            const IS_TYPED: bool = !concat!($(stringify!($ty))?).is_empty();

            $crate::__data!(@verify [$($parameter)*] [$($ty)?] $($verify)?);

            fn wrap(checked: $crate::definition::support::CheckedData<Self>) -> Self {
                Self(checked.handle())
            }

            fn attach_hooks(registry: &mut $crate::context::Registry) {
                $(if let Err(error) = registry.attach_data_format::<Self::Handle>($name, $format) {
                    panic!("bad format string for '{}': {error}", $name);
                })?
                $crate::__attach_hooks!(data, registry);
                $(<Self as $hook>::attach(registry);)*
            }
        }

        $crate::__data!(@deref $wrapper $handle, 0);
    };
    (@deref $wrapper:ident $handle:ident, $field:tt) => {
        impl ::core::ops::Deref for $wrapper {
            type Target = $crate::context::$handle;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &self.$field
            }
        }
    };
    (@getters $vis:vis, $index:tt) => {};
    (@getters $vis:vis, $index:tt $(#[$doc:meta])* $parameter:ident: $type:ty, $($rest:tt)*) => {
        #[doc = concat!("The parameter `", stringify!($parameter), "`.")]
        $(#[$doc])*
        #[track_caller]
        $vis fn $parameter(self, ctx: &$crate::context::Context) -> $type {
            $crate::definition::DataDefinition::parameter(self, ctx, $index)
        }

        $crate::__data!(@getters $vis, ($index + 1) $($rest)*);
    };
    (@verify $parameters:tt $ty:tt) => {};
    (@verify [$($parameter:ident)*] [$($ty:ident)?] $verify:expr) => {
        fn verify(
            ctx: &$crate::context::Context,
            ($($parameter,)*): Self::Parameters,
            _ty: ::core::option::Option<$crate::context::Type>,
        ) -> ::core::result::Result<(), $crate::context::InvalidValue> {
            $(let $ty = _ty.expect("a typed attribute has a type");)?
            $verify(ctx, $($parameter,)* $($ty)?)
        }
    };
}

/// A dialect's type or attribute. [`define_data!`](crate::define_data) implements this.
pub trait DataDefinition: Copy + std::ops::Deref<Target = Self::Handle> + 'static {
    /// [`Type`] or [`Attribute`].
    type Handle: DataHandle;
    /// The parameters as a tuple.
    type Parameters: Parameters;

    /// The dialect, a dot and the mnemonic.
    const NAME: &'static str;
    /// The names of the parameters.
    const PARAMETER_NAMES: &'static [&'static str];
    /// Whether it is an attribute that is followed by `: type`.
    const IS_TYPED: bool;

    /// Checks what the types of the parameters do not. It runs once for each new value.
    fn verify(_: &Context, _: Self::Parameters, _: Option<Type>) -> Result<(), InvalidValue> {
        Ok(())
    }

    /// Wraps a handle that is known to have this definition.
    #[doc(hidden)]
    fn wrap(checked: CheckedData<Self>) -> Self;

    /// Attaches the hooks that the wrapper implements. [`Registry::add_data`] calls it.
    #[doc(hidden)]
    fn attach_hooks(_: &mut Registry) {}

    /// What the wrapper's `new` does, for generic code.
    ///
    /// # Errors
    /// If [`verify`](Self::verify) refuses the value, or it is past the
    /// [`limits`](crate::context::limits).
    ///
    /// # Panics
    /// If the definition is not registered in the context.
    #[track_caller]
    fn from_parameters(
        ctx: &Context,
        parameters: Self::Parameters,
        ty: Option<Type>,
    ) -> Result<Self, InvalidValue> {
        let registered = ctx.registered_data(kind_of::<Self>(), Self::NAME);
        assert!(
            registered.is_some_and(|data| data.wrapper == TypeId::of::<Self>()),
            "'{}' is not registered in this Context: call Registry::add_data",
            Self::NAME
        );
        let value = DialectValue::new(ctx, Self::NAME, parameters.into_attributes(ctx)?);
        let value = value.expect("the name is registered").intern(ctx, kind_of::<Self>(), ty)?;
        Ok(cast_interned(ctx, value).expect("the value has this definition"))
    }

    /// What the wrapper's getters do.
    ///
    /// # Panics
    /// If there is no parameter of type `P` at `index`.
    #[doc(hidden)]
    #[track_caller]
    fn parameter<P: AsAttribute>(self, ctx: &Context, index: usize) -> P {
        let stored =
            interned(*self).as_dialect_value(ctx).and_then(|value| value.parameters().get(index));
        stored
            .and_then(|&stored| P::from_attribute(ctx, stored))
            .expect("there is no such parameter")
    }
}

/// The handle of a value that has the definition `D`. Only a cast or a constructor makes one.
#[derive(Debug)]
pub struct CheckedData<D: DataDefinition>(pub(super) D::Handle);

impl<D: DataDefinition> CheckedData<D> {
    /// The handle.
    pub fn handle(self) -> D::Handle {
        self.0
    }
}

/// [`Type`] and [`Attribute`], the handles that a dialect can define values of.
pub trait DataHandle: sealed::Handle + AsAttribute + Copy + Send + Sync + 'static {}

impl Registry {
    /// Registers a type or attribute, and its dialect, with its
    /// [`DataSyntax`](crate::text::DataSyntax) or else the syntax `!dialect.name<p0, p1>`. Doing so
    /// again changes nothing.
    ///
    /// # Panics
    /// If its name is not a dialect, a dot and a mnemonic, or belongs to another definition, if it is
    /// a type that is declared as `typed`, or if its `format` is malformed.
    #[doc(alias = "addTypes", alias = "addAttributes")]
    #[track_caller]
    pub fn add_data<D: DataDefinition>(&mut self) {
        if self.define_data::<D>() {
            D::attach_hooks(self);
        }
    }

    /// Registers the definition without its hooks. Returns false if it was registered already.
    #[track_caller]
    fn define_data<D: DataDefinition>(&mut self) -> bool {
        let wrapper = TypeId::of::<D>();
        if self.data.get(kind_of::<D>(), D::NAME).is_some_and(|data| data.wrapper == wrapper) {
            return false;
        }
        let mut data = DataDescription::new::<D::Handle>(D::NAME).verify(verify::<D>);
        let names = D::PARAMETER_NAMES.iter().map(|&name| name.into());
        data.parameters = names.zip(D::Parameters::constraints()).collect();
        data.is_typed = D::IS_TYPED;
        or_panic(self.register_data(data, Some(wrapper)));
        true
    }
}

macro_rules! handles {
    ($($handle:ident: $is_type:literal),+) => {$(
        impl $handle {
            /// The typed wrapper `D` if this is one of its values, or the interface `D` if it has that.
            #[doc(alias = "dyn_cast")]
            #[inline]
            #[track_caller]
            pub fn cast<D: FromData<Self>>(self, ctx: &Context) -> Option<D> {
                D::from_data(self, ctx)
            }
        }

        impl DataHandle for $handle {}

        impl sealed::Handle for $handle {
            const IS_TYPE: bool = $is_type;

            #[inline]
            fn into_either(self) -> Either {
                Either::$handle(self)
            }

            #[inline]
            fn from_either(either: Either) -> Option<Self> {
                if let Either::$handle(handle) = either { Some(handle) } else { None }
            }
        }
    )+};
}
handles!(Type: true, Attribute: false);

#[inline]
#[track_caller]
pub(super) fn cast<D: DataDefinition>(ctx: &Context, handle: D::Handle) -> Option<D> {
    let definition = interned(handle).as_dialect_value(ctx)?.definition(ctx, kind_of::<D>())?;
    (definition.wrapper == TypeId::of::<D>()).then(|| D::wrap(CheckedData(handle)))
}

pub(crate) fn cast_interned<D: DataDefinition>(ctx: &Context, value: Interned) -> Option<D> {
    let either = match value {
        Interned::Type(ty) => Either::Type(ty),
        Interned::Attribute(attribute) => Either::Attribute(attribute),
        Interned::Location(_) => return None,
    };
    cast(ctx, D::Handle::from_either(either)?)
}

#[inline]
pub(crate) fn interned(handle: impl DataHandle) -> Interned {
    match handle.into_either() {
        Either::Type(ty) => ty.into(),
        Either::Attribute(attribute) => attribute.into(),
    }
}

pub(crate) const fn kind_of<D: DataDefinition>() -> DataKind {
    kind_of_handle::<D::Handle>()
}

pub(crate) const fn kind_of_handle<H: DataHandle>() -> DataKind {
    if H::IS_TYPE { DataKind::Type } else { DataKind::Attribute }
}

fn verify<D: DataDefinition>(
    ctx: &Context,
    parameters: &[Attribute],
    ty: Option<Type>,
) -> Result<(), InvalidValue> {
    let parameters = D::Parameters::from_attributes(ctx, parameters);
    D::verify(ctx, parameters.expect("they meet their constraints"), ty)
}

mod sealed {
    use super::{Attribute, Type};

    /// A handle, as one of the two that it can be.
    #[derive(Debug)]
    pub enum Either {
        Type(Type),
        Attribute(Attribute),
    }

    pub trait Handle: Sized {
        const IS_TYPE: bool;

        fn into_either(self) -> Either;

        fn from_either(either: Either) -> Option<Self>;
    }
}
