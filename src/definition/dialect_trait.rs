//! Traits that dialects declare, beside the library's.

use std::any::TypeId;
use std::borrow::Cow;
use std::sync::Arc;

use super::{DefinitionError, OpTrait};
use crate::context::{Context, DialectTrait, Name, OpName, Registry, or_panic};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};

/// Declares traits, each as a unit struct that an op can list under `traits`, and that
/// [`has_trait`](Op::has_trait) takes.
///
/// A trait may have a check, which the verifier runs on each op that has the trait, after the op's
/// declaration and before its [`Verify`](crate::verify::Verify) hook.
///
/// ```
/// use ixir::prelude::*;
///
/// ixir::define_trait! {
///     /// All threads of a group must reach the op together.
///     pub struct Convergent = "gpu.convergent";
///
///     /// The op is the first of its block.
///     pub struct Leading = "gpu.leading", verify: |op, ir| match op.prev(ir) {
///         None => Ok(()),
///         Some(_) => Err(op.op_error(ir, "must start its block")),
///     };
/// }
/// ixir::define_op! {
///     pub struct Barrier = "gpu.barrier" { traits: [Convergent, Leading], format: "attr-dict", }
/// }
///
/// let mut registry = ixir::dialects::registry();
/// registry.add_op::<Barrier>();
/// let mut ir = Ir::new(&Context::new(registry));
/// let module = ir.parse("gpu.barrier  gpu.barrier")?;
/// assert_eq!(module.walk(&ir).filter(|op| op.has_trait(&ir, Convergent)).count(), 2);
/// assert!(module.verify(&ir).is_err());
/// # Ok::<(), Diagnostic>(())
/// ```
#[doc(alias = "NativeOpTrait")]
#[macro_export]
macro_rules! define_trait {
    ($(
        $(#[$attribute:meta])*
        $vis:vis struct $marker:ident = $name:literal $(, verify: $verify:expr)?;
    )*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug)]
        $vis struct $marker;

        impl $marker {
            /// What `define_op!` asks of each entry under `traits`.
            #[doc(hidden)]
            pub const fn library_traits(self) -> $crate::definition::Traits {
                $crate::definition::Traits::of(&[])
            }
        }

        impl $crate::definition::TraitDefinition for $marker {
            const NAME: &'static str = $name;
            $(const VERIFY: Option<$crate::definition::VerifyTrait> = Some($verify);)?
        }
    )*};
}

/// A trait of a dialect's own. [`define_trait!`](crate::define_trait) implements this.
pub trait TraitDefinition: Copy + 'static {
    /// The name under which it is registered.
    const NAME: &'static str;

    /// The check on each op that has it.
    const VERIFY: Option<VerifyTrait> = None;

    /// Gives the trait to a registered op, which may be another dialect's, and registers the trait
    /// if it is new. Listing it under `traits` does that.
    ///
    /// # Panics
    /// If the op is not registered, or another trait has the same name.
    #[track_caller]
    fn attach_to(registry: &mut Registry, op: &str) {
        let marker = TypeId::of::<Self>();
        if !registry.traits.has_marker(marker) {
            let check = Self::VERIFY.map(|verify| Arc::new(verify) as TraitCheck);
            or_panic(registry.register_trait(Self::NAME.into(), Some(marker), check));
        }
        registry.attach_trait(op, Self::NAME);
    }
}

/// The check of a trait on an op that has its declared shape.
pub type VerifyTrait = fn(Op, &Ir) -> Result<(), Diagnostic>;

pub(crate) type TraitCheck = Arc<dyn Fn(Op, &Ir) -> Result<(), Diagnostic> + Send + Sync>;

/// Traits that are made at run time. [`DialectTrait::registered`] finds one in a context.
impl Registry {
    /// Registers a trait that has no check.
    ///
    /// # Errors
    /// If the name is taken.
    pub fn add_trait(&mut self, name: impl Into<Cow<'static, str>>) -> Result<(), DefinitionError> {
        self.register_trait(name.into(), None, None)
    }

    /// Registers a trait with a check, as in [`define_trait!`](crate::define_trait).
    ///
    /// # Errors
    /// If the name is taken.
    pub fn add_verified_trait(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        verify: impl Fn(Op, &Ir) -> Result<(), Diagnostic> + Send + Sync + 'static,
    ) -> Result<(), DefinitionError> {
        self.register_trait(name.into(), None, Some(Arc::new(verify)))
    }

    /// Gives the trait `name` to the op `op`.
    ///
    /// # Panics
    /// If either is not registered.
    #[track_caller]
    pub fn attach_trait(&mut self, op: &str, name: &str) {
        let index = self.op_index(op);
        let Some(registered) = self.traits.get_mut(name) else {
            panic!("cannot give '{op}' the trait '{name}': no such trait is registered");
        };
        if registered.insert(index) {
            let check = registered.hooks.get::<TraitCheck>().cloned();
            self.info_mut(op).trait_checks.extend(check);
        }
    }

    fn register_trait(
        &mut self,
        name: Name,
        marker: Option<TypeId>,
        check: Option<TraitCheck>,
    ) -> Result<(), DefinitionError> {
        let Some(registered) = self.traits.declare(name.clone(), marker) else {
            return Err(DefinitionError::new(format_args!(
                "two traits are registered as '{name}'"
            )));
        };
        if let Some(check) = check {
            registered.hooks.insert(check);
        }
        Ok(())
    }
}

impl OpTrait for DialectTrait {
    #[inline]
    #[track_caller]
    fn holds_for(self, name: OpName, ctx: &Context) -> bool {
        self.includes(ctx, name)
    }
}

impl<T: TraitDefinition> OpTrait for T {
    #[inline]
    #[track_caller]
    fn holds_for(self, name: OpName, ctx: &Context) -> bool {
        DialectTrait::of_marker(ctx, TypeId::of::<T>()).is_some_and(|own| own.includes(ctx, name))
    }

    #[track_caller]
    fn declare_for(self, registry: &mut Registry, op: &str) {
        T::attach_to(registry, op);
    }
}
