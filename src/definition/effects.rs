//! How an op declares its memory effects, and whether it may run speculatively.
//! [`Op::all_effects`](crate::ir::Op::all_effects) and the methods beside it read the declarations.

use crate::context::Identifier;
use crate::define_interface;
use crate::ir::{Ir, Value};

/// Something that an op does beside computing its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    /// What it does.
    pub kind: EffectKind,
    /// The value that stands for the memory concerned, if one does.
    pub on: Option<Value>,
}

/// What an [`Effect`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EffectKind {
    /// Allocates memory.
    Allocate,
    /// Frees memory.
    Free,
    /// Reads memory.
    Read,
    /// Writes memory, or changes the world in another way.
    Write,
}

/// A part of the program's state. An effect on one resource cannot be observed through another.
#[doc(alias = "SideEffects::Resource")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EffectResource {
    /// Ordinary memory, and whatever has no resource of its own.
    #[doc(alias = "DefaultResource")]
    Memory,
    /// The stack frame of the nearest [allocation scope](crate::ir::Op::allocation_scope). Allocating
    /// a slot is an effect on it; loads and stores of the slot are effects on `Memory`.
    #[doc(alias = "AutomaticAllocationScopeResource")]
    Stack,
    /// A dialect's own, such as a random number generator or a device's queue.
    Named(Identifier),
}

/// Whether an op may run where it did not run before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Speculatability {
    /// It might have undefined behaviour there, or never end.
    No,
    /// It always ends, without undefined behaviour.
    Yes,
    /// As `Yes` if all the ops in its regions are speculatable, and no region has several blocks.
    IfNestedAre,
}

define_interface! {
    /// An op whose effects are all known. One without any has the trait
    /// [`Pure`](super::Trait::Pure) or [`NoMemoryEffect`](super::Trait::NoMemoryEffect) instead.
    ///
    /// ```
    /// use ixir::definition::{Effect, EffectKind, I64, MemoryEffects};
    /// use ixir::ir::Ir;
    ///
    /// ixir::define_op! {
    ///     pub struct Load = "demo.load" {
    ///         operands: [address: I64],
    ///         results: [value: I64],
    ///         hooks: [MemoryEffects],
    ///     }
    /// }
    ///
    /// impl MemoryEffects for Load {
    ///     fn effects(self, ir: &Ir) -> Vec<Effect> {
    ///         vec![Effect { kind: EffectKind::Read, on: Some(self.address(ir)) }]
    ///     }
    /// }
    /// ```
    #[doc(alias = "MemoryEffectOpInterface")]
    pub trait MemoryEffects as AnyMemoryEffects {
        /// The op's own effects on [ordinary memory](EffectResource::Memory), without those of
        /// nested ops.
        #[doc(alias = "getEffects")]
        fn effects(self, ir: &Ir) -> Vec<Effect>;

        /// The op's own effects on other resources.
        fn resource_effects(self, _ir: &Ir) -> Vec<(EffectResource, Effect)> {
            Vec::new()
        }
    }

    /// An op that is [speculatable](crate::ir::Op::is_speculatable) only with some operands or
    /// properties, as a division is by a constant other than zero. An op that is always speculatable has
    /// the trait [`Pure`](super::Trait::Pure) instead, and cannot have both.
    pub trait ConditionallySpeculatable as AnyConditionallySpeculatable {
        /// Whether this op is speculatable.
        #[doc(alias = "getSpeculatability")]
        fn speculatability(self, ir: &Ir) -> Speculatability;
    }
}
