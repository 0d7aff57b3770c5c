//! Natural loops, and how they nest.

mod search;

use std::fmt;
use std::ops::Range;

use self::search::is_reducible;
pub(super) use self::search::{Membership, find_members};
use super::GraphDominators;
use super::adjacency::Adjacency;
use super::block_graph::{BlockGraph, successors_in_region};
use crate::ir::{Block, Ir, Op, SparseMap};

/// The loops that branches form. Ops that loop over their regions are
/// [`LoopLike`](crate::definition::LoopLike) instead, and do not count here.
///
/// A *latch* is a block that branches to a block that dominates it, its *header*. A header's loop has
/// the blocks that reach one of its latches without passing the header. Two loops are disjoint, or
/// one is inside the other. Unreachable blocks are in no loop.
///
/// A cycle that can be entered at two blocks has no header, and so is no loop. Its blocks still belong
/// to the loops around it, and may form loops inside it. [`is_reducible`](Self::is_reducible) tells
/// whether there is such a cycle.
///
/// It covers the regions of an op and all nested ones, each by itself, as they were when it was made.
/// It leaves out those in ops that are isolated from above.
///
/// ```
/// use ixir::analysis::Loops;
///
/// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
/// # let mut ir = ixir::ir::Ir::new(&ctx);
/// let module = ir.parse("func.func @f(%c: i1) {
///     cf.br ^outer
///     ^outer: cf.cond_br %c, ^inner, ^exit
///     ^inner: cf.cond_br %c, ^inner, ^outer
///     ^exit: return
/// }")?;
/// let function = module.region(&ir, 0).ops(&ir).next().unwrap();
/// let blocks: Vec<_> = function.region(&ir, 0).blocks(&ir).collect();
///
/// let loops = Loops::new(&ir, function);
/// let inner = loops.innermost(blocks[2]).unwrap();
/// assert_eq!(inner.depth(), 2);
/// assert_eq!(inner.parent().unwrap().blocks(), &blocks[1..3]);
/// # Ok::<(), ixir::diagnostic::Diagnostic>(())
/// ```
#[doc(alias = "CFGLoopInfo", alias = "LoopInfo")]
#[derive(Debug)]
pub struct Loops {
    /// Each comes after the one around it.
    loops: Vec<LoopData>,
    children: Adjacency,
    /// The blocks that are in loops. Those of each loop are consecutive, and start with its header.
    blocks: Vec<Block>,
    /// For each of `blocks`, its position there and its innermost loop.
    places: SparseMap<Block, (usize, usize)>,
    is_reducible: bool,
}

/// One of the [`Loops`].
#[doc(alias = "CFGLoop")]
#[derive(Clone, Copy)]
pub struct Loop<'a> {
    loops: &'a Loops,
    number: usize,
}

#[derive(Debug)]
struct LoopData {
    parent: Option<usize>,
    depth: usize,
    blocks: Range<usize>,
}

impl Loops {
    /// The loops in `op`. Linear in its ops, plus O(edges · log blocks).
    #[track_caller]
    pub fn new(ir: &Ir, op: Op) -> Self {
        let graph = BlockGraph::new(ir, op);
        let (edges, mut dominators) = (graph.edges(ir), GraphDominators::new());
        dominators.compute(graph.num_nodes(), edges.iter().copied());
        let mut loops = Self {
            loops: Vec::new(),
            children: Adjacency::default(),
            blocks: Vec::new(),
            places: SparseMap::default(),
            is_reducible: is_reducible(graph.num_nodes(), &edges, &dominators),
        };
        let members = find_members(graph.num_nodes(), edges.iter().copied(), &dominators);
        loops.lay_out(&graph, &dominators, &members);
        loops
    }

    /// All loops. Each comes before those inside it.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Loop<'_>> + ExactSizeIterator + Clone {
        (0..self.loops.len()).map(|number| Loop { loops: self, number })
    }

    /// The smallest loop that has `block`.
    #[doc(alias = "getLoopFor")]
    pub fn innermost(&self, block: Block) -> Option<Loop<'_>> {
        self.places.get(&block).map(|&(_, number)| Loop { loops: self, number })
    }

    /// Whether every reachable cycle passes the header of a loop that it lies in.
    pub fn is_reducible(&self) -> bool {
        self.is_reducible
    }

    /// Numbers the loops, and gives each a range of `self.blocks` inside that of its parent.
    fn lay_out(&mut self, graph: &BlockGraph, dominators: &GraphDominators, nodes: &[Membership]) {
        // The loop of each header, and the first free position in each loop and outside all.
        let (mut numbers, mut free, mut free_outside) = (vec![0; nodes.len()], Vec::new(), 0);
        let mut placed = Vec::new();
        for node in dominators.pre_order() {
            let Membership { header, size, .. } = nodes[node];
            let mut innermost = header.map(|header| numbers[header]);
            if size != 0 {
                let parent = innermost.replace(self.loops.len());
                let next = parent.map_or(&mut free_outside, |parent| &mut free[parent]);
                let start = std::mem::replace(next, *next + size);
                let depth = parent.map_or(0, |parent| self.loops[parent].depth) + 1;
                numbers[node] = self.loops.len();
                self.loops.push(LoopData { parent, depth, blocks: start..start + size });
                free.push(start);
            }
            if let Some(number) = innermost {
                self.places.insert(graph.block(node), (free[number], number));
                placed.push((free[number], graph.block(node)));
                free[number] += 1;
            }
        }
        self.blocks.extend(placed.iter().map(|&(_, block)| block));
        placed.into_iter().for_each(|(position, block)| self.blocks[position] = block);
        let nested = self.loops.iter().enumerate();
        let nested = nested.filter_map(|(number, data)| Some((data.parent?, number)));
        self.children.fill(self.loops.len(), nested);
    }
}

impl<'a> Loop<'a> {
    /// The block through which it is entered.
    pub fn header(self) -> Block {
        self.blocks()[0]
    }

    /// Its blocks, with those of inner loops. The header is the first.
    pub fn blocks(self) -> &'a [Block] {
        &self.loops.blocks[self.data().blocks.clone()]
    }

    /// Whether `block` is one of its [`blocks`](Self::blocks).
    pub fn contains(self, block: Block) -> bool {
        let place = self.loops.places.get(&block);
        place.is_some_and(|(position, _)| self.data().blocks.contains(position))
    }

    /// The number of loops that have its header: 1 for an outermost loop.
    pub fn depth(self) -> usize {
        self.data().depth
    }

    /// The smallest loop around it.
    pub fn parent(self) -> Option<Self> {
        self.data().parent.map(|number| Self { number, ..self })
    }

    /// The loops whose parent it is.
    #[doc(alias = "getSubLoops")]
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.loops.children.of(self.number).map(move |number| Self { number, ..self })
    }

    /// The source of each edge from inside the loop to its header. Linear in the edges to the header.
    #[track_caller]
    pub fn latches(self, ir: &Ir) -> impl Iterator<Item = Block> {
        self.header().predecessors(ir).filter(move |&block| self.contains(block))
    }

    /// The source and target of each edge that leaves the loop. Linear in its blocks and their edges.
    #[doc(alias = "getExitEdges", alias = "getExitBlocks")]
    pub fn exits(self, ir: &Ir) -> impl Iterator<Item = (Block, Block)> {
        self.blocks().iter().flat_map(move |&source| {
            let outside = successors_in_region(ir, source).filter(move |&to| !self.contains(to));
            outside.map(move |target| (source, target))
        })
    }

    fn data(self) -> &'a LoopData {
        &self.loops.loops[self.number]
    }
}

/// Loops are equal if they have the same header.
impl PartialEq for Loop<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.header() == other.header()
    }
}

impl Eq for Loop<'_> {}

impl fmt::Debug for Loop<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loop").field("blocks", &self.blocks()).finish_non_exhaustive()
    }
}
