//! The walk that finds callables, calls, and the other references to callables.

use super::CallEdge;
use crate::analysis::reference_graph::{Edge, Edges, ReferenceGraph};
use crate::analysis::{Resolution, SymbolScope};
use crate::definition::{AnyCallLike, AnyCallable, Callee, InterfaceCaster, Trait};
use crate::ir::{Ir, Op, SparseSet, Walk};

#[derive(Default)]
pub(super) struct Search {
    pub(super) callables: Vec<Op>,
    pub(super) calls: Vec<CallEdge>,
    /// The ops that something other than a direct call may refer to.
    pub(super) with_other_uses: SparseSet<Op>,
}

impl Search {
    #[track_caller]
    pub(super) fn run(ir: &Ir, root: Op) -> Self {
        let calls = InterfaceCaster::<AnyCallLike>::new(ir);
        let callables = InterfaceCaster::<AnyCallable>::new(ir);
        // Nothing in a symbol table can name what is outside it.
        let is_table = root.has_trait(ir, Trait::SymbolTable);
        let mut scope =
            if is_table { SymbolScope::empty(ir) } else { SymbolScope::around(ir, root) };
        let mut references = ReferenceGraph::default();
        let (mut search, mut edges) = (Self::default(), Edges::new());
        // The callables that the walk is inside of.
        let mut callers = Vec::new();
        for stage in Walk::stages(root).iter(ir) {
            let op = stage.op();
            if stage.is_before_all_regions() {
                if let Some(call) = calls.cast(op, ir) {
                    references.add_call(ir, &mut scope, op, &mut edges);
                    let callee = resolve(ir, call, &mut scope, &mut edges);
                    let callee = callee.filter(|&callee| callables.cast(callee, ir).is_some());
                    search.calls.push(CallEdge {
                        call: op,
                        caller: callers.last().copied(),
                        callee,
                    });
                } else {
                    references.add_user(ir, &mut scope, op, &mut edges);
                }
                search.add_other_uses(&edges);
                edges.clear();
                if callables.cast(op, ir).is_some() {
                    search.add_callable(ir, op, &calls);
                    callers.push(op);
                }
                if op.opens_symbol_scope(ir) {
                    scope.enter(op);
                    search.with_other_uses.extend(scope.possibly_shadowed());
                }
            }
            if stage.is_after_all_regions() {
                callers.pop_if(|caller| *caller == op);
                if op.opens_symbol_scope(ir) {
                    scope.leave();
                }
            }
        }
        references.containers().iter().for_each(|edges| search.add_other_uses(edges));
        search
    }

    fn add_callable(&mut self, ir: &Ir, callable: Op, calls: &InterfaceCaster<'_, AnyCallLike>) {
        self.callables.push(callable);
        let is_only_called = callable.results(ir).all(|result| {
            result.uses(ir).all(|at| {
                calls.cast(at.owner(), ir).is_some_and(|call| {
                    call.call_target(ir) == Callee::Value(result)
                        && !call.call_operands(ir).contains(&at.number())
                })
            })
        });
        if !is_only_called {
            self.with_other_uses.insert(callable);
        }
    }

    fn add_other_uses(&mut self, edges: &[Edge]) {
        for &edge in edges {
            if let Edge::Symbol { symbol, .. } = edge {
                self.with_other_uses.insert(symbol);
            }
        }
    }
}

/// The op that `call` calls. Removes the reference that names it from `edges`, the call's references.
fn resolve(
    ir: &Ir,
    call: AnyCallLike,
    scope: &mut SymbolScope<'_>,
    edges: &mut Edges,
) -> Option<Op> {
    let reference = match call.call_target(ir) {
        Callee::Symbol(reference) => reference,
        Callee::Value(value) => return value.defining_op(ir),
    };
    let Resolution::Found(callee) = scope.resolve(reference) else { return None };
    let names_callee =
        |edge: &Edge| matches!(*edge, Edge::Symbol { symbol, .. } if symbol == callee);
    if let Some(position) = edges.iter().position(names_callee) {
        edges.swap_remove(position);
    }
    Some(callee)
}
