//! Walks over nested ops, blocks and regions. None of them recurses.
//!
//! Every walk is a sequence of enter and exit events, from which a [`Visit`] picks its items.

mod edit;
mod read;
mod step;

use std::marker::PhantomData;
use std::ops::RangeInclusive;

pub use read::WalkIter;
pub use step::{IntoStep, Step};

use super::error::or_panic;
use super::handle::Checked;
use super::tables::{Event, Node, Span, Tables};
use super::{Block, FromOp, Ir, Op, Region};

/// What to visit, from where, and in which order.
///
/// [`iter`](Self::iter) reads the IR and [`Ir::walk`] edits it. The default is MLIR's: forward, and
/// each item after what is nested in it. The root is visited too if it is of the visited kind.
///
/// ```
/// use ixir::context::Context;
/// use ixir::dialects::arith::AddI;
/// use ixir::ir::{Ir, Walk};
///
/// let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
/// let module = ir.parse("%c = arith.constant 1 : i8  %s = arith.addi %c, %c : i8").unwrap();
/// assert_eq!(Walk::ops(module).pre_order().iter(&ir).next(), Some(module));
/// assert_eq!(Walk::<AddI>::of(module).iter(&ir).count(), 1);
///
/// // Users come before their definitions, so one pass erases the whole chain.
/// ir.walk(Walk::ops(module.region(&ir, 0)).reverse(), |ir, op| {
///     if op.use_empty(ir) {
///         ir.erase_op(op);
///     }
/// });
/// assert_eq!(ir.num_ops(), 1);
/// ```
#[doc(alias = "WalkOrder", alias = "PostOrder", alias = "ForwardIterator")]
#[derive(Debug)]
#[must_use]
pub struct Walk<T> {
    root: WalkRoot,
    order: Order,
    item: PhantomData<fn() -> T>,
}

/// Where a walk starts: an [`Op`], a [`Block`], a [`Region`], or ops `first..=last` of one block.
#[derive(Clone, Copy, Debug)]
pub struct WalkRoot(Root);

/// What a walk can yield: a [`Block`], a [`Region`], any [`FromOp`], or a [`Stage`] of one.
#[expect(private_bounds, reason = "the trait is sealed")]
pub trait Visit: Pick {}

/// One of the N + 1 visits to an op with N regions: before the first, and after each.
#[doc(alias = "WalkStage")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stage<T = Op> {
    op: T,
    done: usize,
    regions: usize,
}

impl Walk<Op> {
    /// Visits ops.
    #[inline]
    pub fn ops(root: impl Into<WalkRoot>) -> Self {
        Self::of(root)
    }
}

impl Walk<Block> {
    /// Visits blocks.
    pub fn blocks(root: impl Into<WalkRoot>) -> Self {
        Self::of(root)
    }
}

impl Walk<Region> {
    /// Visits regions.
    pub fn regions(root: impl Into<WalkRoot>) -> Self {
        Self::of(root)
    }
}

impl Walk<Stage> {
    /// Visits each op before its regions and after each of them.
    pub fn stages(root: impl Into<WalkRoot>) -> Self {
        Self::of(root)
    }
}

impl<T: Visit> Walk<T> {
    /// Visits whatever is a `T`, as in `Walk::<AddI>::of(func)` or `Walk::<Stage<For>>::of(func)`.
    #[inline]
    pub fn of(root: impl Into<WalkRoot>) -> Self {
        Self { root: root.into(), order: Order::default(), item: PhantomData }
    }

    /// Visits each item before what is nested in it. Stages are the same in either order.
    #[inline]
    pub fn pre_order(self) -> Self {
        Self { order: Order { pre: true, ..self.order }, ..self }
    }

    /// Takes regions, blocks and ops from last to first.
    #[doc(alias = "ReverseIterator")]
    #[inline]
    pub fn reverse(self) -> Self {
        Self { order: Order { reverse: true, ..self.order }, ..self }
    }

    /// Takes a region's blocks in depth-first pre-order from its entry, so that each comes after
    /// its dominators, or with [`reverse`](Self::reverse) in post-order. Blocks that the entry does
    /// not reach are left out. The order is computed on entering the region, in linear time.
    #[doc(alias = "ForwardDominanceIterator", alias = "ReverseDominanceIterator")]
    #[inline]
    pub fn by_dominance(self) -> Self {
        Self { order: Order { dominance: true, ..self.order }, ..self }
    }
}

impl<T> Clone for Walk<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Walk<T> {}

impl<T: Copy> Stage<T> {
    /// The op.
    pub fn op(self) -> T {
        self.op
    }

    /// The number of regions that have been walked. In a forward walk, this is the next region's
    /// index.
    #[doc(alias = "getNextRegion", alias = "isBeforeRegion", alias = "isAfterRegion")]
    pub fn regions_done(self) -> usize {
        self.done
    }

    /// Whether this is the first visit.
    pub fn is_before_all_regions(self) -> bool {
        self.done == 0
    }

    /// Whether this is the last visit.
    pub fn is_after_all_regions(self) -> bool {
        self.done == self.regions
    }
}

macro_rules! roots {
    ($($name:ident: $what:literal),*) => {$(
        impl From<$name> for WalkRoot {
            #[inline]
            fn from(root: $name) -> Self {
                Self(Root::$name(root))
            }
        }

        impl $name {
            #[doc = concat!("The ops ", $what, ", in post-order. [`Walk`] has the other orders.")]
            #[inline(always)]
            #[track_caller]
            pub fn walk(self, ir: &Ir) -> WalkIter<'_, Op> {
                Walk::ops(self).iter(ir)
            }
        }
    )*};
}

roots!(Op: "nested in this one and then itself", Block: "in the block", Region: "in the region");

impl From<RangeInclusive<Op>> for WalkRoot {
    fn from(ops: RangeInclusive<Op>) -> Self {
        Self(Root::Ops(*ops.start(), *ops.end()))
    }
}

#[derive(Clone, Copy, Debug)]
enum Root {
    Op(Op),
    Block(Block),
    Region(Region),
    Ops(Op, Op),
}

impl WalkRoot {
    /// Checks the handles, and converts them to row indices.
    #[inline(always)]
    #[track_caller]
    fn span(self, ir: &Ir) -> Span {
        match self.0 {
            Root::Op(op) => Span::Node(Node::Op(op.check(ir))),
            Root::Block(block) => Span::Node(Node::Block(block.check(ir))),
            Root::Region(region) => Span::Node(Node::Region(region.check(ir))),
            Root::Ops(first, last) => Span::Ops(or_panic(ir.op_range(&(first..=last)))),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Order {
    pre: bool,
    reverse: bool,
    dominance: bool,
}

impl Order {
    /// The node that `event` visits in this order.
    #[inline]
    fn visits(self, event: Event) -> Option<Node> {
        match event {
            Event::Enter(node) => self.pre.then_some(node),
            Event::Exit(node) => (!self.pre).then_some(node),
        }
    }

    /// A region's blocks in dominance order, but reversed, so that a stack pops them in order.
    fn stacked_blocks(self, tables: &Tables, region: u32) -> impl Iterator<Item = u32> + use<> {
        let [pre, post] = tables.depth_first(region);
        if self.reverse { post } else { pre }.into_iter().rev()
    }
}

/// Selects the items of one kind from a walk's events.
trait Pick: Sized {
    /// The item that `event` yields. `is_last` marks the exit from the walk's root.
    fn pick(ir: &Ir, event: Event, order: Order, is_last: bool) -> Option<Self>;

    /// The item that an op without regions yields, on entry or on exit.
    #[inline]
    fn pick_leaf(_: &Ir, _: Op) -> Option<Self> {
        None
    }

    /// Whether a skip at the exit from a region also skips the later regions of its op.
    const SKIPS_BETWEEN_REGIONS: bool = false;

    const VISITS_BLOCKS: bool = false;

    /// Whether the items are ops, each visited once. Then `pick_leaf` is right for ops with regions
    /// too.
    const VISITS_ONLY_OPS: bool = false;
}

impl<T: Pick> Visit for T {}

impl<T: FromOp> Pick for T {
    const VISITS_ONLY_OPS: bool = true;

    #[inline]
    fn pick(ir: &Ir, event: Event, order: Order, _: bool) -> Option<Self> {
        let Node::Op(op) = order.visits(event)? else { return None };
        T::from_op(Op::at(&ir.tables, op), ir)
    }

    #[inline]
    fn pick_leaf(ir: &Ir, op: Op) -> Option<Self> {
        T::from_op(op, ir)
    }
}

impl Pick for Block {
    const VISITS_BLOCKS: bool = true;

    #[inline]
    fn pick(ir: &Ir, event: Event, order: Order, _: bool) -> Option<Self> {
        let Node::Block(block) = order.visits(event)? else { return None };
        Some(Block::at(&ir.tables, block))
    }
}

impl Pick for Region {
    #[inline]
    fn pick(ir: &Ir, event: Event, order: Order, _: bool) -> Option<Self> {
        let Node::Region(region) = order.visits(event)? else { return None };
        Some(Region::at(&ir.tables, region))
    }
}

impl<T: FromOp> Pick for Stage<T> {
    const SKIPS_BETWEEN_REGIONS: bool = true;

    #[inline]
    fn pick(ir: &Ir, event: Event, order: Order, is_last: bool) -> Option<Self> {
        let (op, finished) = match event {
            Event::Enter(Node::Op(op)) => (op, None),
            Event::Exit(Node::Region(region)) if !is_last => {
                (ir.tables.regions[region].op, Some(region))
            }
            _ => return None,
        };
        let regions = ir.tables.extra(op).regions.rows();
        let done = finished.map_or(0, |region| match order.reverse {
            true => regions.end - region,
            false => region - regions.start + 1,
        });
        let op = T::from_op(Op::at(&ir.tables, op), ir)?;
        Some(Self { op, done: done as usize, regions: regions.len() })
    }

    #[inline]
    fn pick_leaf(ir: &Ir, op: Op) -> Option<Self> {
        T::from_op(op, ir).map(|op| Self { op, done: 0, regions: 0 })
    }
}
