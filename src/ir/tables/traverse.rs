//! The IR as a sequence of enter and exit events, computed from parent and sibling links alone.

use hashbrown::HashSet;

use super::{Ends, NONE, Next, Run, Tables, link};
use crate::ir::stamp::Stamp;

/// An op, region or block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ir) enum Node {
    Op(u32),
    Region(u32),
    Block(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ir) enum Event {
    Enter(Node),
    Exit(Node),
}

/// What a traversal covers: a node, or some sibling ops.
#[derive(Clone, Copy)]
pub(in crate::ir) enum Span {
    Node(Node),
    Ops(Ends),
}

impl Tables {
    #[inline]
    pub(in crate::ir) fn stamp(&self, node: Node) -> Option<Stamp> {
        match node {
            Node::Op(op) => self.ops.get(op)?.stamp,
            Node::Region(region) => self.regions.get(region)?.stamp,
            Node::Block(block) => self.blocks.get(block)?.stamp,
        }
    }

    #[inline(always)]
    pub(in crate::ir) fn parent(&self, node: Node) -> Option<Node> {
        match node {
            Node::Op(op) => link(self.block_of(op)).map(Node::Block),
            Node::Region(region) => Some(Node::Op(self.regions[region].op)),
            Node::Block(block) => link(self.blocks[block].region).map(Node::Region),
        }
    }

    /// The first and last child. Which table they are in follows from the kind of `node`.
    #[inline(always)]
    pub(in crate::ir) fn children(&self, node: Node) -> Ends {
        match node {
            Node::Op(op) => match self.extra(op).regions {
                Run { len: 0, .. } => Ends::EMPTY,
                Run { start, len } => Ends { first: start, last: start + len - 1 },
            },
            Node::Region(region) => self.regions[region].blocks,
            Node::Block(block) => self.blocks[block].ops,
        }
    }

    /// The next sibling's row, or `NONE`.
    #[inline(always)]
    pub(in crate::ir) fn next_sibling(&self, node: Node) -> u32 {
        match node {
            Node::Op(op) => self.next_op(op),
            Node::Block(block) => self.blocks[block].next,
            Node::Region(region) => self.region_beside(region, region + 1),
        }
    }

    #[inline(always)]
    pub(in crate::ir) fn prev_sibling(&self, node: Node) -> u32 {
        match node {
            Node::Op(op) => self.op_places[op].prev,
            Node::Block(block) => self.blocks[block].prev,
            Node::Region(region) => self.region_beside(region, region.wrapping_sub(1)),
        }
    }

    /// The event after `event` in program order. `event` is not the exit from a detached node.
    #[inline(always)]
    pub(in crate::ir) fn after(&self, event: Event) -> Event {
        let next = match event {
            Event::Enter(node) => self.children(node).first,
            Event::Exit(Node::Op(op)) => match self.op_next[op].get() {
                Next::Op(next) => next,
                Next::End(block) => return Event::Exit(Node::Block(block)),
            },
            Event::Exit(node) => self.next_sibling(node),
        };
        self.step(event, next)
    }

    /// The event after `event`, given the row of the child or sibling that comes next.
    #[inline(always)]
    pub(in crate::ir) fn step(&self, event: Event, next: u32) -> Event {
        match (event, next) {
            (Event::Enter(node), NONE) => Event::Exit(node),
            (Event::Enter(node), _) => Event::Enter(node.child(next)),
            (Event::Exit(node), NONE) => Event::Exit(self.parent(node).expect("the root ends it")),
            (Event::Exit(node), _) => Event::Enter(node.sibling(next)),
        }
    }

    /// Whether `inner` is `outer` or nested in it.
    ///
    /// Three searches run in lockstep: up from `inner`, up from `outer`, and through the content of
    /// `outer`. The last only counts steps, as nothing in `outer` is deeper than `outer` is large.
    /// So the cost is the least of the depth of `inner`, the size of `outer`, and the distance
    /// between the two.
    pub(in crate::ir) fn contains(&self, outer: Node, mut inner: Node) -> bool {
        let (mut scan, mut above) = (Event::Enter(outer), outer);
        // If the two upward searches meet, `inner` is outside. They may be at different depths, so
        // as in Brent's cycle detection each leaves a mark at every power of two for the other to
        // find.
        let (mut inner_mark, mut above_mark, mut steps) = (inner, outer, 0_u64);
        while inner != outer {
            above = self.parent(above).unwrap_or(above);
            if inner == above || inner == above_mark || above == inner_mark {
                return false;
            }
            steps += 1;
            if steps.is_power_of_two() {
                (inner_mark, above_mark) = (inner, above);
            }
            scan = self.after(scan);
            match self.parent(inner) {
                Some(parent) if scan != Event::Exit(outer) => inner = parent,
                _ => return false,
            }
        }
        true
    }

    /// The blocks that the region's entry reaches, in depth-first pre-order and post-order.
    pub(in crate::ir) fn depth_first(&self, region: u32) -> [Vec<u32>; 2] {
        let Some(entry) = link(self.regions[region].blocks.first) else {
            return Default::default();
        };
        let edges = |block: u32| {
            let last = link(self.blocks[block].ops.last);
            last.map(|op| self.extra(op).successors).unwrap_or_default().rows()
        };
        let (mut pre, mut post) = (vec![entry], Vec::new());
        let mut seen = HashSet::new();
        let mut stack = vec![(entry, edges(entry))];
        while let Some((block, slots)) = stack.last_mut() {
            let Some(slot) = slots.next() else {
                post.push(*block);
                stack.pop();
                continue;
            };
            let next = self.successors[slot].target;
            let is_local = next != NONE && self.blocks[next].region == region;
            if is_local && next != entry && seen.insert(next) {
                pre.push(next);
                stack.push((next, edges(next)));
            }
        }
        [pre, post]
    }

    /// `other` if it is a region of the same op as `region`, and otherwise `NONE`.
    #[inline]
    fn region_beside(&self, region: u32, other: u32) -> u32 {
        let siblings = self.extra(self.regions[region].op).regions;
        if siblings.rows().contains(&other) { other } else { NONE }
    }
}

impl Node {
    #[inline]
    pub(in crate::ir) fn child(self, row: u32) -> Self {
        match self {
            Self::Op(_) => Self::Region(row),
            Self::Region(_) => Self::Block(row),
            Self::Block(_) => Self::Op(row),
        }
    }

    #[inline]
    pub(in crate::ir) fn sibling(self, row: u32) -> Self {
        match self {
            Self::Op(_) => Self::Op(row),
            Self::Region(_) => Self::Region(row),
            Self::Block(_) => Self::Block(row),
        }
    }
}
