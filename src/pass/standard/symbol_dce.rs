//! Removing the symbols that nothing refers to.
//!
//! A reference belongs to the innermost removable symbol around it, and counts once that is live.
//! So symbols that only refer to each other go together.

use crate::analysis::{Edge, Edges, ReferenceGraph, SymbolScope, Visibility, outside_user};
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, SparseMap, SparseSet, Walk};
use crate::pass::{Analyses, Pass};

/// `symbol-dce`: erases the symbols that cannot be reached from outside its op, in linear time.
///
/// Its op must be a symbol table. References count wherever they stand in properties, attributes
/// and types, unknown ones included. An unknown op is never taken for a removable symbol, and
/// neither is an op directly in one. A symbol stays if something outside it, such as a detached op,
/// uses a value nested in it.
///
/// A list of references that many ops share is read once for each symbol table that they are in.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SymbolDce;

impl SymbolDce {
    /// The pass.
    pub fn new() -> Self {
        Self
    }
}

impl Pass for SymbolDce {
    fn name(&self) -> &str {
        "symbol-dce"
    }

    fn title(&self) -> &str {
        "SymbolDCE"
    }

    fn stays_inside(&self) -> bool {
        true
    }

    fn run(&mut self, ir: &mut Ir, op: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        if !op.has_trait(ir, Trait::SymbolTable) {
            return Err(op.op_error(ir, "is not a symbol table"));
        }
        for symbol in Graph::new(ir, op).into_unreachable(ir) {
            // It may have gone with a symbol around it.
            if symbol.is_live(ir) {
                ir.erase_op(symbol);
            }
        }
        Ok(())
    }
}

struct Graph {
    /// The root and then the removable symbols, in program order.
    nodes: Vec<Node>,
    references: ReferenceGraph,
    /// The symbols that a reference may or may not mean, and the ops nested in them.
    in_doubt: SparseSet<Op>,
    /// Whether the `Ir` has ops that are not in the root.
    has_outsiders: bool,
}

struct Node {
    op: Op,
    edges: Edges,
    /// The place of the first node after those nested in this one.
    end: usize,
}

impl Graph {
    fn new(ir: &Ir, root: Op) -> Self {
        // Even if the root is private, the other ops of its table can refer into it.
        let is_hidden = root.parent_op(ir).is_none() || root.symbol_name(ir).is_none();
        let mut nodes = vec![Node { op: root, edges: Edges::new(), end: 0 }];
        let (mut scope, mut references) = (SymbolScope::empty(ir), ReferenceGraph::default());
        let (mut in_doubt, mut num_ops) = (SparseSet::default(), 0);
        // For each open op: the node that its references belong to, and whether nothing outside
        // the root can refer to a symbol in it.
        let mut open = vec![(0, is_hidden)];
        for stage in Walk::stages(root).iter(ir) {
            let op = stage.op();
            if stage.is_before_all_regions() {
                num_ops += 1;
                let (mut owner, mut is_hidden) = open[open.len() - 1];
                if op != root {
                    if is_removable(op, is_hidden, ir) {
                        owner = nodes.len();
                        nodes.push(Node { op, edges: Edges::new(), end: 0 });
                    }
                    references.add_user(ir, &mut scope, op, &mut nodes[owner].edges);
                    is_hidden = is_hidden || hides_contents(op, ir);
                }
                open.push((owner, is_hidden));
                if op.opens_symbol_scope(ir) {
                    scope.enter(op);
                    // A reference in here may mean these after all, or what is nested in them.
                    scope.perhaps_hidden().for_each(|symbol| add_nest(&mut in_doubt, symbol, ir));
                }
            }
            if stage.is_after_all_regions() {
                let (owner, _) = open.pop().expect("the op is open");
                nodes[owner].end = nodes.len();
                if op.opens_symbol_scope(ir) {
                    scope.leave();
                }
            }
        }
        Self { nodes, references, in_doubt, has_outsiders: num_ops != ir.num_ops() }
    }

    fn into_unreachable(self, ir: &Ir) -> Vec<Op> {
        let symbols = self.nodes.iter().enumerate().skip(1);
        let mut search = Search {
            graph: &self,
            unreached: symbols.map(|(place, node)| (node.op, place)).collect(),
            is_holder_reached: vec![false; self.references.holders().len()],
            pending: vec![&self.nodes[0].edges],
        };
        search.keep(self.in_doubt.iter().copied());
        if self.has_outsiders {
            search.keep_used_from_outside(ir);
        }
        let symbols = self.nodes.iter().map(|node| node.op);
        symbols.filter(|op| search.unreached.contains_key(op)).collect()
    }
}

/// A search for the live symbols.
struct Search<'a> {
    graph: &'a Graph,
    /// The places of the nodes that are not known to be live.
    unreached: SparseMap<Op, usize>,
    is_holder_reached: Vec<bool>,
    /// Edges that start at something live, and have not been followed.
    pending: Vec<&'a Edges>,
}

impl Search<'_> {
    /// Marks `symbols` as live, and follows all pending edges.
    fn keep(&mut self, symbols: impl Iterator<Item = Op>) {
        symbols.for_each(|symbol| self.reach(symbol));
        while let Some(edges) = self.pending.pop() {
            for &edge in edges {
                match edge {
                    Edge::Symbol { symbol, .. } => self.reach(symbol),
                    Edge::Holder(place) if !self.is_holder_reached[place] => {
                        self.is_holder_reached[place] = true;
                        self.pending.push(&self.graph.references.holders()[place]);
                    }
                    Edge::Holder(_) => {}
                }
            }
        }
    }

    fn reach(&mut self, symbol: Op) {
        if let Some(place) = self.unreached.remove(&symbol) {
            self.pending.push(&self.graph.nodes[place].edges);
        }
    }

    /// Keeps the whole of each outermost dead symbol whose values or blocks are used outside it.
    fn keep_used_from_outside(&mut self, ir: &Ir) {
        let (nodes, mut place) = (&self.graph.nodes, 1);
        while let Some(&Node { op, end, .. }) = nodes.get(place) {
            if !self.unreached.contains_key(&op) {
                place += 1;
                continue;
            }
            if outside_user(ir, op.into(), Some(op)).is_some() {
                self.keep(nodes[place..end].iter().map(|node| node.op));
            }
            place = end;
        }
    }
}

/// Adds `root` and the ops nested in it to a set that holds only such nests.
fn add_nest(set: &mut SparseSet<Op>, root: Op, ir: &Ir) {
    let mut ops = Walk::ops(root).pre_order().iter(ir);
    while let Some(op) = ops.next() {
        if !set.insert(op) {
            ops.skip_nested();
        }
    }
}

fn is_removable(op: Op, is_hidden: bool, ir: &Ir) -> bool {
    op.has_trait(ir, Trait::Symbol)
        && op.symbol_name(ir).is_some()
        && op.parent_op(ir).is_some_and(|parent| parent.has_trait(ir, Trait::SymbolTable))
        && op.use_empty(ir)
        && match op.symbol_visibility(ir) {
            Some(Visibility::Private) => true,
            Some(Visibility::Nested) => is_hidden,
            Some(Visibility::Public) | None => false,
        }
}

/// Whether no reference from outside the table around `op` can lead into it.
fn hides_contents(op: Op, ir: &Ir) -> bool {
    op.symbol_name(ir).is_none() || op.symbol_visibility(ir) == Some(Visibility::Private)
}
