//! What a dialect tells the inliner about its ops.

use std::fmt;

use crate::analysis::Visibility;
use crate::context::{Context, OpName, Type};
use crate::definition::{AnyCallable, Trait};
use crate::ir::{Block, Builder, Ir, Op, Region, Value};

/// Lets ops take part in inlining, as an [`InlinePolicy`] says. Attach it to a dialect as a whole. One
/// that is attached to an op overrides its dialect's.
///
/// An op without either is never inlined, and no call directly in its regions is.
///
/// ```
/// use ixir::prelude::*;
/// use ixir::rewrite::{InlinePolicy, Inlining};
///
/// ixir::define_op! { pub struct Print = "demo.print" { format: "attr-dict", } }
/// ixir::define_op! { pub struct ReturnAddress = "demo.return_address" { format: "attr-dict", } }
///
/// struct StaysInItsFunction;
///
/// impl InlinePolicy for StaysInItsFunction {
///     fn allows_op(&self, _: &Ir, _: Op) -> bool {
///         false
///     }
/// }
///
/// let mut registry = ixir::dialects::registry();
/// ixir::add_ops!(registry: Print, ReturnAddress);
/// registry.attach_to_dialect("demo", Inlining::ALLOWED);
/// registry.attach("demo.return_address", Inlining(&StaysInItsFunction));
/// ```
#[derive(Clone, Copy)]
pub struct Inlining(pub &'static dyn InlinePolicy);

/// What may be inlined where, and how. Each method says which op's policy it is asked of, and has a
/// default that suits most ops. Register a policy with [`Inlining`].
///
/// Whether inlining is worth it is a separate question, for a cost model.
#[doc(alias = "DialectInlinerInterface")]
pub trait InlinePolicy: Sync {
    /// Whether `op` means the same in another function. Asked for each op in a callee, at any depth.
    #[doc(alias = "isLegalToInline")]
    fn allows_op(&self, _ir: &Ir, _op: Op) -> bool {
        true
    }

    /// Whether the body of `callee` may replace `call`. Asked of the policies of both.
    ///
    /// The inliner itself compares the types, and refuses if either op has a property or attribute
    /// named `no_inline`.
    fn allows_call(&self, _ir: &Ir, _call: Op, _callee: Op) -> bool {
        true
    }

    /// Whether the body of `callee` means the same at `call` in the function `caller`, which may for
    /// example be compiled for another processor. Asked of the callee.
    fn allows_caller(&self, _ir: &Ir, _call: Op, _caller: Op, _callee: Op) -> bool {
        true
    }

    /// Whether a function that calls `callee` by name must not be inlined, as one that calls `setjmp`.
    /// Asked of the callee, which may be a declaration.
    fn pins_callers(&self, _ir: &Ir, _callee: Op) -> bool {
        false
    }

    /// What may replace a call that is directly in `region`. Asked of the op that has the region.
    ///
    /// By default, that is any number of blocks for a [`Callable`](crate::definition::Callable)
    /// whose traits allow it, and a single block for any other op.
    fn destination(&self, ir: &Ir, region: Region) -> Destination {
        let op = region.parent_op(ir);
        let may_branch =
            op.name(ir).allows_several_blocks(ir) && !op.has_trait(ir, Trait::NoTerminator);
        if op.is::<AnyCallable>(ir) && may_branch {
            Destination::Blocks
        } else {
            Destination::SingleBlock
        }
    }

    /// The branch that replaces `op`, a [return](Trait::ReturnLike), when a body of several blocks is
    /// inlined among the caller's blocks. Without one, such a body is not.
    #[doc(alias = "handleTerminator")]
    fn branch_for_return(&self, _ir: &Ir, _op: Op) -> Option<BuildBranch> {
        None
    }

    /// Whether a stack slot that is allocated before `op`, an
    /// [allocation scope](Trait::AutomaticAllocationScope), can serve all runs of its regions. That
    /// holds for a sequential loop, and not for a parallel one.
    fn reuses_outer_stack(&self, _ir: &Ir, _op: Op) -> bool {
        false
    }

    /// Edits a callee just before its body replaces `call`, for example to copy the arguments that
    /// are passed by value, or to give the body alias scopes of its own. Asked of the callee.
    ///
    /// `callee` is a detached copy, or an original that is about to be erased. The edits must stay
    /// inside it, and keep its signature, its blocks and their terminators. They must not refer to
    /// a function that has a body. A stack slot that they add to the entry block is hoisted like
    /// any other.
    #[doc(alias = "handleArgument", alias = "handleResult", alias = "processInlinedCallBlocks")]
    fn prepare_callee(&self, _ir: &mut Ir, _call: Op, _callee: Op) {}

    /// Whether [`prepare_callee`](Self::prepare_callee) makes the body free, before it returns, the
    /// stack allocations that the inliner cannot hoist. If not, a callee with any is inlined only
    /// into the entry block of a stack frame, where it runs once. Asked of the callee.
    fn restores_stack(&self, _ir: &Ir, _callee: Op) -> bool {
        false
    }

    /// Whether `symbol` may be erased once nothing in the IR refers to it. By default, it may if it
    /// is private. The inliner asks this of functions, and `symbol-dce` of any symbol.
    #[doc(alias = "canDiscardOnUseEmpty")]
    fn is_discardable(&self, ir: &Ir, symbol: Op) -> bool {
        symbol.symbol_visibility(ir) == Some(Visibility::Private)
    }
}

/// Builds a branch to a block, with the values for its arguments.
pub type BuildBranch = fn(&mut Builder<'_>, Block, &[Value]);

/// What may replace a call in a region. A body counts as a single block if its only block returns.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Destination {
    /// Nothing.
    Closed,
    /// The ops of a single block.
    SingleBlock,
    /// The ops of a single block, or any other body inside an op that is built to hold it.
    Wrapped(BodyWrapper),
    /// Any body.
    Blocks,
}

/// How to build an op that runs its first region once, as `scf.execute_region` does.
#[derive(Clone, Copy, Debug)]
pub struct BodyWrapper {
    /// Builds the op, with these result types and an empty region.
    pub build: fn(&mut Builder<'_>, &[Type]) -> Op,
    /// Builds the terminator that makes these values the op's results.
    pub build_exit: fn(&mut Builder<'_>, &[Value]),
}

struct DefaultPolicy;

impl InlinePolicy for DefaultPolicy {}

impl Inlining {
    /// The policy that keeps all defaults, and so lets its ops be inlined anywhere.
    pub const ALLOWED: Self = Self(&DefaultPolicy);

    /// The policy of the ops with this name. An unknown op has none, whatever its dialect has.
    #[track_caller]
    pub fn of(ctx: &Context, name: OpName) -> Option<Self> {
        if !name.is_registered(ctx) {
            return None;
        }
        name.interface(ctx).or_else(|| ctx.dialect_interface(name.dialect(ctx))).copied()
    }
}

impl fmt::Debug for Inlining {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Inlining").finish_non_exhaustive()
    }
}

/// The policy of each registered op, for lookups that need no hashing.
pub(super) struct Policies(Vec<Option<Inlining>>);

impl Policies {
    pub(super) fn new(ctx: &Context) -> Self {
        Self(ctx.registered_ops().map(|name| Inlining::of(ctx, name)).collect())
    }

    #[inline]
    pub(super) fn of(&self, op: Op, ir: &Ir) -> Option<&'static dyn InlinePolicy> {
        self.0.get(op.name(ir).raw(ir).index())?.map(|Inlining(policy)| policy)
    }
}
