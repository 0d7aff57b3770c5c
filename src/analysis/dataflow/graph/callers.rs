//! Finding the calls that the graph can follow, and the callables that may have other callers.

use crate::analysis::{CallGraph, Visibility};
use crate::definition::{AnyCallLike, AnyCallable, Trait};
use crate::ir::{Block, Ir, Op, SparseMap};

/// A callable, and the calls of it that a [`DataflowGraph`](super::DataflowGraph) can follow.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Callers {
    /// The callable.
    pub callable: AnyCallable,
    /// The calls, in program order.
    pub calls: Vec<AnyCallLike>,
    /// Whether there are no others. That is false if the callable can be named from outside the
    /// root, or if anything else refers to it: an op that takes its address, an attribute of an
    /// unknown op, or a call that cannot be followed.
    pub are_complete: bool,
}

/// The followed calls and callables, by op.
pub(super) struct Calls {
    /// What each call calls.
    pub(super) callees: SparseMap<Op, AnyCallable>,
    /// For each callable, whether all its callers are known.
    pub(super) callables: SparseMap<Op, bool>,
}

impl Calls {
    pub(super) fn new(all: &[Callers]) -> Self {
        let mut calls = Self { callees: SparseMap::default(), callables: SparseMap::default() };
        for Callers { callable, calls: sites, are_complete } in all {
            calls.callables.insert(**callable, *are_complete);
            calls.callees.extend(sites.iter().map(|call| (**call, *callable)));
        }
        calls
    }
}

/// The callables in `root` that have known callers, or are known to have none. Linear in `root`.
pub(super) fn find(ir: &Ir, root: Op) -> Vec<Callers> {
    if !root.has_trait(ir, Trait::SymbolTable) {
        return Vec::new();
    }
    let graph = CallGraph::new(ir, root);
    let with_callers = |&op: &Op| {
        let callable = op.cast::<AnyCallable>(ir).filter(|_| op != root)?;
        let entry = followable_entry(callable, ir)?;
        let calls = graph.calls_to(op).filter_map(|edge| edge.call.cast(ir));
        let calls = Vec::from_iter(calls.filter(|&call| can_follow(call, callable, entry, ir)));
        let are_complete = calls.len() == graph.calls_to(op).len()
            && !graph.has_other_uses(op)
            && is_hidden(callable, root, ir);
        (are_complete || !calls.is_empty()).then_some(Callers { callable, calls, are_complete })
    };
    graph.callables().iter().filter_map(with_callers).collect()
}

/// The entry block of a callable, if it is a symbol of a known table and all its returns are known.
fn followable_entry(callable: AnyCallable, ir: &Ir) -> Option<Block> {
    let (body, num_results) = (callable.callable_region(ir)?, callable.return_types(ir).len());
    let is_understood = |last: Op| {
        if last.num_successors(ir) != 0 {
            return true;
        } else if last.has_trait(ir, Trait::ReturnLike) {
            return last.num_operands(ir) == num_results;
        }
        // Such an op has nothing to return, so it must end the program or unwind.
        last.has_trait(ir, Trait::Terminator)
            && last.num_operands(ir) == 0
            && !last.is::<AnyCallLike>(ir)
    };
    let is_followable = callable.parent_op(ir)?.has_trait(ir, Trait::SymbolTable)
        && callable.is_transparent(ir)
        && callable.num_regions(ir) == 1
        && callable.num_results(ir) == 0
        && body.blocks(ir).all(|block| block.last_op(ir).is_some_and(is_understood));
    body.entry_block(ir).filter(|_| is_followable)
}

/// Whether a call passes just the callee's arguments, and then goes on with the next op.
fn can_follow(call: AnyCallLike, callee: AnyCallable, entry: Block, ir: &Ir) -> bool {
    let passed = call.call_operands(ir);
    call.next(ir).is_some()
        && call.can_be_followed(ir)
        && call.num_regions(ir) == 0
        && passed.end <= call.num_operands(ir)
        && passed.map(|number| call.operand(ir, number).ty(ir)).eq(entry.argument_types(ir))
        && call.result_types(ir).eq(callee.return_types(ir).iter().copied())
}

/// Whether nothing outside `root` can name a symbol in it.
fn is_hidden(symbol: AnyCallable, root: Op, ir: &Ir) -> bool {
    match symbol.symbol_visibility(ir) {
        Some(Visibility::Private) => true,
        Some(Visibility::Nested) => root.parent_op(ir).is_none(),
        Some(Visibility::Public) | None => {
            symbol.has_local_linkage(ir) && root.parent_op(ir).is_none()
        }
    }
}
