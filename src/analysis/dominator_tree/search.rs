//! Finding dominators, by the algorithm of Lengauer and Tarjan.

use std::sync::OnceLock;

use super::{DominatorTree, NONE, Node};
use crate::ir::{Block, Ir, Region, RowMap, Stamped};

/// The buffers start with room for this many nodes.
const USUAL_BLOCKS: usize = 16;

/// Makes one tree after another in the same memory.
pub(crate) struct DominatorSearch {
    tree: DominatorTree,
    /// What the algorithm knows of each node of the tree.
    links: Vec<Link>,
    /// Each edge's source, and the edge before it that has the same target.
    edges: Vec<(u32, u32)>,
    /// The edges that the depth-first search has yet to follow.
    pending: Vec<(u32, Block)>,
    path: Vec<u32>,
}

/// The nodes above a moving number count as linked to their depth-first parents, as a forest.
#[derive(Clone, Copy)]
struct Link {
    /// The latest edge into the node.
    last_edge: u32,
    ancestor: u32,
    semi: u32,
    /// The node with the least semidominator from here up to, but without, `ancestor`.
    best: u32,
    dominator: u32,
    /// The nodes that wait at their semidominator form a chain, which the root ends.
    first_waiting: u32,
    next_waiting: u32,
    /// The place in the tree's pre-order for the node's next child.
    next_place: u32,
}

impl Default for DominatorSearch {
    fn default() -> Self {
        let numbers = RowMap::new(0, NONE);
        let tree = DominatorTree { numbers, nodes: Vec::new(), path_tops: OnceLock::new() };
        Self { tree, links: Vec::new(), edges: Vec::new(), pending: Vec::new(), path: Vec::new() }
    }
}

impl DominatorSearch {
    /// As [`DominatorTree::new`], without its pass over ops, for where no op may stand after a branch.
    pub(crate) fn by_last_ops(&mut self, ir: &Ir, region: Region) -> &DominatorTree {
        self.clear();
        self.explore(ir, region, region.entry_block(ir), |block| block.successors(ir).rev());
        self.finish();
        &self.tree
    }

    /// Searches from a block, as a child of the root, unless it has been seen. It follows a block's
    /// last edge first.
    pub(super) fn explore<I: Iterator<Item = Block>>(
        &mut self,
        ir: &Ir,
        region: Region,
        start: Option<Block>,
        edges: impl Fn(Block) -> I,
    ) {
        if self.links.is_empty() {
            self.tree.nodes.reserve(USUAL_BLOCKS);
            self.links.reserve(USUAL_BLOCKS);
            self.edges.reserve(USUAL_BLOCKS);
            self.add_node(None, 0);
        }
        self.pending
            .extend(start.filter(|&block| !self.tree.is_reachable(block)).map(|block| (0, block)));
        while let Some((source, block)) = self.pending.pop() {
            let mut node = self.tree.numbers.get(block.index());
            if node == NONE {
                // Invalid IR may have edges that leave the region.
                if block.parent_region(ir) != Some(region) {
                    continue;
                }
                node = self.add_node(Some(block), source);
                self.tree.numbers.set(block.index(), node);
                for target in edges(block) {
                    self.pending.push((node, target));
                }
            }
            self.add_edge(source, node);
        }
    }

    /// Finds the dominators in any graph whose nodes are numbered from its root, 0. Yields each
    /// other reachable node with its immediate dominator, which is yielded before it.
    pub(crate) fn in_graph<I: Iterator<Item = usize>>(
        &mut self,
        num_nodes: usize,
        successors: impl Fn(usize) -> I,
    ) -> impl Iterator<Item = (usize, usize)> {
        self.clear();
        // Each node's number in depth-first order, and the inverse.
        let (mut numbers, mut order) = (vec![NONE; num_nodes], Vec::new());
        let mut pending = vec![(0, 0)];
        while let Some((source, node)) = pending.pop() {
            if numbers[node] == NONE {
                numbers[node] = self.add_node(None, source);
                order.push(node);
                pending.extend(successors(node).map(|target| (numbers[node], target)));
            }
            self.add_edge(source, numbers[node]);
        }
        self.find_dominators();
        let links = self.links.iter().enumerate().skip(1);
        links.map(move |(number, link)| (order[number], order[link.dominator as usize]))
    }

    #[inline]
    fn add_edge(&mut self, source: u32, target: u32) {
        let last_edge = &mut self.links[target as usize].last_edge;
        let before = std::mem::replace(last_edge, self.edges.len() as u32);
        self.edges.push((source, before));
    }

    pub(super) fn into_tree(mut self) -> DominatorTree {
        self.finish();
        self.tree
    }

    fn clear(&mut self) {
        let DominatorTree { numbers, nodes, path_tops } = &mut self.tree;
        nodes
            .drain(..)
            .filter_map(|node| node.block)
            .for_each(|block| numbers.set(block.index(), NONE));
        path_tops.take();
        self.links.clear();
        self.edges.clear();
    }

    #[inline]
    fn add_node(&mut self, block: Option<Block>, parent: u32) -> u32 {
        let node = self.links.len() as u32;
        self.tree.nodes.push(Node { block, parent, place: 0, size: 1 });
        self.links.push(Link {
            last_edge: NONE,
            ancestor: parent,
            semi: node,
            best: node,
            dominator: 0,
            first_waiting: 0,
            next_waiting: 0,
            next_place: 1,
        });
        node
    }

    /// Turns the depth-first tree into the tree of dominators.
    fn finish(&mut self) {
        self.find_dominators();
        let (nodes, links) = (&mut self.tree.nodes[..], &mut self.links[..]);
        // A dominator has a smaller number than what it dominates.
        for node in (1..nodes.len()).rev() {
            nodes[node].parent = links[node].dominator;
            nodes[links[node].dominator as usize].size += nodes[node].size;
        }
        for node in 1..nodes.len() {
            let dominator = &mut links[nodes[node].parent as usize];
            nodes[node].place = dominator.next_place;
            dominator.next_place += nodes[node].size;
            links[node].next_place = nodes[node].place + 1;
        }
    }

    fn find_dominators(&mut self) {
        let (links, path) = (&mut self.links[..], &mut self.path);
        for node in (0..links.len() as u32).rev() {
            let Link { first_waiting: mut waiting, last_edge: mut edge, mut semi, .. } =
                links[node as usize];
            while waiting != 0 {
                let best = evaluate(links, path, waiting, node);
                let dominator = if links[best as usize].semi < node { best } else { node };
                links[waiting as usize].dominator = dominator;
                waiting = links[waiting as usize].next_waiting;
            }
            while let Some(&(source, before)) = self.edges.get(edge as usize) {
                let best = evaluate(links, path, source, node);
                (semi, edge) = (semi.min(links[best as usize].semi), before);
            }
            if node != 0 {
                links[node as usize].semi = semi;
                links[node as usize].next_waiting =
                    std::mem::replace(&mut links[semi as usize].first_waiting, node);
            }
        }
        for node in 1..links.len() {
            let Link { dominator, semi, .. } = links[node];
            if dominator != semi {
                links[node].dominator = links[dominator as usize].dominator;
            }
        }
    }
}

/// The node with the least semidominator among `node` and its ancestors above `floor`.
#[inline(always)]
fn evaluate(links: &mut [Link], path: &mut Vec<u32>, node: u32, floor: u32) -> u32 {
    if node > floor && links[node as usize].ancestor > floor {
        compress(links, path, node, floor);
    }
    links[node as usize].best
}

fn compress(links: &mut [Link], path: &mut Vec<u32>, node: u32, floor: u32) {
    let mut top = node;
    while links[top as usize].ancestor > floor {
        path.push(top);
        top = links[top as usize].ancestor;
    }
    while let Some(below) = path.pop() {
        let (Link { ancestor, best, .. }, own) = (links[top as usize], links[below as usize].best);
        if links[best as usize].semi < links[own as usize].semi {
            links[below as usize].best = best;
        }
        links[below as usize].ancestor = ancestor;
        top = below;
    }
}
