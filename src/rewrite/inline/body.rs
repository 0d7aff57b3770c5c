//! What the inliner needs to know of a callee's body, found once for all its calls.

use super::policy::Policies;
use super::splice::Layout;
use super::stack::StackUse;
use super::{BuildBranch, Destination, InlineError, Inlining, is_marked_no_inline};
use crate::analysis::SymbolTables;
use crate::definition::{AnyCallLike, AnyCallable, AnyLoopLike, Callee, InterfaceCaster, Trait};
use crate::ir::{Block, Ir, Op, Region};

/// A callee whose body can be inlined, from [`CallInliner::summarize`](super::CallInliner::summarize).
/// It describes the callee as it was then.
#[derive(Clone, Copy, Debug)]
pub struct CalleeSummary {
    pub(super) callable: AnyCallable,
    pub(super) policy: Inlining,
    pub(super) has_symbol_refs: bool,
    exits: Exits,
    stack_use: StackUse,
}

/// How control leaves a body.
#[derive(Clone, Copy, Debug)]
enum Exits {
    /// Its only block ends in a return.
    SingleBlock,
    /// It has no return.
    Never,
    /// It has several blocks, and this can replace their returns.
    Returns(Option<BuildBranch>),
}

impl CalleeSummary {
    /// The callee.
    pub fn op(&self) -> Op {
        *self.callable
    }

    pub(super) fn new(
        ir: &Ir,
        policies: &Policies,
        symbols: &mut SymbolTables,
        callee: Op,
    ) -> Result<Self, InlineError> {
        let callables = InterfaceCaster::<AnyCallable>::new(ir);
        let callable = callables.cast(callee, ir).ok_or(InlineError::NoBody)?;
        let body = callable.callable_region(ir).ok_or(InlineError::NoBody)?;
        let entry = body.entry_block(ir).ok_or(InlineError::NoBody)?;
        if !callee.has_trait(ir, Trait::IsolatedFromAbove) {
            return Err(InlineError::NoBody);
        }
        if is_marked_no_inline(callee, ir) {
            return Err(InlineError::NoInline);
        }
        let policy = policies.of(callee, ir).ok_or(InlineError::Op(callee))?;
        // The ops of a graph region may be in an order that the call's region does not allow.
        if callee.has_trait(ir, Trait::GraphRegion) || callee.has_trait(ir, Trait::NoTerminator) {
            return Err(InlineError::Op(callee));
        }
        if !entry.argument_types(ir).eq(callable.parameter_types(ir).iter().copied()) {
            return Err(InlineError::Signature);
        }
        let (calls, mut has_symbol_refs) = (InterfaceCaster::<AnyCallLike>::new(ir), false);
        let mut pins = |call: AnyCallLike| {
            let Callee::Symbol(reference) = call.call_target(ir) else { return false };
            let target =
                callee.parent_op(ir).and_then(|table| symbols.resolve(ir, table, reference));
            target.is_some_and(|op| policies.of(op, ir).is_some_and(|own| own.pins_callers(ir, op)))
        };
        for op in body.walk(ir) {
            let is_definition = op.has_trait(ir, Trait::Symbol)
                || op.has_trait(ir, Trait::SymbolTable)
                || callables.cast(op, ir).is_some();
            if is_definition
                || !policies.of(op, ir).is_some_and(|own| own.allows_op(ir, op))
                || calls.cast(op, ir).is_some_and(&mut pins)
            {
                return Err(InlineError::Op(op));
            }
            op.for_each_reference_container(ir, |_| has_symbol_refs = true);
        }
        let exits = Exits::of(ir, policies, callable, body)?;
        let stack_use = match StackUse::of(ir, body) {
            StackUse::Dynamic if policy.restores_stack(ir, callee) => StackUse::Slots,
            stack_use => stack_use,
        };
        Ok(Self { callable, policy: Inlining(policy), has_symbol_refs, exits, stack_use })
    }

    /// How the body goes into a region of `parent`.
    pub(super) fn layout_in(
        &self,
        destination: Destination,
        parent: Op,
    ) -> Result<Layout, InlineError> {
        match (destination, self.exits) {
            (Destination::Closed, _) => Err(InlineError::Op(parent)),
            (_, Exits::SingleBlock) => Ok(Layout::InBlock),
            (Destination::Wrapped(wrapper), _) => Ok(Layout::Wrapped(wrapper)),
            (Destination::Blocks, Exits::Never) => Ok(Layout::AmongBlocks(None)),
            (Destination::Blocks, Exits::Returns(Some(branch))) => {
                Ok(Layout::AmongBlocks(Some(branch)))
            }
            (Destination::Blocks | Destination::SingleBlock, _) => Err(InlineError::ControlFlow),
        }
    }

    /// Checks that the body can run at `call` without growing the stack each time. `frame` is the
    /// block that runs once for each stack frame there.
    pub(super) fn check_stack(
        &self,
        ir: &Ir,
        call: Op,
        frame: Option<Block>,
    ) -> Result<(), InlineError> {
        let is_bounded = match self.stack_use {
            StackUse::None => true,
            StackUse::Slots => frame.is_some(),
            // Once a loop is lowered to branches, nothing frees what its body has allocated.
            StackUse::Dynamic => {
                frame == call.parent_block(ir)
                    && !call.parent_op(ir).is_some_and(|parent| parent.is::<AnyLoopLike>(ir))
            }
        };
        if is_bounded { Ok(()) } else { Err(InlineError::StackAllocation) }
    }
}

impl Exits {
    fn of(
        ir: &Ir,
        policies: &Policies,
        callable: AnyCallable,
        body: Region,
    ) -> Result<Self, InlineError> {
        let mut exits = Self::Never;
        for op in body.blocks(ir).filter_map(|block| return_of(block, ir)) {
            if !op.operand_types(ir).eq(callable.return_types(ir).iter().copied()) {
                return Err(InlineError::Signature);
            }
            let branch = policies.of(op, ir).and_then(|policy| policy.branch_for_return(ir, op));
            exits = match exits {
                _ if body.single_block(ir).is_some() => Self::SingleBlock,
                Self::Returns(None) => Self::Returns(None),
                _ => Self::Returns(branch),
            };
        }
        Ok(exits)
    }
}

/// The terminator of a callee's block, if it returns.
pub(super) fn return_of(block: Block, ir: &Ir) -> Option<Op> {
    block.last_op(ir).filter(|last| last.has_trait(ir, Trait::ReturnLike))
}
