//! Interfaces: behaviour that ops of different names share.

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
/// An op lists the trait under its `hooks`. For another dialect's op, call the trait's `attach`.
/// Without either, the op cannot be cast to the view, even though it implements the trait.
///
/// Each method takes `self`, then arguments with plain names and types that are not generic, and
/// may have a default body. None can be called `op` or `attach`. A cast to the view costs one
/// lookup in a hash table, which an [`InterfaceCaster`] saves.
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
#[doc(alias = "OpInterface")]
#[macro_export]
macro_rules! define_interface {
    ($(
        $(#[$attribute:meta])*
        $vis:vis trait $name:ident as $view:ident {$(
            $(#[$doc:meta])*
            fn $method:ident($this:ident $(, $argument:ident: $ty:ty)* $(,)?) $(-> $output:ty)? $($body:block)? $(;)?
        )*}
    )*) => {$(
        $(#[$attribute])*
        $vis trait $name: $crate::definition::TypedOp {
            $($crate::__method! { $(#[$doc])* fn $method($this $(, $argument: $ty)*) [$($output)?] $($body)? })*

            /// Registers this op's implementation. Listing the trait under `hooks` does that.
            ///
            /// # Panics
            /// If the op is not registered.
            #[track_caller]
            fn attach(registry: &mut $crate::context::Registry) {
                let prototype = $crate::definition::support::Prototype::new(|op| $view {
                    op,
                    $($method: |op $(, $argument)*| <Self as $name>::$method(Self::wrap(op) $(, $argument)*),)*
                });
                registry.attach(Self::DEF.name, prototype);
            }
        }

        #[doc = concat!("Any op that implements [`", stringify!($name), "`]. It derefs to the op.")]
        #[derive(Clone, Copy, Debug)]
        $vis struct $view {
            op: $crate::ir::Op,
            $($method: fn($crate::ir::Op $(, $ty)*) $(-> $output)?,)*
        }

        impl $view {$(
            $(#[$doc])*
            #[inline]
            pub fn $method(self $(, $argument: $ty)*) $(-> $output)? {
                (self.$method)(self.op $(, $argument)*)
            }
        )*}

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
    )*};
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
