//! Which ops and blocks Python can still reach.
//!
//! A *hold* is a counted reference. A Python object has one on its op or block, and each op or
//! block that is held has one on its parent. So a tree is held exactly while there is an object for
//! something in it, wherever that has moved, and taking or releasing a hold stops at the first
//! ancestor that has another.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};

use foldhash::HashMap;
use ixir::ir::{Block, Ir, Op};

use super::State;
use super::garbage::Garbage;

/// What a hold is taken on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Node {
    Op(Op),
    Block(Block),
}

/// Leaves out the variant, since an op and a block never have the same stamp.
impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(match self {
            Node::Op(op) => op.to_bits(),
            Node::Block(block) => block.to_bits(),
        });
    }
}

impl State {
    pub(crate) fn release(&mut self, node: Node) {
        self.holds.release(Some(node), &mut self.garbage);
    }
}

#[derive(Default)]
pub(super) struct Holds {
    by_node: HashMap<Node, Hold>,
    /// The nodes whose parents were recorded last, in order. A rollback need not look at others.
    log: Vec<Node>,
    /// The number of entries that were dropped from the start of the log.
    num_dropped: usize,
}

struct Hold {
    /// The objects for the node, plus its children that are held.
    count: usize,
    parent: Option<Node>,
}

impl Holds {
    pub(super) fn contains(&self, op: Op) -> bool {
        self.by_node.contains_key(&Node::Op(op))
    }

    /// Makes `node`, if it is held, hold the parent that it has now.
    pub(super) fn reparent(&mut self, ir: &Ir, node: Node, garbage: &mut Garbage) {
        let Some(hold) = self.by_node.get_mut(&node) else { return };
        let new = node.parent(ir);
        let old = std::mem::replace(&mut hold.parent, new);
        if new != old {
            self.log(node);
            self.acquire(ir, new);
            self.release(old, garbage);
        }
    }

    pub(super) fn reparent_all(&mut self, ir: &Ir, garbage: &mut Garbage) {
        for node in self.by_node.keys().copied().collect::<Vec<_>>() {
            self.reparent(ir, node, garbage);
        }
    }

    /// The present end of the log, for [`reparent_since`](Self::reparent_since).
    pub(super) fn mark(&self) -> usize {
        self.num_dropped + self.log.len()
    }

    /// To be called after the IR was rolled back to what it was at `mark`.
    pub(super) fn reparent_since(&mut self, mark: usize, ir: &Ir, garbage: &mut Garbage) {
        let Some(start) = mark.checked_sub(self.num_dropped) else {
            return self.reparent_all(ir, garbage);
        };
        // The entries stay, since a transaction around this one may be rolled back too.
        for node in Vec::from(&self.log[start..]) {
            self.reparent(ir, node, garbage);
        }
    }

    /// Drops the log once going through it would take longer than going through all holds.
    fn log(&mut self, node: Node) {
        if self.log.len() > self.by_node.capacity() {
            self.num_dropped += self.log.len();
            self.log.clear();
        }
        self.log.push(node);
    }

    pub(super) fn acquire(&mut self, ir: &Ir, mut next: Option<Node>) {
        while let Some(node) = next {
            match self.by_node.entry(node) {
                Entry::Occupied(hold) => return hold.into_mut().count += 1,
                Entry::Vacant(hold) => {
                    next = node.parent(ir);
                    hold.insert(Hold { count: 1, parent: next });
                    self.log(node);
                }
            }
        }
    }

    fn release(&mut self, mut next: Option<Node>, garbage: &mut Garbage) {
        while let Some(node) = next
            && let Entry::Occupied(mut hold) = self.by_node.entry(node)
        {
            hold.get_mut().count -= 1;
            if hold.get().count > 0 {
                return;
            }
            next = hold.remove().parent;
            if let (Node::Op(root), None) = (node, next) {
                garbage.add_candidate(root);
            }
        }
    }
}

impl Node {
    fn parent(self, ir: &Ir) -> Option<Node> {
        match self {
            Node::Op(op) if op.is_live(ir) => op.parent_block(ir).map(Node::Block),
            Node::Block(block) if block.is_live(ir) => block.parent_op(ir).map(Node::Op),
            _ => None,
        }
    }
}
