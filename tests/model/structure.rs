//! Actions that create, move, erase and copy ops and blocks.

use ixir::context::{Location, OpName};
use ixir::ir::{
    BlockPoint, Build, Builder, EditErrorKind, InsertPoint, Ir, Mapping, NewOp, Op, Value,
};

use super::Driver;
use super::data::dictionary;
use super::refusal::{Refusal, either};
use super::state::{Node, OpData, Place};

/// Copies double the IR, and the model is slow.
pub(super) const MOST_NODES_TO_COPY_IN: usize = 120;

impl Driver<'_> {
    pub(super) fn create_op(&mut self, ir: &mut Ir) -> Option<()> {
        let point = if self.input.one_in(32) { None } else { self.insert_point() };
        if point.is_none() {
            self.refusals.clear();
        }
        let op = self.new_op(ir, Location::unknown(ir), |ir, op| match point {
            Some((point, _)) => ir.create_op_at(point, op),
            None => ir.create_op(op),
        })?;
        if let Some((_, place)) = point {
            self.land(&[Node::Op(op)], place);
        }
        Some(())
    }

    pub(super) fn create_block(&mut self, ir: &mut Ir) -> Option<()> {
        if self.input.one_in(32) {
            self.adopt(Node::Block(ir.create_block()));
            return Some(());
        }
        let (point, place) = self.block_point()?;
        let types = self.list(|driver| Some(driver.ty(ir)));
        let location = if types.is_empty() { Location::unknown(ir) } else { self.location(ir) };
        let with_builder = self.input.one_in(2);
        let block = self.attempt(ir, |ir| {
            if !with_builder {
                return ir.create_block_at(point, &types, location);
            }
            let mut builder = Builder::new(ir);
            builder.set_loc(location);
            builder.create_block(point, &types)
        })?;
        self.adopt(Node::Block(block));
        self.adopt_arguments(ir, block, 0, types.iter().map(|&ty| (ty, location)));
        self.land(&[Node::Block(block)], place);
        Some(())
    }

    /// Creates ops inside one another, a few to a block, which chance alone rarely does.
    pub(super) fn nest(&mut self, ir: &mut Ir) -> Option<()> {
        let mut block = self.block()?;
        let location = Location::unknown(ir);
        for _ in 0..1 + self.input.below(5) {
            let at_end = |ir: &mut Ir, op: NewOp<'_>| ir.create_op_at(InsertPoint::End(block), op);
            let op = Node::Op(self.new_op(ir, location, at_end)?);
            self.model.place(&[op], Place { parent: Node::Block(block), next: None });
            if let Some(parent) = self.input.among(self.model.children(op)) {
                block = ir.create_block_at(BlockPoint::End(parent.region()?), &[], location);
                self.adopt(Node::Block(block));
                self.model.place(&[Node::Block(block)], Place { parent, next: None });
            }
        }
        Some(())
    }

    /// A builder's ops come in the order of their creation, whatever its point.
    pub(super) fn build(&mut self, ir: &mut Ir) -> Option<()> {
        let (point, place) = self.insert_point()?;
        let point = self.attempt(ir, |ir| Builder::at(ir, point).insert_point().unwrap())?;
        assert_eq!(point.block(ir), place.unwrap().parent.block());
        let location = Location::file(ir, "builder", 1, 1);
        for _ in 0..2 + self.input.below(3) {
            let op = self.new_op(ir, location, |ir, op| {
                let mut builder = Builder::at(ir, point);
                builder.set_loc(location);
                builder.create(op)
            })?;
            self.land(&[Node::Op(op)], place);
        }
        Some(())
    }

    pub(super) fn place_op(&mut self, ir: &mut Ir) -> Option<()> {
        let (op, (point, place)) = (self.op()?, self.insert_point()?);
        if self.inserts(Node::Op(op), place) {
            either!(self, ir.insert_op | try_insert_op(op, point))?;
        } else {
            either!(self, ir.move_op | try_move_op(op, point))?;
        }
        self.land(&[Node::Op(op)], place);
        Some(())
    }

    pub(super) fn place_block(&mut self, ir: &mut Ir) -> Option<()> {
        let (block, (point, place)) = (self.block()?, self.block_point()?);
        if self.inserts(Node::Block(block), place) {
            either!(self, ir.insert_block | try_insert_block(block, point))?;
        } else {
            either!(self, ir.move_block | try_move_block(block, point))?;
        }
        self.land(&[Node::Block(block)], place);
        Some(())
    }

    pub(super) fn splice_ops(&mut self, ir: &mut Ir) -> Option<()> {
        let first = self.op()?;
        let last = self.range_end(Node::Op(first), Node::op)?;
        let (point, place) = self.insert_point()?;
        let ops = self.range(Node::Op(first), Node::Op(last));
        self.refuse_nesting(&ops, place);
        either!(self, ir.splice_ops | try_splice_ops(first..=last, point))?;
        self.land(&ops, place);
        Some(())
    }

    pub(super) fn splice_blocks(&mut self, ir: &mut Ir) -> Option<()> {
        let first = self.block()?;
        let last = self.range_end(Node::Block(first), Node::block)?;
        let (point, place) = self.block_point()?;
        let blocks = self.range(Node::Block(first), Node::Block(last));
        self.refuse_nesting(&blocks, place);
        either!(self, ir.splice_blocks | try_splice_blocks(first..=last, point))?;
        self.land(&blocks, place);
        Some(())
    }

    /// Makes the last op of each block in a region branch within it, for the dominance orders.
    pub(super) fn add_branches(&mut self, ir: &mut Ir) -> Option<()> {
        let region = Node::Region(self.region()?);
        let blocks: Vec<_> = self.model.children(region).iter().filter_map(|b| b.block()).collect();
        for &block in &blocks {
            let Some(&Node::Op(op)) = self.model.children(Node::Block(block)).last() else {
                continue;
            };
            let targets: Vec<_> = (0..2).filter_map(|_| self.input.among(&blocks)).collect();
            ir.insert_successors(op, 0, &targets);
            self.model.successors.splice(op, 0..0, targets);
        }
        Some(())
    }

    pub(super) fn detach_op(&mut self, ir: &mut Ir) -> Option<()> {
        let op = self.op()?;
        self.attempt(ir, |ir| ir.detach_op(op))?;
        self.model.detach(Node::Op(op));
        Some(())
    }

    pub(super) fn detach_block(&mut self, ir: &mut Ir) -> Option<()> {
        let block = self.block()?;
        self.attempt(ir, |ir| ir.detach_block(block))?;
        self.model.detach(Node::Block(block));
        Some(())
    }

    pub(super) fn erase_op(&mut self, ir: &mut Ir) -> Option<()> {
        let op = self.op()?;
        self.prepare_to_erase(ir, &[Node::Op(op)]);
        either!(self, ir.erase_op | try_erase_op(op))?;
        self.erase(&[Node::Op(op)]);
        Some(())
    }

    pub(super) fn erase_block(&mut self, ir: &mut Ir) -> Option<()> {
        let block = self.block()?;
        self.prepare_to_erase(ir, &[Node::Block(block)]);
        either!(self, ir.erase_block | try_erase_block(block))?;
        self.erase(&[Node::Block(block)]);
        Some(())
    }

    pub(super) fn clear_region(&mut self, ir: &mut Ir) -> Option<()> {
        let region = self.region()?;
        let blocks = self.model.children(Node::Region(region)).to_vec();
        self.prepare_to_erase(ir, &blocks);
        either!(self, ir.clear_region | try_clear_region(region))?;
        self.erase(&blocks);
        Some(())
    }

    pub(super) fn split_block(&mut self, ir: &mut Ir) -> Option<()> {
        let (point, place) = self.insert_point()?;
        let new = Node::Block(self.attempt(ir, |ir| ir.split_block(point))?);
        let Place { parent: old, next } = place.unwrap();
        self.adopt(new);
        if let Some(parent) = self.model.parent(old) {
            self.model.place(&[new], Place { parent, next: self.model.next(old) });
        }
        let ops = next.map_or(Vec::new(), |op| self.model.around(op).1.to_vec());
        self.model.place(&ops, Place { parent: new, next: None });
        Some(())
    }

    pub(super) fn merge_block(&mut self, ir: &mut Ir) -> Option<()> {
        let (block, (point, place)) = (self.block()?, self.insert_point()?);
        let node = Node::Block(block);
        let old = self.model.values_of(node).to_vec();
        let new = self.values_for(old.len(), "arguments, not")?;
        self.refuse_nesting(&[node], place);
        self.refuse_if(new.iter().any(|value| old.contains(value)), EditErrorKind::InsideItself);
        self.refuse_users(self.model.successors.users(block));
        either!(self, ir.merge_block | try_merge_block(block, point, &new))?;
        for (old, new) in old.into_iter().zip(new) {
            self.model.operands.replace_if(old, Some(new), |_| true);
        }
        let ops = self.model.children(node).to_vec();
        self.land(&ops, place);
        self.erase(&[node]);
        Some(())
    }

    pub(super) fn clone_op(&mut self, ir: &mut Ir) -> Option<()> {
        let op = self.op().filter(|_| self.model.tree.len() < MOST_NODES_TO_COPY_IN)?;
        if self.input.one_in(2) {
            let copy = self.attempt(ir, |ir| ir.clone_op(op))?;
            self.adopt_copies(ir, &[Node::Op(op)], &[Node::Op(copy)], &mut Mapping::default());
            return Some(());
        }
        let mut mapping = self.mapping_for(&[Node::Op(op)]);
        let copy = self.attempt(ir, |ir| ir.clone_op_with(op, &mut mapping))?;
        self.adopt_mapped_copies(ir, &[Node::Op(op)], &[Node::Op(copy)], &mapping);
        Some(())
    }

    pub(super) fn clone_op_without_regions(&mut self, ir: &mut Ir) -> Option<()> {
        let op = self.op()?;
        let copy = self.attempt(ir, |ir| ir.clone_op_without_regions(op))?;
        self.adopt_shell(ir, op, copy);
        self.copy_uses(op, copy, &Mapping::default());
        Some(())
    }

    pub(super) fn clone_region(&mut self, ir: &mut Ir) -> Option<()> {
        let region = self.region().filter(|_| self.model.tree.len() < MOST_NODES_TO_COPY_IN)?;
        let (point, place) = self.block_point()?;
        let blocks = self.model.children(Node::Region(region)).to_vec();
        let mut mapping = self.mapping_for(&blocks);
        self.attempt(ir, |ir| ir.clone_region(region, point, &mut mapping))?;
        let copy = |block: &Node| Node::Block(mapping.blocks[&block.block().unwrap()]);
        let copies: Vec<_> = blocks.iter().map(copy).collect();
        self.adopt_mapped_copies(ir, &blocks, &copies, &mapping);
        self.land(&copies, place);
        Some(())
    }

    /// The siblings from `first` to `last`, or none and a refusal.
    pub(super) fn range(&mut self, first: Node, last: Node) -> Vec<Node> {
        let range = self.model.range(first, last);
        self.refuse_if(range.is_none(), EditErrorKind::NotARange);
        range.unwrap_or_default()
    }

    /// Mostly `count` values. Any other count is refused in these words.
    pub(super) fn values_for(&mut self, count: usize, words: &'static str) -> Option<Vec<Value>> {
        let len = if self.input.one_in(6) { self.input.below(4) } else { count };
        self.refuse_if(len != count, Refusal::Panic(words));
        (0..len).map(|_| self.value()).collect()
    }

    fn new_op(
        &mut self,
        ir: &mut Ir,
        default_location: Location,
        create: impl FnOnce(&mut Ir, NewOp<'_>) -> Op,
    ) -> Option<Op> {
        let name = OpName::new(&self.context(ir), ["t.a", "t.b"][self.input.below(2)]);
        let operands = self.list(Self::value);
        let types = self.list(|driver| Some(driver.ty(ir)));
        let successors = if self.input.one_in(2) { self.list(Self::block) } else { Vec::new() };
        let regions = match self.input.below(128) {
            127 => usize::MAX,
            126 => 9,
            n => [1, 0, 0, 1, 0, 2, 0, 3][n % 8],
        };
        self.refuse_if(regions == usize::MAX, Refusal::Panic("cannot have more than"));
        let mut new = NewOp::new(name).operands(&operands).results(&types);
        new = new.successors(&successors).regions(regions);
        let (properties, attributes) = (None, Default::default());
        let mut data = OpData { name, location: default_location, properties, attributes };
        if self.input.one_in(4) {
            let (properties, attributes) = (self.entries(ir), self.entries(ir));
            new = new.properties(dictionary(ir, &properties));
            new = new.attributes(self.attributes(ir, &attributes));
            data = OpData {
                name,
                location: self.location(ir),
                properties: Some(properties),
                attributes,
            };
            new = new.loc(data.location);
        }
        let op = self.attempt(ir, |ir| create(ir, new))?;
        self.adopt_op(ir, op, data, &types, regions);
        self.model.operands.splice(op, 0..0, operands);
        self.model.successors.splice(op, 0..0, successors);
        Some(op)
    }

    /// Chooses between inserting and moving `node`, and notes the refusals of either.
    fn inserts(&mut self, node: Node, place: Option<Place>) -> bool {
        let is_attached = self.model.parent(node).is_some();
        let inserts = self.input.one_in(if is_attached { 8 } else { 2 });
        self.refuse_if(inserts && is_attached, EditErrorKind::Attached);
        self.refuse_nesting(&[node], place);
        inserts
    }

    fn refuse_nesting(&mut self, nodes: &[Node], place: Option<Place>) {
        let holds = |&node| place.is_some_and(|place| self.model.contains(node, place.parent));
        self.refuse_if(nodes.iter().any(holds), EditErrorKind::InsideItself);
    }

    fn land(&mut self, nodes: &[Node], place: Option<Place>) {
        self.count("walk: an ancestor is moved", self.holds_the_walk(nodes));
        self.model.place(nodes, place.unwrap());
        self.count("walk: a node lands among those to come", self.are_awaited(nodes));
    }

    /// Half the time drops the uses from outside, without which little could be erased.
    fn prepare_to_erase(&mut self, ir: &mut Ir, roots: &[Node]) {
        if self.input.one_in(2) {
            for user in self.model.outside_users(roots) {
                let (operands, successors) = (&mut self.model.operands, &mut self.model.successors);
                for at in user.operand_uses(ir) {
                    ir.drop_use(at);
                    operands.set(at, None);
                }
                for at in user.successor_uses(ir) {
                    ir.drop_use(at);
                    successors.set(at, None);
                }
            }
        }
        self.refuse_users(self.model.outside_users(roots));
    }

    fn erase(&mut self, roots: &[Node]) {
        self.count("walk: an ancestor is erased", self.holds_the_walk(roots));
        self.count("walk: a node to come is erased", self.are_awaited(roots));
        self.count("10 nodes are erased at once", self.model.subtrees(roots).len() >= 10);
        self.model.erase(roots);
    }

    fn are_awaited(&self, nodes: &[Node]) -> bool {
        self.model.walks.iter().any(|walk| nodes.iter().any(|&node| walk.awaits(node)))
    }

    fn holds_the_walk(&self, nodes: &[Node]) -> bool {
        self.model.walks.iter().any(|walk| nodes.iter().any(|&node| walk.is_inside(node)))
    }
}
