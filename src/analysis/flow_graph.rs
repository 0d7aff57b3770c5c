//! The control flow of a function as one flat graph, with that through its nested regions.

use std::ops::Range;

use super::adjacency::Adjacency;
use super::block_graph::successors_in_region;
use crate::definition::{AnyRegionBranch, RegionEdges, RegionTarget, Trait};
use crate::ir::{Block, Ir, Op, ScratchMap};

/// The control flow in an op's regions and in those nested in them, as one graph with numbered
/// nodes. With it, an algorithm for branches also works on structured control flow.
///
/// A node is a run of ops in one block, which ends with the block or with an op that has regions.
/// The nodes of a block have consecutive numbers. The edges follow successors, and the edges of
/// [`RegionBranch`](crate::definition::RegionBranch) ops. Any other op's regions are reached
/// through a [`Dispatch`](FlowNode::Dispatch) node. An op that is isolated from above counts as
/// one without regions, and needs a graph of its own.
///
/// It has no values and no calls. To carry states along those, use the
/// [dataflow](super::dataflow) solvers.
///
/// The graph stays valid while only ops without regions or successors are added and erased. The
/// methods panic on a node that it does not have.
///
/// ```
/// use ixir::analysis::{FlowGraph, FlowNode};
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse("func.func @f(%c: i1) { scf.if %c {}  return }")?;
/// let [_, choice, _, function, _] = module.walk(&ir).collect::<Vec<_>>()[..] else { panic!() };
///
/// let mut graph = FlowGraph::new();
/// graph.build(&ir, function);
/// let before = graph.node_of(&ir, choice).unwrap();
/// let then = choice.region(&ir, 0).entry_block(&ir).unwrap();
/// let next: Vec<_> = graph.successors(before).map(|node| graph.node(node)).collect();
/// assert_eq!(next, [FlowNode::Start(then), FlowNode::After(choice)]);
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[derive(Debug, Default)]
pub struct FlowGraph {
    nodes: Vec<Node>,
    /// The first node of each block, and the one after its last.
    blocks: ScratchMap<Block, (u32, u32)>,
    successors: Adjacency,
    predecessors: Adjacency,
    /// The edges, as they are found before all blocks have their nodes.
    found_edges: Vec<(Endpoint, Endpoint)>,
    edges: Vec<(u32, u32)>,
}

/// What a node of a [`FlowGraph`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FlowNode {
    /// The ops from the start of this block.
    Start(Block),
    /// The ops that follow this op with regions, if there are any.
    After(Op),
    /// No ops, but the choice that this op makes in an unknown way: to run any of its regions, or
    /// to finish. Each region returns here. Node 0 is that of the graph's own op, and nothing
    /// returns to it.
    Dispatch(Op),
}

#[derive(Clone, Copy, Debug)]
struct Node {
    kind: FlowNode,
    dispatcher: u32,
    /// For a node that an op with regions leads to, the node that this op ends.
    origin: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
enum Endpoint {
    Node(usize),
    FirstOf(Block),
    LastOf(Block),
}

impl FlowGraph {
    /// A graph without nodes. It allocates nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the graph by that of `op`, which must be valid, and keeps the memory. Linear.
    #[track_caller]
    pub fn build(&mut self, ir: &Ir, op: Op) {
        self.nodes.clear();
        self.blocks.clear();
        self.found_edges.clear();
        self.add_dispatch(ir, op, None);
        // This also visits the nodes that it adds.
        let mut next = 0;
        while let Some(&Node { kind, dispatcher, .. }) = self.nodes.get(next) {
            if let FlowNode::After(op) = kind {
                let num_edges = self.found_edges.len();
                if self.add_region_edges(ir, op, next).is_some() {
                    self.add_regions(ir, op, dispatcher, Some(next as u32 - 1));
                } else {
                    self.found_edges.truncate(num_edges);
                    self.add_dispatch(ir, op, Some(next));
                }
            }
            next += 1;
        }
        self.resolve_edges();
    }

    /// How many nodes there are.
    pub fn num_nodes(&self) -> usize {
        self.nodes.len()
    }

    /// What a node stands for.
    #[inline]
    #[track_caller]
    pub fn node(&self, node: usize) -> FlowNode {
        self.nodes[node].kind
    }

    /// The nodes of a block, if it is in the graph.
    #[inline]
    pub fn nodes_of(&self, block: Block) -> Option<Range<usize>> {
        self.blocks.get(block).map(|(start, end)| start as usize..end as usize)
    }

    /// The node that has `op`, if its block is in the graph. Logarithmic in the nodes of that block.
    #[inline]
    #[track_caller]
    pub fn node_of(&self, ir: &Ir, op: Op) -> Option<usize> {
        let Range { start, end } = self.nodes_of(op.parent_block(ir)?)?;
        let starts_before = |node: &Node| match node.kind {
            FlowNode::After(other) => other.is_before_in_block(ir, op),
            FlowNode::Start(_) | FlowNode::Dispatch(_) => true,
        };
        Some(start + self.nodes[start + 1..end].partition_point(starts_before))
    }

    /// The [`Dispatch`](FlowNode::Dispatch) node of the nearest op around `node` that has one, or
    /// `node` if it is one. Between two nodes with the same dispatcher, all control flow is known.
    #[inline]
    #[track_caller]
    pub fn dispatcher(&self, node: usize) -> usize {
        self.nodes[node].dispatcher as usize
    }

    /// The target of each edge from `node`.
    #[track_caller]
    pub fn successors(&self, node: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.successors.of(node)
    }

    /// The source of each edge to `node`.
    #[track_caller]
    pub fn predecessors(&self, node: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.predecessors.of(node)
    }

    /// The source and target of every edge.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.edges.iter().map(|&(source, target)| (source as usize, target as usize))
    }

    /// Pairs that lead from each op with regions to the start of each region, and to what follows
    /// the op. With these as further edges, no node in a region dominates one outside it. A node
    /// then dominates just those in which its values may be used.
    pub fn nesting_edges(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let nodes = self.nodes.iter().enumerate();
        nodes.filter_map(|(number, node)| Some((node.origin? as usize, number)))
    }

    /// Records that `new` takes the place of the `RegionBranch` op `old`, and has its blocks. Call
    /// it before `old` is erased.
    ///
    /// # Panics
    /// If no node follows `old`.
    #[track_caller]
    pub fn replace_op(&mut self, ir: &Ir, old: Op, new: Op) {
        let after = self.node_of(ir, old).and_then(|before| self.nodes.get_mut(before + 1));
        let after = after.filter(|node| node.kind == FlowNode::After(old));
        after.expect("the graph does not have this op's regions").kind = FlowNode::After(new);
    }

    /// As [`Adjacency::post_order`].
    pub(super) fn post_order(&self) -> (Vec<usize>, Vec<usize>) {
        self.successors.post_order()
    }

    /// Adds the regions of an op whose control flow is unknown. `after` is the node that follows it.
    fn add_dispatch(&mut self, ir: &Ir, op: Op, after: Option<usize>) {
        let dispatcher = self.nodes.len() as u32;
        let dispatch = Endpoint::Node(self.nodes.len());
        self.nodes.push(Node { kind: FlowNode::Dispatch(op), dispatcher, origin: None });
        let entries = op.regions(ir).filter_map(|region| region.entry_block(ir));
        self.found_edges.extend(entries.map(|entry| (dispatch, Endpoint::FirstOf(entry))));
        if let Some(after) = after {
            self.found_edges.push((Endpoint::Node(after - 1), dispatch));
            self.found_edges.push((dispatch, Endpoint::Node(after)));
            self.found_edges.extend(exits(ir, op).map(|exit| (Endpoint::LastOf(exit), dispatch)));
        }
        self.add_regions(ir, op, dispatcher, None);
    }

    /// Adds the edges of a `RegionBranch` op. Stops with `None` if they are not all known.
    fn add_region_edges(&mut self, ir: &Ir, op: Op, after: usize) -> Option<()> {
        let branch = op.cast::<AnyRegionBranch>(ir)?;
        if op.has_trait(ir, Trait::Terminator) || op.has_trait(ir, Trait::GraphRegion) {
            return None;
        }
        let mut add = |source: Endpoint, edges: RegionEdges| {
            for edge in edges {
                let target = match edge.target {
                    RegionTarget::Region(region) => Endpoint::FirstOf(region.entry_block(ir)?),
                    RegionTarget::Exit => Endpoint::Node(after),
                };
                self.found_edges.push((source, target));
            }
            Some(())
        };
        add(Endpoint::Node(after - 1), branch.entry_edges(ir, &|_| None))?;
        for exit in branch.exits(ir) {
            let (terminator, edges) = exit?;
            add(Endpoint::LastOf(terminator.parent_block(ir)?), edges)?;
        }
        Some(())
    }

    fn add_regions(&mut self, ir: &Ir, op: Op, dispatcher: u32, origin: Option<u32>) {
        for region in op.regions(ir) {
            let mut origin = origin;
            for block in region.blocks(ir) {
                self.add_block(ir, block, dispatcher, origin.take());
                for target in successors_in_region(ir, block) {
                    self.found_edges.push((Endpoint::LastOf(block), Endpoint::FirstOf(target)));
                }
            }
        }
    }

    fn add_block(&mut self, ir: &Ir, block: Block, dispatcher: u32, origin: Option<u32>) {
        let first = self.nodes.len() as u32;
        self.nodes.push(Node { kind: FlowNode::Start(block), dispatcher, origin });
        let mut next = block.first_op(ir).map(|op| op.view(ir));
        while let Some(view) = next {
            if view.has_regions() && !view.traits().contains(Trait::IsolatedFromAbove) {
                let origin = Some(self.nodes.len() as u32 - 1);
                self.nodes.push(Node { kind: FlowNode::After(view.op()), dispatcher, origin });
            }
            next = view.next();
        }
        self.blocks.insert(block, (first, self.nodes.len() as u32));
    }

    fn resolve_edges(&mut self) {
        let resolve = |endpoint| match endpoint {
            Endpoint::Node(node) => Some(node as u32),
            Endpoint::FirstOf(block) => self.blocks.get(block).map(|(first, _)| first),
            Endpoint::LastOf(block) => self.blocks.get(block).map(|(_, end)| end - 1),
        };
        self.edges.clear();
        for &(source, target) in &self.found_edges {
            self.edges.extend(resolve(source).zip(resolve(target)));
        }
        let edges = self.edges.iter().map(|&(source, target)| (source as usize, target as usize));
        self.successors.fill(self.nodes.len(), edges.clone());
        self.predecessors.fill(self.nodes.len(), edges.map(|(source, target)| (target, source)));
    }
}

/// The blocks of `op` that have no successor.
fn exits(ir: &Ir, op: Op) -> impl Iterator<Item = Block> {
    let blocks = op.regions(ir).flat_map(|region| region.blocks(ir));
    blocks.filter(|block| block.last_op(ir).is_none_or(|last| last.num_successors(ir) == 0))
}
