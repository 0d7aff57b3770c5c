//! Models: implementations of hooks and interfaces that are not tied to one definition.

/// Declares models. A model wraps any op, type or attribute, so that a hook or an interface that is
/// implemented for it can be attached to a definition by name, with the trait's `attach_to`.
///
/// That is the way when the definition has no wrapper, because it is made at run time or is a builtin
/// type, or when Rust forbids the `impl`, because both the wrapper and the trait are another crate's.
/// A model of types or of attributes has `: Type` or `: Attribute` after its name.
///
/// What differs between the ops of one model can be stored under each with
/// [`Registry::attach`](crate::context::Registry::attach).
///
/// ```
/// use ixir::prelude::*;
///
/// ixir::define_interface! {
///     pub trait Cost as AnyCost {
///         fn cycles(self, ir: &Ir) -> u32;
///     }
/// }
/// ixir::define_model! {
///     /// An op whose cost comes from a table.
///     struct Tabled;
/// }
///
/// #[derive(Clone)]
/// struct Cycles(u32);
///
/// impl Cost for Tabled {
///     fn cycles(self, ir: &Ir) -> u32 {
///         self.name(ir).interface(ir).map_or(1, |&Cycles(cycles)| cycles)
///     }
/// }
///
/// let mut registry = ixir::dialects::registry();
/// for (op, cycles) in [("arith.muli", 3), ("arith.divui", 20)] {
///     registry.attach(op, Cycles(cycles));
///     <Tabled as Cost>::attach_to(&mut registry, op);
/// }
/// let mut ir = Ir::new(&Context::new(registry));
/// let module = ir.parse("%x = arith.constant 1 : i8  %y = arith.divui %x, %x : i8")?;
/// let costs = module.walk(&ir).filter_map(|op| op.cast::<AnyCost>(&ir));
/// assert_eq!(costs.map(|op| op.cycles(&ir)).sum::<u32>(), 20);
/// # Ok::<(), Diagnostic>(())
/// ```
#[doc(alias = "ExternalModel", alias = "FallbackModel")]
#[macro_export]
macro_rules! define_model {
    ($($(#[$attribute:meta])* $vis:vis struct $name:ident $(: $handle:ident)?;)*) => {$(
        $crate::__model! { [$($handle)?] $(#[$attribute])* $vis $name }
    )*};
}

/// One model of [`define_model!`].
#[doc(hidden)]
#[macro_export]
macro_rules! __model {
    ([] $(#[$attribute:meta])* $vis:vis $name:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis struct $name($crate::ir::Op);

        impl $crate::definition::TypedOp for $name {
            const DEF: &'static $crate::definition::OpDef =
                &$crate::definition::OpDef::named(stringify!($name));

            #[inline]
            fn wrap(op: $crate::ir::Op) -> Self {
                Self(op)
            }

            fn attach_hooks(_: &mut $crate::context::Registry) {}
        }

        impl $crate::ir::FromOp for $name {
            #[inline]
            fn from_op(op: $crate::ir::Op, _: &$crate::ir::Ir) -> Option<Self> {
                Some(Self(op))
            }
        }

        $crate::__op!(@view $name, 0);
    };
    ([$handle:ident] $(#[$attribute:meta])* $vis:vis $name:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis struct $name($crate::context::$handle);

        impl $crate::definition::DataWrapper<$crate::context::$handle> for $name {
            const DEFINITION: &'static str = stringify!($name);

            #[inline]
            fn from_handle(handle: $crate::context::$handle) -> Self {
                Self(handle)
            }
        }

        impl $crate::definition::DataModel for $name {}

        $crate::__data!(@deref $name $handle, 0);
    };
}
