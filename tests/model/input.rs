//! Turning bytes into the arguments of actions. Now and then an argument is a wrong one, and then
//! the refusal that it must meet is noted.

use std::ops::Range;

use ixir::context::{Attribute, Context, Location, OpName, Type};
use ixir::ir::{Block, BlockPoint, EditErrorKind, InsertPoint, Ir, NewOp, Op, Region, Value};

use super::Driver;
use super::refusal::{FOREIGN, OUT_OF_RANGE, STALE};
use super::state::{Node, Place};

/// A script. Past its end it reads as zeros, which never choose misuse.
pub(super) struct Input<'a>(std::slice::Iter<'a, u8>);

/// Every handle that was ever seen, oldest first.
pub(super) struct Known {
    pub(super) nodes: Vec<Node>,
    pub(super) values: Vec<Value>,
}

impl<'a> Input<'a> {
    pub(super) fn new(script: &'a [u8]) -> Self {
        Self(script.iter())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.len() == 0
    }

    pub(super) fn below(&mut self, n: usize) -> usize {
        self.0.next().map_or(0, |&byte| usize::from(byte) % n)
    }

    pub(super) fn one_in(&mut self, n: usize) -> bool {
        self.below(n) == n - 1
    }

    /// Counts from the end, so that the newest of a long list are within a byte's reach.
    pub(super) fn among<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.iter().rev().nth(self.below(items.len().max(1))).copied()
    }

    /// Mostly short, and sometimes long enough for the next size classes.
    pub(super) fn length(&mut self) -> usize {
        if self.one_in(12) { self.below(20) } else { self.below(3) }
    }

    /// A set of numbers.
    pub(super) fn mask(&mut self) -> impl Fn(usize) -> bool + Copy + use<> {
        let bits = self.below(256);
        move |number| bits >> (number % 8) & 1 != 0
    }
}

impl Known {
    /// Handles of another `Ir` that name the rows which `ir` will fill first.
    pub(super) fn with_foreign_handles(ir: &Ir) -> Self {
        let (mut other, types) = (Ir::new(ir), [Type::index(ir)]);
        let op = other.create_op(NewOp::new(OpName::new(ir, "t.a")).results(&types).regions(1));
        let (region, block) = (op.region(&other, 0), other.create_block());
        let nodes = vec![Node::Op(op), Node::Region(region), Node::Block(block)];
        Self { nodes, values: vec![op.result(&other, 0)] }
    }
}

impl Driver<'_> {
    pub(super) fn op(&mut self) -> Option<Op> {
        self.node(Node::op)
    }

    pub(super) fn block(&mut self) -> Option<Block> {
        self.node(Node::block)
    }

    pub(super) fn region(&mut self) -> Option<Region> {
        self.node(Node::region)
    }

    pub(super) fn value(&mut self) -> Option<Value> {
        let choice = self.input.below(64);
        let is_stale = choice == 63;
        self.refuse_if(is_stale, STALE);
        let values = self.known.values.iter().copied();
        let values: Vec<_> =
            values.filter(|v| self.model.values.contains_key(v) != is_stale).collect();
        // A few values get most uses, so that some lists are long.
        self.input.among(if choice < 24 { &values[..values.len().min(2)] } else { &values })
    }

    /// Mostly `first` or a later sibling.
    pub(super) fn range_end<T: Copy>(
        &mut self,
        first: Node,
        kind: fn(Node) -> Option<T>,
    ) -> Option<T> {
        let (before, onward) = self.model.around(first);
        match self.input.below(12) {
            11 => self.node(kind),
            10 => kind(self.input.among(before)?),
            _ => kind(self.input.among(onward).unwrap_or(first)),
        }
    }

    /// A point, and the place that it names unless it is refused.
    pub(super) fn insert_point(&mut self) -> Option<(InsertPoint, Option<Place>)> {
        let choice = self.input.below(5);
        let (point, anchor) = match choice {
            0 => self.op().map(|op| (InsertPoint::Before(op), Node::Op(op)))?,
            1 => self.op().map(|op| (InsertPoint::After(op), Node::Op(op)))?,
            2 => self.block().map(|block| (InsertPoint::Start(block), Node::Block(block)))?,
            _ => self.block().map(|block| (InsertPoint::End(block), Node::Block(block)))?,
        };
        Some((point, self.place(choice, anchor)))
    }

    pub(super) fn block_point(&mut self) -> Option<(BlockPoint, Option<Place>)> {
        let choice = self.input.below(5);
        let (point, anchor) = match choice {
            0 => self.block().map(|block| (BlockPoint::Before(block), Node::Block(block)))?,
            1 => self.block().map(|block| (BlockPoint::After(block), Node::Block(block)))?,
            2 => self.region().map(|region| (BlockPoint::Start(region), Node::Region(region)))?,
            _ => self.region().map(|region| (BlockPoint::End(region), Node::Region(region)))?,
        };
        Some((point, self.place(choice, anchor)))
    }

    /// A number below `end`.
    pub(super) fn number(&mut self, end: usize) -> usize {
        let is_wrong = end == 0 || self.input.one_in(16);
        self.refuse_if(is_wrong, OUT_OF_RANGE);
        if is_wrong {
            [end, 1 << 31, usize::MAX][self.input.below(3)]
        } else {
            self.input.below(end)
        }
    }

    /// A range in a list of `len` entries.
    pub(super) fn numbers(&mut self, len: usize) -> Range<usize> {
        let range = self.number(len + 1)..self.number(len + 1);
        let is_reversed = range.start > range.end;
        let is_wrong = is_reversed && self.input.one_in(8);
        self.refuse_if(is_wrong, OUT_OF_RANGE);
        if is_reversed && !is_wrong { range.end..range.start } else { range }
    }

    pub(super) fn list<T>(&mut self, mut entry: impl FnMut(&mut Self) -> Option<T>) -> Vec<T> {
        (0..self.input.length()).filter_map(|_| entry(self)).collect()
    }

    pub(super) fn ty(&mut self, ir: &Ir) -> Type {
        Type::integer(&self.context(ir), 1 + self.input.below(4) as u32)
    }

    pub(super) fn location(&mut self, ir: &Ir) -> Location {
        Location::file(&self.context(ir), "file", self.input.below(8) as u32, 1)
    }

    pub(super) fn attribute(&mut self, ir: &Ir) -> Attribute {
        Attribute::string(&self.context(ir), ["x", "y", "z"][self.input.below(3)])
    }

    pub(super) fn context(&mut self, ir: &Ir) -> Context {
        let is_foreign = self.input.one_in(128);
        self.refuse_if(is_foreign, FOREIGN);
        if is_foreign { &self.other_context } else { ir.context() }.clone()
    }

    fn node<T: Copy>(&mut self, kind: fn(Node) -> Option<T>) -> Option<T> {
        let choice = self.input.below(64);
        let is_stale = choice == 63;
        self.refuse_if(is_stale, STALE);
        let of_kind = |nodes: &[Node]| -> Vec<T> {
            let fits = |&node: &Node| kind(node).filter(|_| self.model.is_live(node) != is_stale);
            nodes.iter().filter_map(fits).collect()
        };
        let walk = self.model.walks.last();
        let mut candidates = match self.focus {
            _ if choice % 3 == 1 && walk.is_some() => of_kind(&walk?.nodes()),
            Some(focus) if choice < 14 => of_kind(&self.model.subtrees(&[focus])),
            Some(focus) if choice < 22 => of_kind(&Vec::from_iter(self.model.ancestors(focus))),
            Some(focus) if choice < 44 => {
                let outward = self.model.ancestors(focus).take(3);
                let siblings = outward.flat_map(|node| self.model.children(node)).copied();
                of_kind(&Vec::from_iter(siblings))
            }
            _ => Vec::new(),
        };
        if candidates.is_empty() && choice < 58 {
            let is_attached = |node: &&Node| self.model.parent(**node).is_some();
            candidates =
                of_kind(&Vec::from_iter(self.known.nodes.iter().filter(is_attached).copied()));
        }
        if candidates.is_empty() {
            candidates = of_kind(&self.known.nodes);
        }
        self.input.among(&candidates)
    }

    /// The place before, after, at the start of or at the end of `anchor`.
    fn place(&mut self, choice: usize, anchor: Node) -> Option<Place> {
        let (parent, next) = match choice {
            0 => (self.model.parent(anchor), Some(anchor)),
            1 => (self.model.parent(anchor), self.model.next(anchor)),
            2 => (Some(anchor), self.model.children(anchor).first().copied()),
            _ => (Some(anchor), None),
        };
        self.refuse_if(parent.is_none(), EditErrorKind::Detached);
        Some(Place { parent: parent?, next })
    }
}
