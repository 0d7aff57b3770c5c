//! The call graph: which callables call which, and which of them are recursive.

mod components;
mod search;

use std::fmt;

use self::components::Components;
use self::search::Search;
use super::adjacency::Adjacency;
use crate::ir::{Ir, Op, SparseMap, SparseSet};

/// The [`Callable`](crate::definition::Callable) ops in an op, and the
/// [calls](crate::definition::CallLike) between them.
///
/// Use it to visit callees before their callers, to find recursion, or to learn whether all callers
/// of a function are known. An indirect call makes no edge. It may reach any callable that
/// [has other uses](Self::has_other_uses) or is visible outside the root, and so may a call of a
/// declaration.
///
/// The answers describe the IR as it was when the graph was made. A pass gets a current one from
/// `analyses.get::<CallGraph>(ir, module)`. A method that takes a callable panics if that is not one
/// of the graph's [`callables`](Self::callables).
///
/// ```
/// use ixir::analysis::CallGraph;
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse(
///     "func.func @main() { call @even() : () -> ()  return }
///      func.func private @even() { call @odd() : () -> ()  return }
///      func.func private @odd() { call @even() : () -> ()  return }",
/// )?;
/// let graph = CallGraph::new(&ir, module);
/// let &[main, even, odd] = graph.callables() else { panic!() };
///
/// assert!(graph.components().eq([&[odd, even][..], &[main]]));
/// assert!(graph.is_recursive(even) && !graph.is_recursive(main));
/// assert!(graph.calls_to(even).map(|call| call.caller).eq([Some(main), Some(odd)]));
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
pub struct CallGraph {
    callables: Vec<Op>,
    /// The index of each callable in `callables`, which is its node.
    nodes: SparseMap<Op, usize>,
    calls: Vec<CallEdge>,
    /// For each node, the indices in `calls` of the calls that it makes.
    outgoing: Adjacency,
    /// For each node, the indices in `calls` of the calls of it.
    incoming: Adjacency,
    with_other_uses: SparseSet<Op>,
    components: Components,
    /// The callables, in the order of [`Components::order`].
    bottom_up: Vec<Op>,
}

/// A call in a [`CallGraph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CallEdge {
    /// The op that calls.
    pub call: Op,
    /// The innermost of the graph's callables around the call, if there is one.
    pub caller: Option<Op>,
    /// The callable that the call names, or whose result it calls. It may be outside the graph's
    /// root. `None` for an indirect call, or if the symbol is not known to be callable.
    pub callee: Option<Op>,
}

impl CallGraph {
    /// Finds the callables and calls in `root`, itself included. Linear in the ops, plus the cost of
    /// [`SymbolScope::around`](super::SymbolScope::around) unless `root` is a symbol table.
    #[track_caller]
    pub fn new(ir: &Ir, root: Op) -> Self {
        let Search { callables, calls, with_other_uses } = Search::run(ir, root);
        let nodes: SparseMap<Op, usize> = callables.iter().copied().zip(0..).collect();
        let node = |callable: Option<Op>| nodes.get(&callable?).copied();
        let callers: Vec<_> = calls.iter().map(|call| node(call.caller)).collect();
        let callees: Vec<_> = calls.iter().map(|call| node(call.callee)).collect();
        let outgoing = group_calls(callables.len(), &callers);
        let incoming = group_calls(callables.len(), &callees);
        let components = Components::find(callables.len(), |caller| {
            outgoing.of(caller).filter_map(|call| callees[call])
        });
        let bottom_up = components.order.iter().map(|&node| callables[node]).collect();
        Self { callables, nodes, calls, outgoing, incoming, with_other_uses, components, bottom_up }
    }

    /// All callables, declarations included, in program order.
    pub fn callables(&self) -> &[Op] {
        &self.callables
    }

    /// All calls, in program order.
    pub fn calls(&self) -> &[CallEdge] {
        &self.calls
    }

    /// The calls that `callable` makes, in program order.
    #[track_caller]
    pub fn calls_in(&self, callable: Op) -> impl ExactSizeIterator<Item = CallEdge> + Clone {
        self.outgoing.of(self.node(callable)).map(|call| self.calls[call])
    }

    /// The direct calls of `callable`, in program order.
    #[track_caller]
    pub fn calls_to(&self, callable: Op) -> impl ExactSizeIterator<Item = CallEdge> + Clone {
        self.incoming.of(self.node(callable)).map(|call| self.calls[call])
    }

    /// Whether anything in the root but its [direct calls](Self::calls_to) may refer to `callable`,
    /// as an op that takes its address does. References in unknown ops, types and attributes count.
    #[doc(alias = "hasAddressTaken")]
    #[track_caller]
    pub fn has_other_uses(&self, callable: Op) -> bool {
        self.with_other_uses.contains(&self.callables[self.node(callable)])
    }

    /// The strongly connected components: the largest groups of callables that can all reach each
    /// other through direct calls. Each comes after those that it calls.
    ///
    /// A component is in depth-first post-order, so a callee comes before its caller there too,
    /// unless the call closes a cycle.
    #[doc(alias = "scc_iterator")]
    pub fn components(&self) -> impl DoubleEndedIterator<Item = &[Op]> + ExactSizeIterator {
        self.components.starts.windows(2).map(|ends| &self.bottom_up[ends[0]..ends[1]])
    }

    /// The position of `callable`'s component among the [`components`](Self::components).
    #[track_caller]
    pub fn component_of(&self, callable: Op) -> usize {
        self.components.of_node[self.node(callable)]
    }

    /// Whether `callable` can reach itself through direct calls.
    #[track_caller]
    pub fn is_recursive(&self, callable: Op) -> bool {
        self.components.is_cyclic[self.component_of(callable)]
    }

    #[track_caller]
    fn node(&self, callable: Op) -> usize {
        *self.nodes.get(&callable).expect("the op is not a callable of this call graph")
    }
}

impl fmt::Debug for CallGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CallGraph")
            .field("callables", &self.callables.len())
            .field("calls", &self.calls.len())
            .finish_non_exhaustive()
    }
}

/// Edges from each node to the indices of the calls whose entry in `owners` it is.
fn group_calls(num_nodes: usize, owners: &[Option<usize>]) -> Adjacency {
    let edges = owners.iter().enumerate().filter_map(|(call, &owner)| Some((owner?, call)));
    let mut calls = Adjacency::default();
    // Nodes and calls share one range of numbers.
    calls.fill(num_nodes.max(owners.len()), edges);
    calls
}
