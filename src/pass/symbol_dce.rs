//! Removing the symbols that nothing refers to.
//!
//! A reference belongs to the innermost removable symbol around it, and counts once that is live.
//! So symbols that only refer to each other go together.

use smallvec::SmallVec;

use super::{Analyses, Pass};
use crate::analysis::{SymbolScope, Visibility};
use crate::definition::Trait;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, SparseMap, SparseSet, Walk};

/// `symbol-dce`: erases the symbols that cannot be reached from outside its op, in linear time.
///
/// Its op must be a symbol table. References count wherever they stand in properties, attributes
/// and types, unknown ones included. An unknown op is never taken for a removable symbol, and
/// neither is an op directly in one.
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

    fn run(&mut self, ir: &mut Ir, op: Op, _: &mut Analyses) -> Result<(), Diagnostic> {
        if !op.has_trait(ir, Trait::SymbolTable) {
            return Err(op.op_error(ir, "is not a symbol table"));
        }
        for symbol in Graph::new(ir, op).into_unreachable() {
            // It may have gone with a symbol around it.
            if symbol.is_live(ir) {
                ir.erase_op(symbol);
            }
        }
        Ok(())
    }
}

/// The root and then the removable symbols, in program order.
struct Graph {
    nodes: Vec<Node>,
}

struct Node {
    op: Op,
    refers_to: SmallVec<[Op; 2]>,
}

impl Graph {
    fn new(ir: &Ir, root: Op) -> Self {
        let is_hidden = root.parent_op(ir).is_none() || hides_contents(root, ir);
        let mut nodes = vec![Node { op: root, refers_to: SmallVec::new() }];
        let (mut scope, mut in_doubt) = (SymbolScope::empty(ir), SparseSet::default());
        // For each open op: the node that its references belong to, and whether nothing outside
        // the root can refer to a symbol in it.
        let mut open = vec![(0, is_hidden)];
        for stage in Walk::stages(root).iter(ir) {
            let op = stage.op();
            if stage.is_before_all_regions() {
                let (mut owner, mut is_hidden) = open[open.len() - 1];
                if op != root {
                    if is_removable(op, is_hidden, ir) {
                        owner = nodes.len();
                        nodes.push(Node { op, refers_to: SmallVec::new() });
                    }
                    let refers_to = &mut nodes[owner].refers_to;
                    scope.for_each_use_by(op, |_, path| refers_to.extend_from_slice(path));
                    is_hidden = is_hidden || hides_contents(op, ir);
                }
                open.push((owner, is_hidden));
                if op.opens_symbol_scope(ir) {
                    scope.enter(op);
                    // A reference in here may mean these after all, or what is nested in them.
                    for symbol in scope.perhaps_hidden().filter(|&symbol| in_doubt.insert(symbol)) {
                        nodes[0]
                            .refers_to
                            .extend(symbol.walk(ir).filter(|op| op.has_trait(ir, Trait::Symbol)));
                    }
                }
            }
            if stage.is_after_all_regions() {
                open.pop();
                if op.opens_symbol_scope(ir) {
                    scope.leave();
                }
            }
        }
        Self { nodes }
    }

    fn into_unreachable(self) -> impl Iterator<Item = Op> {
        let mut unreached: SparseMap<Op, usize> =
            self.nodes.iter().enumerate().skip(1).map(|(place, node)| (node.op, place)).collect();
        let mut pending = vec![0];
        while let Some(place) = pending.pop() {
            pending
                .extend(self.nodes[place].refers_to.iter().filter_map(|op| unreached.remove(op)));
        }
        self.nodes.into_iter().map(|node| node.op).filter(move |op| unreached.contains_key(op))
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
