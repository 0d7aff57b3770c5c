//! The stacks of the editing walks in progress.
//!
//! They are stored with the tables so that every edit can update them. A frame holds the children
//! of its node that are still to be visited, as a range of siblings. A child that is taken out of
//! its parent is also removed from that range. Erasing the node itself needs no update, because the
//! walk compares the frame's stamp with the node's.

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
    /// The node is a block of this region that a walk in dominance order has yet to enter.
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

    /// Removes `child`, which stood between `prev` and `next`, from what the walks in `parent` have
    /// yet to visit.
    #[inline]
    pub(super) fn remove_child(
        &mut self,
        j: impl Journal,
        parent: Node,
        child: u32,
        prev: u32,
        next: u32,
    ) {
        self.remove_children(j, parent, |other| other == child, prev, next);
    }

    /// As `remove_child`, for the consecutive children that `is_removed` accepts.
    #[inline]
    pub(super) fn remove_children(
        &mut self,
        j: impl Journal,
        parent: Node,
        is_removed: impl Fn(u32) -> bool,
        prev: u32,
        next: u32,
    ) {
        if self.stack.len() != 0 {
            self.shorten_pending(j, parent, is_removed, prev, next);
        }
    }

    #[inline(never)]
    fn shorten_pending(
        &mut self,
        j: impl Journal,
        parent: Node,
        is_removed: impl Fn(u32) -> bool,
        prev: u32,
        next: u32,
    ) {
        let mut index = self.top_in(parent).map_or(NONE, |top| *top);
        while index != NONE {
            let frame = self.stack.edit(j, index);
            if let Pending::Children(ends) = &mut frame.pending {
                match (is_removed(ends.first), is_removed(ends.last)) {
                    (true, true) => *ends = Ends::EMPTY,
                    (true, false) => ends.first = next,
                    (false, true) => ends.last = prev,
                    (false, false) => {}
                }
            }
            index = frame.below;
        }
    }

    /// The index of the node's topmost frame. It is not tracked for ops, whose regions cannot be
    /// removed.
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
