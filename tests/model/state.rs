//! The model: a tree in plain maps. Its queries answer for stale handles too, with nothing.

use std::collections::{BTreeMap, HashMap};

use ixir::context::{Attribute, Location, OpName, Type};
use ixir::ir::{Block, Op, Region, SparseMap, Value};

use super::uses::Uses;
use super::walk::Agenda;

#[derive(Clone, Default)]
pub(super) struct Model {
    pub(super) tree: HashMap<Node, Links>,
    pub(super) ops: SparseMap<Op, OpData>,
    pub(super) values: SparseMap<Value, ValueData>,
    pub(super) operands: Uses<Value>,
    pub(super) successors: Uses<Block>,
    /// The editing walks in progress, innermost last.
    pub(super) walks: Vec<Agenda>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Op(Op),
    Region(Region),
    Block(Block),
}

#[derive(Clone, Default)]
pub(super) struct Links {
    pub(super) parent: Option<Node>,
    pub(super) children: Vec<Node>,
    /// An op's results or a block's arguments.
    pub(super) values: Vec<Value>,
}

#[derive(Clone)]
pub(super) struct OpData {
    pub(super) name: OpName,
    pub(super) location: Location,
    pub(super) properties: Option<Entries>,
    pub(super) attributes: Entries,
}

pub(super) type Entries = BTreeMap<&'static str, Attribute>;

#[derive(Clone, Copy)]
pub(super) struct ValueData {
    pub(super) owner: Node,
    pub(super) ty: Type,
    /// Only arguments have their own.
    pub(super) location: Option<Location>,
}

/// A place in the tree: before `next`, or else after all children of `parent`.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) parent: Node,
    pub(super) next: Option<Node>,
}

impl Node {
    pub(super) fn op(self) -> Option<Op> {
        if let Self::Op(op) = self { Some(op) } else { None }
    }

    pub(super) fn region(self) -> Option<Region> {
        if let Self::Region(region) = self { Some(region) } else { None }
    }

    pub(super) fn block(self) -> Option<Block> {
        if let Self::Block(block) = self { Some(block) } else { None }
    }
}

impl Model {
    pub(super) fn is_live(&self, node: Node) -> bool {
        self.tree.contains_key(&node)
    }

    pub(super) fn parent(&self, node: Node) -> Option<Node> {
        self.tree.get(&node)?.parent
    }

    pub(super) fn children(&self, node: Node) -> &[Node] {
        self.tree.get(&node).map_or(&[], |links| &links.children)
    }

    pub(super) fn values_of(&self, node: Node) -> &[Value] {
        self.tree.get(&node).map_or(&[], |links| &links.values)
    }

    /// The siblings before `node`, and those from `node` on. A detached node has neither.
    pub(super) fn around(&self, node: Node) -> (&[Node], &[Node]) {
        let siblings = self.parent(node).map_or(&[][..], |parent| self.children(parent));
        siblings.split_at(siblings.iter().position(|&sibling| sibling == node).unwrap_or(0))
    }

    pub(super) fn next(&self, node: Node) -> Option<Node> {
        self.around(node).1.get(1).copied()
    }

    pub(super) fn prev(&self, node: Node) -> Option<Node> {
        self.around(node).0.last().copied()
    }

    pub(super) fn range(&self, first: Node, last: Node) -> Option<Vec<Node>> {
        let onward = self.around(first).1;
        Some(onward[..=onward.iter().position(|&node| node == last)?].to_vec())
    }

    /// `node` and all around it, outward.
    pub(super) fn ancestors(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    pub(super) fn contains(&self, outer: Node, inner: Node) -> bool {
        self.ancestors(inner).any(|node| node == outer)
    }

    /// `roots` and all that is in them, in pre-order.
    pub(super) fn subtrees(&self, roots: &[Node]) -> Vec<Node> {
        let subtree = |&root: &Node| [vec![root], self.subtrees(self.children(root))].concat();
        roots.iter().flat_map(subtree).collect()
    }

    /// Where the last op of a block branches.
    pub(super) fn edges(&self, block: Node) -> Vec<Block> {
        let last = self.children(block).last().and_then(|node| node.op());
        last.into_iter().flat_map(|op| self.successors.targets(op)).flatten().collect()
    }

    /// The ops that keep `roots` from being erased.
    pub(super) fn outside_users(&self, roots: &[Node]) -> Vec<Op> {
        let inside = self.subtrees(roots);
        let values = inside.iter().flat_map(|&node| self.values_of(node));
        let blocks = inside.iter().filter_map(|node| node.block());
        let users = values.flat_map(|&value| self.operands.users(value));
        let users = users.chain(blocks.flat_map(|block| self.successors.users(block)));
        users.filter(|&user| !inside.contains(&Node::Op(user))).collect()
    }

    pub(super) fn links(&mut self, node: Node) -> &mut Links {
        self.tree.get_mut(&node).unwrap()
    }

    pub(super) fn detach(&mut self, node: Node) {
        if let Some(parent) = self.links(node).parent.take() {
            self.links(parent).children.retain(|&child| child != node);
            self.walks.iter_mut().for_each(|walk| walk.left(node));
        }
    }

    /// Moves consecutive siblings. A place among them or next to them changes nothing.
    pub(super) fn place(&mut self, nodes: &[Node], Place { parent, next }: Place) {
        let stays = |&node: &Node| {
            self.parent(node) == Some(parent) && (next == Some(node) || next == self.next(node))
        };
        if nodes.iter().any(stays) {
            return;
        }
        nodes.iter().for_each(|&node| self.detach(node));
        for &node in nodes {
            let children = &mut self.links(parent).children;
            let at = children.iter().position(|&child| Some(child) == next);
            children.insert(at.unwrap_or(children.len()), node);
            self.links(node).parent = Some(parent);
            if let (Some(prev), Some(next)) = (self.prev(node), next) {
                self.walks.iter_mut().for_each(|walk| walk.landed(prev, node, next));
            }
        }
    }

    pub(super) fn erase(&mut self, roots: &[Node]) {
        roots.iter().for_each(|&root| self.detach(root));
        for node in self.subtrees(roots) {
            for value in self.tree.remove(&node).unwrap().values {
                self.values.remove(&value);
            }
            if let Node::Op(op) = node {
                self.ops.remove(&op);
                self.operands.forget(op);
                self.successors.forget(op);
            }
        }
    }
}
