//! The stacks of the editing walks in progress.
//!
//! They live with the tables so that an edit can keep them right. A frame holds the children that
//! its node still has to visit, as a range of siblings, and a child that leaves its parent leaves
//! that range. Erasing the node itself needs no notice: the walk compares the frame's stamp.

use super::{Column, Ends, Journal, NONE, Node, bytes};
use crate::ir::stamp::Stamp;

#[derive(Default)]
pub(in crate::ir) struct Frames {
    pub(in crate::ir) stack: Column<Frame>,
    /// For each block and region, its topmost frame. Several walks may be inside one node.
    top_in_block: Vec<u32>,
    top_in_region: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(in crate::ir) struct Frame {
    pub(in crate::ir) node: Node,
    pub(in crate::ir) stamp: Option<Stamp>,
    pub(in crate::ir) pending: Pending,
    /// The next frame down the stack for the same node.
    below: u32,
}

#[derive(Clone, Copy)]
pub(in crate::ir) enum Pending {
    /// The node has been entered, and these children are left.
    Children(Ends),
    /// The node is a block that waits its turn in a dominance order of this region.
    Entry { region: u32, stamp: Option<Stamp> },
}

impl Frames {
    #[inline]
    pub(in crate::ir) fn push(&mut self, node: Node, stamp: Option<Stamp>, pending: Pending) {
        let index = self.stack.len();
        let below = self.top_in(node).map_or(NONE, |top| std::mem::replace(top, index));
        self.stack.push(Frame { node, stamp, pending, below });
    }

    #[inline]
    pub(in crate::ir) fn pop(&mut self) {
        let frame = self.stack.pop().expect("a walk pops only its own frames");
        if let Some(top) = self.top_in(frame.node) {
            *top = frame.below;
        }
    }

    pub(in crate::ir) fn bytes(&self) -> usize {
        self.stack.bytes() + bytes(&self.top_in_block) + bytes(&self.top_in_region)
    }

    /// Tells the walks inside `parent` that `child` has left its place between `prev` and `next`.
    #[inline]
    pub(super) fn child_left(
        &mut self,
        j: impl Journal,
        parent: Node,
        child: u32,
        prev: u32,
        next: u32,
    ) {
        if self.stack.len() != 0 {
            self.children_left(j, parent, |other| other == child, prev, next);
        }
    }

    /// As `child_left`, for the consecutive children that `has_left` accepts.
    #[inline(never)]
    pub(super) fn children_left(
        &mut self,
        j: impl Journal,
        parent: Node,
        has_left: impl Fn(u32) -> bool,
        prev: u32,
        next: u32,
    ) {
        let mut index = self.top_in(parent).map_or(NONE, |top| *top);
        while index != NONE {
            let frame = self.stack.edit(j, index);
            if let Pending::Children(ends) = &mut frame.pending {
                match (has_left(ends.first), has_left(ends.last)) {
                    (true, true) => *ends = Ends::EMPTY,
                    (true, false) => ends.first = next,
                    (false, true) => ends.last = prev,
                    (false, false) => {}
                }
            }
            index = frame.below;
        }
    }

    /// An op has no entry, as its regions never leave it.
    #[inline]
    fn top_in(&mut self, node: Node) -> Option<&mut u32> {
        let (tops, row) = match node {
            Node::Op(_) => return None,
            Node::Block(block) => (&mut self.top_in_block, block as usize),
            Node::Region(region) => (&mut self.top_in_region, region as usize),
        };
        if tops.len() <= row {
            tops.resize(row + 1, NONE);
        }
        Some(&mut tops[row])
    }
}
