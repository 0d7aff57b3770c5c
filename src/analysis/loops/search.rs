//! Finding the natural loops of a graph with numbered nodes.
//!
//! Headers are visited from the bottom of the dominator tree up. A search backwards from a header's
//! latches finds its blocks, and steps over each inner loop at once through a union-find structure,
//! as in Tarjan's test for reducibility.

use crate::analysis::GraphDominators;
use crate::analysis::adjacency::Adjacency;

/// What the search finds out about a node.
#[derive(Clone, Copy)]
pub(in crate::analysis) struct Membership {
    /// The header of the innermost loop that has the node, other than the node's own.
    pub(in crate::analysis) header: Option<usize>,
    /// The number of blocks in the node's own loop, or 0 if it is no header.
    pub(in crate::analysis) size: usize,
    /// The node itself, or the header of some loop that has it.
    representative: usize,
}

/// The place of each node among the loops.
pub(in crate::analysis) fn find_members(
    num_nodes: usize,
    edges: impl Iterator<Item = (usize, usize)> + Clone,
    dominators: &GraphDominators,
) -> Vec<Membership> {
    let mut predecessors = Adjacency::default();
    let reachable = edges.filter(|&(source, _)| dominators.subtree(source).is_some());
    predecessors.fill(num_nodes, reachable.map(|(source, target)| (target, source)));
    let alone = |node| Membership { header: None, size: 0, representative: node };
    let (mut nodes, mut pending) = (Vec::from_iter((0..num_nodes).map(alone)), Vec::new());
    for header in dominators.pre_order().rev() {
        pending.extend(predecessors.of(header).filter(|&at| dominators.dominates(header, at)));
        nodes[header].size = usize::from(!pending.is_empty());
        while let Some(node) = pending.pop() {
            let node = outermost_header(&mut nodes, node);
            if node != header {
                (nodes[node].header, nodes[node].representative) = (Some(header), header);
                nodes[header].size += nodes[node].size.max(1);
                pending.extend(predecessors.of(node));
            }
        }
    }
    nodes
}

/// The header of the largest loop so far that has `node`, or else the node.
fn outermost_header(nodes: &mut [Membership], mut node: usize) -> usize {
    while nodes[node].representative != node {
        nodes[node].representative = nodes[nodes[node].representative].representative;
        node = nodes[node].representative;
    }
    node
}

/// Whether each edge that closes a cycle in a depth-first search leads to a dominator.
pub(super) fn is_reducible(
    num_nodes: usize,
    edges: &[(usize, usize)],
    dominators: &GraphDominators,
) -> bool {
    let mut successors = Adjacency::default();
    successors.fill(num_nodes, edges.iter().copied());
    let (_, ranks) = successors.post_order();
    edges.iter().all(|&(from, to)| ranks[to] < ranks[from] || dominators.dominates(to, from))
}
