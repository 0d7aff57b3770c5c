//! Interfaces: behaviour that ops, types or attributes of different definitions share.

use std::fmt;

use super::support::Prototype;
use crate::context::{Context, InterfaceTable, OpName};
use crate::ir::{FromOp, Ir, Op};

/// The view of an op through an interface. [`define_interface!`](crate::define_interface) writes
/// it.
pub trait Interface: FromOp + Copy + 'static {
    /// The same methods, for another op of the same name.
    #[doc(hidden)]
    fn for_op(self, op: Op) -> Self;
}

/// Casts ops to the interface `I` without hashing, for hot loops.
pub struct InterfaceCaster<'a, I>(InterfaceTable<'a, Prototype<I>>);

impl<'a, I: Interface> InterfaceCaster<'a, I> {
    /// Looks the interface up.
    pub fn new(ctx: &'a Context) -> Self {
        Self(ctx.interface_table())
    }

    /// The same as [`Op::cast`].
    #[inline]
    #[track_caller]
    pub fn cast(&self, op: Op, ir: &Ir) -> Option<I> {
        self.cast_named(op, op.name(ir))
    }

    #[inline]
    pub(crate) fn cast_named(&self, op: Op, name: OpName) -> Option<I> {
        self.0.get(name).map(|Prototype(view)| view.for_op(op))
    }
}

impl<I> fmt::Debug for InterfaceCaster<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InterfaceCaster").finish_non_exhaustive()
    }
}

/// Declares an interface: a trait for typed ops to implement, and a view with the same methods, to
/// which any op that implements it can be [cast](crate::ir::Op::cast).
///
/// An op lists the trait under its `hooks`. For another dialect's op, call the trait's `attach`, or
/// `attach_to` on a [model](crate::define_model). Without any of these, the op cannot be cast to the
/// view, even though it implements the trait.
///
/// Each method takes `self`, then arguments with plain names and types that are not generic, and
/// may have a default body. None can be called `op`, or have the name of an `attach` function.
/// A cast to the view costs one lookup in a hash table, which an [`InterfaceCaster`] saves.
///
/// ```
/// use ixir::context::Context;
/// use ixir::ir::{Ir, Op};
///
/// ixir::define_interface! {
///     /// An op whose cost is known.
///     pub trait Cost as AnyCost {
///         /// In cycles.
///         fn cycles(self, ir: &Ir) -> u32;
///     }
/// }
/// ixir::define_op! { pub struct Div = "demo.div" { format: "attr-dict", hooks: [Cost], } }
///
/// impl Cost for Div {
///     fn cycles(self, _: &Ir) -> u32 {
///         20
///     }
/// }
///
/// fn total(root: Op, ir: &Ir) -> u32 {
///     root.walk(ir).filter_map(|op| op.cast::<AnyCost>(ir)).map(|op| op.cycles(ir)).sum()
/// }
///
/// let mut registry = ixir::dialects::registry();
/// registry.add_op::<Div>();
/// let mut ir = Ir::new(&Context::new(registry));
/// let module = ir.parse("demo.div  demo.div")?;
/// assert_eq!(total(module, &ir), 40);
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
///
/// # Interfaces of types and attributes
///
/// With `for Type` or `for Attribute` after the view's name, the trait is for the wrappers of
/// [`define_data!`](crate::define_data), and [`Type::cast`](crate::context::Type::cast) or
/// [`Attribute::cast`](crate::context::Attribute::cast) leads to the view. Builtin values get the
/// interface from a model, with the trait's `attach_where`.
///
/// ```
/// use ixir::prelude::*;
///
/// ixir::define_interface! {
///     /// A type whose size is known.
///     pub trait Size as AnySize for Type {
///         fn bits(self, ctx: &Context) -> Option<u32>;
///     }
/// }
/// ixir::define_data! {
///     pub struct Pair: Type = "demo.pair" { parameters: [half: Type], hooks: [Size], }
/// }
/// ixir::define_model! { struct Integer: Type; }
///
/// impl Size for Pair {
///     fn bits(self, ctx: &Context) -> Option<u32> {
///         self.half(ctx).cast::<AnySize>(ctx)?.bits(ctx)?.checked_mul(2)
///     }
/// }
///
/// impl Size for Integer {
///     fn bits(self, ctx: &Context) -> Option<u32> {
///         self.int_width(ctx)
///     }
/// }
///
/// let mut registry = Registry::new();
/// registry.add_data::<Pair>();
/// <Integer as Size>::attach_where(&mut registry, |ty, ctx| ty.is_signless_integer(ctx));
/// let ctx = &Context::new(registry);
/// let pair = Type::parse(ctx, "!demo.pair<i16>")?;
/// assert_eq!(pair.cast::<AnySize>(ctx).and_then(|ty| ty.bits(ctx)), Some(32));
/// # Ok::<(), Diagnostic>(())
/// ```
#[doc(alias = "OpInterface", alias = "TypeInterface", alias = "AttrInterface")]
#[macro_export]
macro_rules! define_interface {
    ($(
        $(#[$attribute:meta])*
        $vis:vis trait $name:ident as $view:ident $(for $handle:ident)? { $($methods:tt)* }
    )*) => {$(
        $crate::__interface! { [$($handle)?] [$(#[$attribute])*] $vis $name $view { $($methods)* } }
    )*};
}

/// One interface of [`define_interface!`]. The field `op` of a view is the op, type or attribute.
#[doc(hidden)]
#[macro_export]
macro_rules! __interface {
    ([] $attributes:tt $vis:vis $name:ident $view:ident $methods:tt) => {
        $crate::__interface! {
            @common $attributes $vis $name: [$crate::definition::TypedOp] wrap, $view: $crate::ir::Op, $methods

            /// Registers this op's implementation. Listing the trait under `hooks` does that.
            ///
            /// # Panics
            /// If the op is not registered.
            #[track_caller]
            fn attach(registry: &mut $crate::context::Registry) {
                <Self as $name>::attach_to(registry, Self::DEF.name);
            }

            /// Registers this model's implementation for the op that is registered as `op`.
            ///
            /// # Panics
            /// If there is no such op.
            #[track_caller]
            fn attach_to(registry: &mut $crate::context::Registry, op: &str) {
                $crate::definition::support::attach_interface(registry, op, $view::__new::<Self>);
            }
        }

        impl $crate::ir::FromOp for $view {
            #[inline]
            fn from_op(op: $crate::ir::Op, ir: &$crate::ir::Ir) -> Option<Self> {
                $crate::definition::InterfaceCaster::new(ir).cast(op, ir)
            }
        }

        impl $crate::definition::Interface for $view {
            #[inline]
            fn for_op(mut self, op: $crate::ir::Op) -> Self {
                self.op = op;
                self
            }
        }

        $crate::__op!(@view $view, op);
    };
    ([$handle:ident] $attributes:tt $vis:vis $name:ident $view:ident $methods:tt) => {
        $crate::__interface! {
            @common $attributes $vis $name: [$crate::definition::DataWrapper<$crate::context::$handle>] from_handle,
            $view: $crate::context::$handle, $methods

            /// Registers this wrapper's implementation. Listing the trait under `hooks` does that.
            ///
            /// # Panics
            /// If its definition is not registered.
            #[track_caller]
            fn attach(registry: &mut $crate::context::Registry) {
                $crate::definition::support::attach_data_interface(registry, Self::DEFINITION, $view::__new::<Self>);
            }

            /// Registers this model's implementation for the definition that is registered as `name`.
            ///
            /// # Panics
            /// If there is no such definition.
            #[track_caller]
            fn attach_to(registry: &mut $crate::context::Registry, name: &str)
            where
                Self: $crate::definition::DataModel,
            {
                $crate::definition::support::attach_data_interface(registry, name, $view::__new::<Self>);
            }

            /// Registers this model's implementation for the values that pass `test` and whose
            /// definition has none. A cast tries such tests from the latest to the first.
            fn attach_where(
                registry: &mut $crate::context::Registry,
                test: impl Fn($crate::context::$handle, &$crate::context::Context) -> bool + Send + Sync + 'static,
            ) where
                Self: $crate::definition::DataModel,
            {
                $crate::definition::support::attach_data_fallback(registry, test, $view::__new::<Self>);
            }
        }

        impl $crate::definition::FromData<$crate::context::$handle> for $view {
            #[inline]
            #[track_caller]
            fn from_data(handle: $crate::context::$handle, ctx: &$crate::context::Context) -> Option<Self> {
                $crate::definition::support::cast_data_interface(handle, ctx)
            }
        }

        $crate::__data!(@deref $view $handle, op);
    };
    (
        @common [$($attribute:tt)*] $vis:vis $name:ident: [$($wrapper:tt)*] $wrap:ident, $view:ident: $handle:ty,
        {$(
            $(#[$doc:meta])*
            fn $method:ident($this:ident $(, $argument:ident: $ty:ty)* $(,)?) $(-> $output:ty)? $($body:block)? $(;)?
        )*}
        $($attach:tt)*
    ) => {
        $($attribute)*
        $vis trait $name: $($wrapper)* {
            $($crate::__method! { $(#[$doc])* fn $method($this $(, $argument: $ty)*) [$($output)?] $($body)? })*

            $($attach)*
        }

        #[doc = concat!("Anything that implements [`", stringify!($name), "`]. It derefs to the handle.")]
        #[derive(Clone, Copy, Debug)]
        $vis struct $view {
            op: $handle,
            $($method: fn($handle $(, $ty)*) $(-> $output)?,)*
        }

        impl $view {
            /// A view with the methods of `W`.
            fn __new<W: $name>(op: $handle) -> Self {
                Self { op, $($method: |op $(, $argument)*| <W as $name>::$method(W::$wrap(op) $(, $argument)*),)* }
            }

            $(
                $(#[$doc])*
                #[inline]
                pub fn $method(self $(, $argument: $ty)*) $(-> $output)? {
                    (self.$method)(self.op $(, $argument)*)
                }
            )*
        }
    };
}

/// A method of [`define_interface!`], with or without a default.
#[doc(hidden)]
#[macro_export]
macro_rules! __method {
    ($(#[$doc:meta])* fn $method:ident $parameters:tt [$($output:ty)?]) => {
        $(#[$doc])* fn $method $parameters $(-> $output)?;
    };
    ($(#[$doc:meta])* fn $method:ident $parameters:tt [$($output:ty)?] $body:block) => {
        $(#[$doc])* fn $method $parameters $(-> $output)? $body
    };
}
