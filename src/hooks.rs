//! Registers those of the library's hooks that an op, type or attribute implements, so that none is
//! ignored for not being listed. It is above every layer, since it names the hooks of all of them.
//!
//! The expansions of [`define_op!`](crate::define_op) and [`define_data!`](crate::define_data) call
//! one method of a [`Probe`] for each hook. If the wrapper implements the hook, the call resolves
//! to the probe's own method, which registers it. Otherwise the probe derefs to [`NotImplemented`],
//! whose method does nothing. That takes a concrete type, and so a macro.
//!
//! This module is public only because those macros expand in other crates, and may change in any
//! release.

use std::marker::PhantomData;
use std::ops::Deref;

use crate::analysis::{HasDataLayout, LayoutSpec, SizedType, ViewLike};
use crate::context::Registry;
use crate::definition::{
    Branch, CallLike, Callable, ConditionallySpeculatable, DefaultAttributes, LoopLike,
    MemoryEffects, RegionBranch,
};
use crate::dialects::scf::ParallelCombining;
use crate::pass::{PartUser, PromotableAllocation, SlotUser, SplittableAllocation};
use crate::rewrite::{Canonicalize, Fold};
use crate::text::{DataSyntax, DefaultDialect, NameValues, Syntax};
use crate::verify::{SymbolUser, Verify};

/// Has a method for each hook that `T` implements.
#[derive(Debug)]
pub struct Probe<T>(pub PhantomData<T>);

/// Has the other methods of a [`Probe`]. They are not generic, so all wrappers share one copy.
#[derive(Debug)]
pub struct NotImplemented;

impl<T> Deref for Probe<T> {
    type Target = NotImplemented;

    fn deref(&self) -> &NotImplemented {
        &NotImplemented
    }
}

macro_rules! probes {
    ($($function:ident: $hook:ident => $attach:expr,)*) => {
        impl NotImplemented {
            $(pub fn $function(&self, _: &mut Registry) {})*
        }

        $(impl<T: $hook> Probe<T> {
            #[track_caller]
            pub fn $function(&self, registry: &mut Registry) {
                $attach(registry);
            }
        })*
    };
}

probes! {
    attach_memory_effects: MemoryEffects => T::attach,
    attach_speculatability: ConditionallySpeculatable => T::attach,
    attach_branch: Branch => T::attach,
    attach_region_branch: RegionBranch => T::attach,
    attach_loop_like: LoopLike => T::attach,
    attach_call_like: CallLike => T::attach,
    attach_callable: Callable => T::attach,
    attach_default_attributes: DefaultAttributes => T::attach,
    attach_syntax: Syntax => T::attach,
    attach_name_values: NameValues => T::attach,
    attach_default_dialect: DefaultDialect => T::attach,
    attach_view_like: ViewLike => T::attach,
    attach_has_data_layout: HasDataLayout => T::attach,
    attach_promotable_allocation: PromotableAllocation => T::attach,
    attach_slot_user: SlotUser => T::attach,
    attach_splittable_allocation: SplittableAllocation => T::attach,
    attach_part_user: PartUser => T::attach,
    attach_verify: Verify => T::attach,
    attach_symbol_user: SymbolUser => T::attach,
    attach_fold: Fold => attach_fold_with_warning::<T>,
    attach_canonicalize: Canonicalize => T::attach,
    attach_parallel_combining: ParallelCombining => T::attach,
    attach_data_syntax: DataSyntax => Registry::add_data_with_syntax::<T>,
    attach_sized_type: SizedType => T::attach,
    attach_layout_spec: LayoutSpec => T::attach,
}

/// Registers the library's hooks that the wrapper `Self` implements.
#[doc(hidden)]
#[macro_export]
macro_rules! __attach_hooks {
    (op, $registry:ident) => {
        $crate::__attach_hooks!(
            $registry:
            attach_memory_effects
            attach_speculatability
            attach_branch
            attach_region_branch
            attach_loop_like
            attach_call_like
            attach_callable
            attach_default_attributes
            attach_syntax
            attach_name_values
            attach_default_dialect
            attach_view_like
            attach_has_data_layout
            attach_promotable_allocation
            attach_slot_user
            attach_splittable_allocation
            attach_part_user
            attach_verify
            attach_symbol_user
            attach_fold
            attach_canonicalize
            attach_parallel_combining
        )
    };
    (data, $registry:ident) => {
        $crate::__attach_hooks!($registry: attach_data_syntax attach_sized_type attach_layout_spec)
    };
    ($registry:ident: $($function:ident)*) => {{
        let probe = $crate::hooks::Probe::<Self>(::core::marker::PhantomData);
        $(probe.$function($registry);)*
    }};
}

fn attach_fold_with_warning<T: Fold>(registry: &mut Registry) {
    T::attach(registry);
    registry.warn_until_materializer_is_attached(T::DEF.name);
}
