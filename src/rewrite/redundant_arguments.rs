//! Replacing the block arguments that always receive the same value (redundant phis).
//!
//! An argument is redundant if one value reaches it on every path, directly or through other
//! arguments. That value then dominates the argument's block: on any path from the entry, it must
//! have been defined before the block is first reached. In unreachable blocks this need not hold,
//! but dominance is not required there.
//!
//! These functions only replace uses. The callers then erase the arguments as unused.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::Rewriter;
use crate::analysis::DominatorTreeBuilder;
use crate::definition::AnyBranch;
use crate::ir::{Block, Ir, Op, Region, SparseMap, SparseSet, Value};

/// Replaces each argument of `block` to which all edges pass one value, or the argument itself.
/// Linear in the operands and successors of the branches to the block.
pub(super) fn replace_in_block(rw: &mut Rewriter<'_>, block: Block) {
    #[derive(Clone, Copy)]
    enum Incoming {
        Nothing,
        Only(Value),
        Several,
    }

    let mut incoming: SmallVec<[_; 8]> = smallvec![Incoming::Nothing; block.num_arguments(rw)];
    for branch in block.distinct_users(rw) {
        for (_, numbers) in edges(rw, branch).filter(|&(target, _)| target == block) {
            let Some(numbers) = numbers else { return };
            for ((seen, argument), number) in
                incoming.iter_mut().zip(block.arguments(rw)).zip(numbers)
            {
                let value = branch.operand(rw, number);
                match *seen {
                    _ if value == argument => {}
                    Incoming::Nothing => *seen = Incoming::Only(value),
                    Incoming::Only(other) if other == value => {}
                    _ => *seen = Incoming::Several,
                }
            }
        }
    }
    for (number, seen) in incoming.into_iter().enumerate() {
        // Only in an unreachable loop can the value be defined in the block itself.
        if let Incoming::Only(value) = seen
            && value.parent_block(rw) != Some(block)
        {
            replace(rw, block.argument(rw, number), value);
        }
    }
}

/// Replaces all redundant arguments in a region, including those that pass a value around among
/// themselves. It takes O(n log n) for n operands and successors of the region's branches.
///
/// In the graph in which each passed value leads to the argument that receives it, an argument is
/// redundant exactly if another value dominates it. The outermost such value replaces it.
pub(super) fn replace_in_region(rw: &mut Rewriter<'_>, region: Region) {
    let graph = ValueGraph::new(rw, region);
    if graph.edges.is_empty() {
        return;
    }
    let mut outermost = Vec::from_iter(0..graph.values.len());
    let mut search = DominatorTreeBuilder::default();
    for (node, dominator) in search.in_graph(graph.values.len(), |node| graph.successors(node)) {
        if dominator != ROOT {
            outermost[node] = outermost[dominator];
        }
        if let (Some(argument), Some(value)) = (graph.values[node], graph.values[outermost[node]]) {
            replace(rw, argument, value);
        }
    }
}

/// A branch may pass a value whose type differs from the argument's, and that cannot replace it.
fn replace(rw: &mut Rewriter<'_>, argument: Value, value: Value) {
    if argument.ty(rw) == value.ty(rw) {
        rw.replace_all_uses_with(argument, value);
    }
}

/// Each successor of `op`, with the numbers of the operands that its arguments receive. Those are
/// `None` if the op does not say what it passes, or does not pass an operand to each argument.
fn edges(ir: &Ir, op: Op) -> impl Iterator<Item = (Block, Option<Range<usize>>)> {
    let ranges = op.cast::<AnyBranch>(ir).map(|branch| branch.successor_operands(ir));
    op.successors(ir).enumerate().map(move |(successor, target)| {
        let numbers = ranges.as_ref().and_then(|ranges| ranges.get(successor)).cloned();
        (target, numbers.filter(|numbers| numbers.len() == target.num_arguments(ir)))
    })
}

/// The node of a [`ValueGraph`] that stands for no value.
const ROOT: usize = 0;

/// How values flow into the block arguments of a region. The root leads to each value that is not
/// such an argument, and to each argument that may receive an unknown value.
#[derive(Default)]
struct ValueGraph {
    /// The value of each node.
    values: Vec<Option<Value>>,
    nodes: SparseMap<Value, usize>,
    /// The source and target of each edge, sorted.
    edges: Vec<(usize, usize)>,
}

impl ValueGraph {
    fn new(ir: &Ir, region: Region) -> Self {
        let mut graph = Self { values: vec![None], ..Self::default() };
        let mut has_unknown_edge = SparseSet::default();
        for branch in region.blocks(ir).filter_map(|block| block.last_op(ir)) {
            for (target, numbers) in edges(ir, branch) {
                let Some(numbers) = numbers else {
                    has_unknown_edge.insert(target);
                    continue;
                };
                for (argument, number) in target.arguments(ir).zip(numbers) {
                    let edge = (graph.node(branch.operand(ir, number)), graph.node(argument));
                    graph.edges.push(edge);
                }
            }
        }
        let is_determined_by_edges = |value: Value| {
            value.defining_op(ir).is_none()
                && value.parent_block(ir).is_some_and(|block| {
                    block.parent_region(ir) == Some(region)
                        && !block.is_entry(ir)
                        && !has_unknown_edge.contains(&block)
                })
        };
        for (node, value) in graph.values.iter().enumerate() {
            if value.is_some_and(|value| !is_determined_by_edges(value)) {
                graph.edges.push((ROOT, node));
            }
        }
        graph.edges.sort_unstable();
        graph
    }

    fn node(&mut self, value: Value) -> usize {
        *self.nodes.entry(value).or_insert_with(|| {
            self.values.push(Some(value));
            self.values.len() - 1
        })
    }

    fn successors(&self, node: usize) -> impl Iterator<Item = usize> {
        let first = self.edges.partition_point(|&(source, _)| source < node);
        let edges = self.edges[first..].iter().take_while(move |&&(source, _)| source == node);
        edges.map(|&(_, target)| target)
    }
}
