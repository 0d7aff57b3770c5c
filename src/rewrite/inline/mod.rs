//! The mechanism of inlining: replacing one call by its callee's body.
//!
//! Which calls to inline is up to the user, such as the `inline` pass. What is legal is up to each
//! op's [`InlinePolicy`]. All checks come before the first edit.

mod body;
mod locations;
mod policy;
mod splice;
mod stack;
mod surroundings;

use std::{error, fmt};

pub use self::body::CalleeSummary;
use self::policy::Policies;
pub use self::policy::{BodyWrapper, BuildBranch, Destination, InlinePolicy, Inlining};
use self::splice::Splice;
pub use self::stack::hoist_stack_slots;
use self::surroundings::{Surroundings, SurroundingsCache};
use crate::analysis::SymbolTables;
use crate::context::Context;
use crate::definition::{AnyCallLike, AnyCallable, Trait};
use crate::ir::{Ir, Op, Region};

/// Replaces calls by the bodies of their callees, one at a time. Use it to write an inliner that makes
/// its own decisions. To only change the costs, give the `inline` pass a cost model instead.
///
/// - Each inlined op gets the location `callsite(its own at the call's)`. Past 32 frames, some of
///   those between the innermost and the outermost are left out.
/// - The stack slots of constant size in the callee's entry block move to the start of the caller's
///   stack frame, so that a call in a loop does not grow the stack.
///
/// ```
/// use ixir::analysis::CallGraph;
/// use ixir::rewrite::CallInliner;
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse(
///     "func.func @square(%x: i8) -> i8 { %y = arith.muli %x, %x : i8  return %y : i8 }
///      func.func @main(%x: i8) -> i8 { %y = call @square(%x) : (i8) -> i8  return %y : i8 }",
/// )?;
/// let edge = CallGraph::new(&ir, module).calls()[0];
///
/// let mut inliner = CallInliner::new(&ir);
/// let square = inliner.summarize(&ir, edge.callee.unwrap()).unwrap();
/// inliner.inline(&mut ir, edge.call, &square).unwrap();
/// assert_eq!(module.display(&ir).to_string().matches("arith.muli").count(), 2);
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[doc(alias = "InlinerInterface")]
pub struct CallInliner {
    context: Context,
    policies: Policies,
    surroundings: SurroundingsCache,
    symbols: SymbolTables,
}

/// Why a call was not inlined. The IR is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InlineError {
    /// The callee is not a [`Callable`](crate::definition::Callable) that has a body and is isolated
    /// from above.
    NoBody,
    /// The call or the callee is marked `no_inline`.
    NoInline,
    /// The call's operands or results do not have the callee's types.
    Signature,
    /// This op is the obstacle: the call, the callee, an op in the callee or the op around the call.
    /// It has no [`InlinePolicy`], its policy refuses, or it is of a kind that cannot be inlined,
    /// such as a nested symbol or a call that ends its block.
    Op(Op),
    /// The body is not a single block that returns, and there is no way to put it in the call's region.
    ControlFlow,
    /// The callee's stack allocations might pile up in the caller's frame, or that frame is unknown.
    StackAllocation,
    /// The callee refers to symbols, and the call is in another symbol table.
    Symbols,
    /// The callee would be moved into itself.
    Recursion,
}

impl CallInliner {
    /// An inliner for the ops of `ctx`. Linear in the registered ops, so keep it for many calls.
    pub fn new(ctx: &Context) -> Self {
        Self {
            context: ctx.clone(),
            policies: Policies::new(ctx),
            surroundings: SurroundingsCache::default(),
            symbols: SymbolTables::new(),
        }
    }

    /// Checks that the body of `callee`, which must verify, can be inlined at all. Linear in its size,
    /// and the first time also in the symbol table around it.
    /// The result serves for any number of calls, until `callee` is edited.
    ///
    /// # Errors
    /// If no call of it can be inlined.
    ///
    /// # Panics
    /// If `ir` has another context than the inliner.
    #[track_caller]
    pub fn summarize(&mut self, ir: &Ir, callee: Op) -> Result<CalleeSummary, InlineError> {
        self.check_context(ir);
        CalleeSummary::new(ir, &self.policies, &mut self.symbols, callee)
    }

    /// Replaces `call` by a copy of the callee's body. The call must verify, and may name any callee.
    ///
    /// Linear in the body and in the uses of the call's results. The first call after an edit by
    /// anything else also costs the depth of `call`.
    ///
    /// # Errors
    /// If this call cannot be inlined.
    ///
    /// # Panics
    /// If `call` is not [`CallLike`](crate::definition::CallLike), or `ir` has another context than
    /// the inliner.
    #[doc(alias = "inlineCall")]
    #[track_caller]
    pub fn inline(
        &mut self,
        ir: &mut Ir,
        call: Op,
        callee: &CalleeSummary,
    ) -> Result<(), InlineError> {
        let splice = self.plan(ir, call, callee)?;
        let copy = ir.clone_op(callee.op());
        splice.apply(ir, copy);
        self.surroundings.keep_for(ir);
        Ok(())
    }

    /// Like [`inline`](Self::inline), for the last use of a callee: moves the body instead of copying
    /// it, and erases the callee. The ops of the body keep their handles, except for its returns.
    ///
    /// # Errors
    /// If this call cannot be inlined, or is in the callee.
    ///
    /// # Panics
    /// As `inline`, or if an op other than `call` uses a result of the callee.
    #[track_caller]
    pub fn inline_and_erase(
        &mut self,
        ir: &mut Ir,
        call: Op,
        callee: &CalleeSummary,
    ) -> Result<(), InlineError> {
        let is_last_use = callee.op().users(ir).all(|user| user == call);
        assert!(is_last_use, "the callee cannot be erased: an op other than the call uses it");
        let splice = self.plan(ir, call, callee)?;
        if splice.surroundings.callable == Some(callee.op()) {
            return Err(InlineError::Recursion);
        }
        self.surroundings.forget_regions_in(ir, callee.op());
        splice.apply(ir, callee.op());
        self.surroundings.keep_for(ir);
        Ok(())
    }

    /// Checks that `call` can be inlined, and decides how.
    #[track_caller]
    fn plan(&mut self, ir: &Ir, call: Op, callee: &CalleeSummary) -> Result<Splice, InlineError> {
        self.check_context(ir);
        let call = call.cast::<AnyCallLike>(ir).expect("the op is not a call");
        self.check_call(ir, call, callee)?;
        let region = call.parent_region(ir).ok_or(InlineError::Op(*call))?;
        let parent = region.parent_op(ir);
        let policy = self.policies.of(parent, ir).ok_or(InlineError::Op(parent))?;
        let layout = callee.layout_in(policy.destination(ir, region), parent)?;
        let surroundings = self.surroundings.get(ir, &self.policies, region);
        if let Some(caller) = surroundings.callable
            && !callee.policy.0.allows_caller(ir, *call, caller, callee.op())
        {
            return Err(InlineError::Op(callee.op()));
        }
        callee.check_stack(ir, *call, surroundings.frame)?;
        if callee.has_symbol_refs && surroundings.symbol_table != self.symbol_table_of(ir, callee) {
            return Err(InlineError::Symbols);
        }
        Ok(Splice { call, policy: callee.policy.0, layout, surroundings })
    }

    fn check_call(
        &self,
        ir: &Ir,
        call: AnyCallLike,
        callee: &CalleeSummary,
    ) -> Result<(), InlineError> {
        if is_marked_no_inline(*call, ir) {
            return Err(InlineError::NoInline);
        }
        let policy = self.policies.of(*call, ir);
        // In a graph region or an unreachable block, a call can use its own result. The body might
        // return that, and nothing would define it any more.
        let uses_own_result = call.operands(ir).any(|value| value.defining_op(ir) == Some(*call));
        if uses_own_result
            || call.has_trait(ir, Trait::Terminator)
            || call.num_regions(ir) != 0
            || !policy.is_some_and(|policy| policy.allows_call(ir, *call, callee.op()))
        {
            return Err(InlineError::Op(*call));
        }
        if !callee.policy.0.allows_call(ir, *call, callee.op()) {
            return Err(InlineError::Op(callee.op()));
        }
        let passed = call.call_operands(ir).map(|number| call.operand(ir, number).ty(ir));
        let has_signature = passed.eq(callee.callable.parameter_types(ir).iter().copied())
            && call.result_types(ir).eq(callee.callable.return_types(ir).iter().copied());
        if has_signature { Ok(()) } else { Err(InlineError::Signature) }
    }

    fn symbol_table_of(&mut self, ir: &Ir, callee: &CalleeSummary) -> Option<Op> {
        let body = body_of(callee.op(), ir)?;
        let Surroundings { symbol_table, .. } = self.surroundings.get(ir, &self.policies, body);
        symbol_table
    }

    #[track_caller]
    fn check_context(&self, ir: &Ir) {
        assert!(*ir.context() == self.context, "the inliner was made for another Context");
    }
}

fn body_of(callee: Op, ir: &Ir) -> Option<Region> {
    callee.cast::<AnyCallable>(ir)?.callable_region(ir)
}

fn is_marked_no_inline(op: Op, ir: &Ir) -> bool {
    op.stored(ir, "no_inline").is_some()
}

impl fmt::Debug for CallInliner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CallInliner").finish_non_exhaustive()
    }
}

impl fmt::Display for InlineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoBody => "the callee has no body that is isolated from above",
            Self::NoInline => "the call or its callee is marked 'no_inline'",
            Self::Signature => "the call does not have the types of its callee",
            Self::Op(_) => "an op does not allow inlining",
            Self::ControlFlow => "the callee's blocks cannot go in the region of the call",
            Self::StackAllocation => "the callee's stack allocations would not be freed",
            Self::Symbols => "the callee refers to symbols of another symbol table",
            Self::Recursion => "the callee would be moved into itself",
        })
    }
}

impl error::Error for InlineError {}
