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
pub(super) struct Holds(HashMap<Node, Hold>);

struct Hold {
    /// The objects for the node, plus its children that are held.
    count: usize,
    parent: Option<Node>,
}

impl Holds {
    pub(super) fn contains(&self, op: Op) -> bool {
        self.0.contains_key(&Node::Op(op))
    }

    /// Makes `node`, if it is held, hold the parent that it has now.
    pub(super) fn reparent(&mut self, ir: &Ir, node: Node, garbage: &mut Garbage) {
        let Some(hold) = self.0.get_mut(&node) else { return };
        let new = node.parent(ir);
        let old = std::mem::replace(&mut hold.parent, new);
        self.acquire(ir, new);
        self.release(old, garbage);
    }

    pub(super) fn reparent_all(&mut self, ir: &Ir, garbage: &mut Garbage) {
        for node in self.0.keys().copied().collect::<Vec<_>>() {
            self.reparent(ir, node, garbage);
        }
    }

    pub(super) fn acquire(&mut self, ir: &Ir, mut next: Option<Node>) {
        while let Some(node) = next {
            match self.0.entry(node) {
                Entry::Occupied(hold) => return hold.into_mut().count += 1,
                Entry::Vacant(hold) => {
                    next = node.parent(ir);
                    hold.insert(Hold { count: 1, parent: next });
                }
            }
        }
    }

    fn release(&mut self, mut next: Option<Node>, garbage: &mut Garbage) {
        while let Some(node) = next
            && let Entry::Occupied(mut hold) = self.0.entry(node)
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
