//! Which symbols are reachable through references.
//!
//! The nodes of the graph are the root and the candidates. A reference belongs to the innermost
//! node around it, and is followed once that node is live. So candidates that only refer to each
//! other stay dead.

use std::fmt;

use super::SymbolScope;
use super::reference_graph::{Edge, Edges, ReferenceGraph};
use crate::ir::{Ir, Op, SparseMap, SparseSet, Walk};

/// Finds the symbols in an op that nothing live refers to, as `symbol-dce` does. The caller chooses
/// the candidates: the symbols that may be dead.
///
/// References count wherever they stand in properties, attributes and types, unknown ones included.
/// If a reference is ambiguous, because an unknown op may or may not be a symbol table, each symbol
/// that it may mean is live. The answers describe the IR as it was when the analysis was made.
///
/// ```
/// use ixir::analysis::SymbolLiveness;
/// use ixir::dialects::func::Func;
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse(
///     "func.func @main() { call @helper() : () -> ()  return }
///      func.func @helper() { return }
///      func.func @unused() { call @unused() : () -> ()  return }",
/// )?;
/// let [main, _, unused] = module.region(&ir, 0).ops(&ir).collect::<Vec<_>>()[..] else { panic!() };
///
/// let mut liveness = SymbolLiveness::new(&ir, module, |op| op.is::<Func>(&ir));
/// liveness.keep(main);
/// assert!(liveness.dead().eq([unused]));
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
pub struct SymbolLiveness {
    /// The root and then the candidates, in program order.
    nodes: Vec<Node>,
    /// The candidates that are not known to be live, with their indices in `nodes`.
    dead: SparseMap<Op, usize>,
    references: ReferenceGraph,
    /// For each container of `references`, whether its edges have been followed.
    is_container_visited: Vec<bool>,
}

struct Node {
    op: Op,
    /// The references in `op` that are in no candidate nested in it.
    edges: Edges,
}

impl SymbolLiveness {
    /// Reads the references in `root`. `is_candidate` is asked about each op nested in it, in
    /// pre-order. What is in no candidate is live, and so is all that it refers to.
    ///
    /// Linear in the ops. A type or attribute that many ops share is read once for each symbol table
    /// that they are in. References in `root`'s own properties and attributes do not count.
    #[track_caller]
    pub fn new(ir: &Ir, root: Op, mut is_candidate: impl FnMut(Op) -> bool) -> Self {
        let mut nodes = vec![Node { op: root, edges: Edges::new() }];
        let (mut scope, mut references) = (SymbolScope::empty(ir), ReferenceGraph::default());
        // The symbols that a reference may or may not mean, and the ops nested in them.
        let mut ambiguous = SparseSet::default();
        // For each op that the walk is inside of, the node that its references belong to.
        let mut owners = vec![0];
        for stage in Walk::stages(root).iter(ir) {
            let op = stage.op();
            if stage.is_before_all_regions() {
                let mut owner = owners[owners.len() - 1];
                if op != root {
                    if is_candidate(op) {
                        owner = nodes.len();
                        nodes.push(Node { op, edges: Edges::new() });
                    }
                    references.add_user(ir, &mut scope, op, &mut nodes[owner].edges);
                }
                owners.push(owner);
                if op.opens_symbol_scope(ir) {
                    scope.enter(op);
                    for symbol in scope.possibly_shadowed() {
                        insert_with_nested(&mut ambiguous, symbol, ir);
                    }
                }
            }
            if stage.is_after_all_regions() {
                owners.pop();
                if op.opens_symbol_scope(ir) {
                    scope.leave();
                }
            }
        }
        let dead = nodes.iter().enumerate().skip(1).map(|(index, node)| (node.op, index)).collect();
        let is_container_visited = vec![false; references.containers().len()];
        let mut liveness = Self { nodes, dead, references, is_container_visited };
        liveness.follow_references(0);
        ambiguous.into_iter().for_each(|op| liveness.keep(op));
        liveness
    }

    /// Makes a candidate live, together with all that it refers to. Any other op is ignored. All
    /// calls together are linear in the references.
    pub fn keep(&mut self, symbol: Op) {
        if let Some(node) = self.dead.remove(&symbol) {
            self.follow_references(node);
        }
    }

    /// Whether `op` is a candidate that nothing live refers to.
    pub fn is_dead(&self, op: Op) -> bool {
        self.dead.contains_key(&op)
    }

    /// The dead candidates, in pre-order. Linear in all candidates.
    pub fn dead(&self) -> impl Iterator<Item = Op> {
        self.nodes.iter().map(|node| node.op).filter(|&op| self.is_dead(op))
    }

    /// Makes all that is reachable from a node live.
    fn follow_references(&mut self, node: usize) {
        let mut pending = vec![&self.nodes[node].edges];
        while let Some(edges) = pending.pop() {
            for &edge in edges {
                match edge {
                    Edge::Symbol { symbol, .. } => {
                        if let Some(node) = self.dead.remove(&symbol) {
                            pending.push(&self.nodes[node].edges);
                        }
                    }
                    Edge::Container(index) => {
                        if !std::mem::replace(&mut self.is_container_visited[index], true) {
                            pending.push(&self.references.containers()[index]);
                        }
                    }
                }
            }
        }
    }
}

impl fmt::Debug for SymbolLiveness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SymbolLiveness").field("dead", &self.dead.len()).finish_non_exhaustive()
    }
}

/// Adds `root` and the ops nested in it. An op that is in the set has its nested ops there too.
fn insert_with_nested(set: &mut SparseSet<Op>, root: Op, ir: &Ir) {
    let mut ops = Walk::ops(root).pre_order().iter(ir);
    while let Some(op) = ops.next() {
        if !set.insert(op) {
            ops.skip_nested();
        }
    }
}
