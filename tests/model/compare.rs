//! Comparing every read of the `Ir` with the model.

use ixir::ir::{Block, Ir, Op, Region, SparseMap, Usable, Use, Value, ValueKind};

use super::Driver;
use super::data::dictionary;
use super::state::{Model, Node};
use super::uses::Uses;
use super::walk::{Agenda, Item, Root, Style, with_walk};

/// Checks the reads that values and blocks share against a list of uses.
macro_rules! compare_uses {
    ($ir:ident, $target:ident, $uses:ident) => {
        let (len, users) = ($uses.len(), || $uses.iter().map(|at| at.owner()));
        same($target.uses($ir), $uses.iter().copied());
        same(
            std::iter::successors($target.first_use($ir), |at| at.next($ir)),
            $uses.iter().copied(),
        );
        same($target.users($ir), users());
        let firsts = users().enumerate().filter(|&(n, op)| !users().take(n).any(|seen| seen == op));
        same($target.distinct_users($ir), firsts.map(|(_, op)| op));
        assert_eq!($target.num_uses($ir), len);
        assert_eq!(($target.use_empty($ir), $target.has_one_use($ir)), (len == 0, len == 1));
        for n in len.saturating_sub(1)..len + 2 {
            assert_eq!($target.has_n_uses($ir, n), len == n);
            assert_eq!($target.has_n_uses_or_more($ir, n), len >= n);
        }
    };
}

impl Driver<'_> {
    pub(super) fn compare(&mut self, ir: &Ir, action: &str) {
        ir.check_integrity().unwrap_or_else(|error| panic!("after {action}: {error}"));
        let model = &self.model;
        assert_eq!(ir.num_ops(), model.ops.len(), "after {action}");
        let mut live = Vec::new();
        for &node in &self.known.nodes {
            let is_live = match node {
                Node::Op(op) => op.is_live(ir),
                Node::Block(block) => block.is_live(ir),
                Node::Region(region) => region.is_live(ir),
            };
            assert_eq!(is_live, model.is_live(node), "{node:?} after {action}");
            live.extend(is_live.then_some(node));
        }
        let reads = Reads {
            ir,
            model,
            ops: live.iter().filter_map(|node| node.op()).collect(),
            blocks: live.iter().filter_map(|node| node.block()).collect(),
            regions: live.iter().filter_map(|node| node.region()).collect(),
            operands: lists(&model.operands),
            successors: lists(&model.successors),
            salt: self.steps,
        };
        for &value in &self.known.values {
            let is_live = model.values.contains_key(&value);
            assert_eq!(value.is_live(ir), is_live, "{value:?} after {action}");
            if is_live {
                reads.value(value);
            }
        }
        reads.ops.iter().enumerate().for_each(|(n, &op)| reads.op(op, n));
        reads.blocks.iter().enumerate().for_each(|(n, &block)| reads.block(block, n));
        reads.regions.iter().enumerate().for_each(|(n, &region)| reads.region(region, n));
        (0..Style::COUNT).for_each(|n| reads.walk(n).unwrap_or_default());

        let is_deep = reads.ops.iter().any(|&op| op.ancestors(ir).count() >= 5);
        let is_long =
            live.iter().any(|&node| node.block().is_some() && model.children(node).len() >= 8);
        let is_wide = reads.ops.iter().any(|&op| op.num_operands(ir) > 16);
        let branches = |&block: &Block| {
            let is_local = |next: &Block| next.parent_region(ir) == block.parent_region(ir);
            block.is_entry(ir) && block.successors(ir).filter(is_local).any(|next| next != block)
        };
        let has_edges = reads.blocks.iter().any(branches);
        self.count("steps", true);
        self.count("steps with ops nested 5 deep", is_deep);
        self.count("steps with 8 ops in a block", is_long);
        self.count("steps with over 16 operands", is_wide);
        self.count("steps with an edge from an entry block", has_edges);
    }
}

struct Reads<'a> {
    ir: &'a Ir,
    model: &'a Model,
    ops: Vec<Op>,
    blocks: Vec<Block>,
    regions: Vec<Region>,
    operands: SparseMap<Value, Vec<Use>>,
    successors: SparseMap<Block, Vec<Use<Block>>>,
    /// Varies, from step to step, the roots of walks and the other party of a query on two nodes.
    salt: usize,
}

impl Reads<'_> {
    fn value(&self, value: Value) {
        let (ir, model, data) = (self.ir, self.model, self.model.values[&value]);
        let number = model.values_of(data.owner).iter().position(|&v| v == value).unwrap();
        let (kind, location) = match data.owner {
            Node::Op(op) => (ValueKind::Result { op, number }, Some(model.ops[&op].location)),
            owner => (ValueKind::Argument { block: owner.block().unwrap(), number }, data.location),
        };
        assert_eq!((value.kind(ir), value.ty(ir), Some(value.loc(ir))), (kind, data.ty, location));
        assert_eq!(value.defining_op(ir), data.owner.op());
        assert_eq!(value.parent_block(ir), model.ancestors(data.owner).find_map(Node::block));
        assert_eq!(value.parent_region(ir), model.ancestors(data.owner).find_map(Node::region));
        let uses = self.uses(value);
        compare_uses!(ir, value, uses);
        if let Some(block) = value.parent_block(ir) {
            let is_outside = uses.iter().any(|at| self.is_outside(at, block));
            assert_eq!(value.is_used_outside_of_block(ir, block), is_outside);
        }
    }

    fn op(&self, op: Op, n: usize) {
        let (ir, model, node, data) = (self.ir, self.model, Node::Op(op), &self.model.ops[&op]);
        assert_eq!((op.name(ir), op.loc(ir)), (data.name, data.location));
        assert_eq!(op.properties(ir), data.properties.as_ref().map(|p| dictionary(ir, p)));
        assert_eq!(
            op.property(ir, "a"),
            data.properties.as_ref().and_then(|p| p.get("a").copied())
        );
        assert_eq!(op.attributes(ir), dictionary(ir, &data.attributes));
        assert_eq!(op.attribute(ir, "b"), data.attributes.get("b").copied());

        let (operands, successors) = (model.operands.targets(op), model.successors.targets(op));
        same(op.operand_uses(ir).map(|at| at.get(ir)), operands.iter().copied());
        same(op.successor_uses(ir).map(|at| at.get(ir)), successors.iter().copied());
        assert_eq!(op.has_dropped_uses(ir), operands.contains(&None) || successors.contains(&None));
        if !op.has_dropped_uses(ir) {
            let (operands, successors) = (operands.iter().flatten(), successors.iter().flatten());
            same(op.operands(ir), operands.clone().copied());
            same((0..op.num_operands(ir)).map(|n| op.operand(ir, n)), operands.clone().copied());
            same(op.operand_types(ir), operands.map(|value| model.values[value].ty));
            same(op.successors(ir), successors.clone().copied());
            same((0..op.num_successors(ir)).map(|n| op.successor(ir, n)), successors.copied());
        }
        let results = model.values_of(node).iter().copied();
        same(op.results(ir), results.clone());
        same((0..op.num_results(ir)).map(|n| op.result(ir, n)), results.clone());
        same(op.result_types(ir), results.clone().map(|value| model.values[&value].ty));
        let uses: Vec<Use> = results.flat_map(|value| self.uses(value)).copied().collect();
        same(op.uses(ir), uses.iter().copied());
        same(op.users(ir), uses.iter().map(|at| at.owner()));
        assert_eq!((op.use_empty(ir), op.has_one_use(ir)), (uses.is_empty(), uses.len() == 1));

        self.children(node, op.regions(ir).map(Node::Region));
        self.children(node, (0..op.num_regions(ir)).map(|n| Node::Region(op.region(ir, n))));
        let outward = || model.ancestors(node).skip(1);
        assert_eq!(op.parent_block(ir), outward().find_map(Node::block));
        assert_eq!(op.parent_region(ir), outward().find_map(Node::region));
        assert_eq!(op.parent_op(ir), outward().find_map(Node::op));
        same(op.ancestors(ir), model.ancestors(node).filter_map(Node::op));
        assert_eq!(op.next(ir).map(Node::Op), model.next(node));
        assert_eq!(op.prev(ir).map(Node::Op), model.prev(node));
        let (before, onward) = model.around(node);
        assert!(before.iter().all(|other| other.op().unwrap().is_before_in_block(ir, op)));
        assert!(onward.iter().all(|other| !other.op().unwrap().is_before_in_block(ir, op)));
        assert!(op.ancestors(ir).all(|outer| outer.contains(ir, op)));
        let other = self.any(&self.ops, n).unwrap();
        assert_eq!(op.contains(ir, other), model.contains(node, Node::Op(other)));
        if let Some(block) = op.parent_block(ir) {
            let is_outside = uses.iter().any(|at| self.is_outside(at, block));
            assert_eq!(op.is_used_outside_of_block(ir, block), is_outside);
        }
    }

    fn block(&self, block: Block, n: usize) {
        let (ir, model, node) = (self.ir, self.model, Node::Block(block));
        let arguments = model.values_of(node).iter().copied();
        same(block.arguments(ir), arguments.clone());
        same((0..block.num_arguments(ir)).map(|n| block.argument(ir, n)), arguments.clone());
        same(block.argument_types(ir), arguments.map(|value| model.values[&value].ty));
        let ops = self.children(node, block.ops(ir).map(Node::Op));
        assert_eq!(block.is_empty(ir), ops.is_empty());
        assert_eq!(block.first_op(ir).map(Node::Op).as_ref(), ops.first());
        assert_eq!(block.last_op(ir).map(Node::Op).as_ref(), ops.last());

        let uses = self.successors.get(&block).map_or(&[][..], Vec::as_slice);
        compare_uses!(ir, block, uses);
        same(block.successors(ir), model.edges(node));
        let sources = uses.iter().filter_map(|at| model.parent(Node::Op(at.owner()))?.block());
        let sources: Vec<_> = sources.collect();
        same(block.predecessors(ir), sources.iter().copied());
        assert_eq!(block.single_predecessor(ir), only(&sources));

        assert_eq!(block.parent_region(ir).map(Node::Region), model.parent(node));
        assert_eq!(block.parent_op(ir), model.ancestors(node).find_map(Node::op));
        assert_eq!(block.next(ir).map(Node::Block), model.next(node));
        assert_eq!(block.prev(ir).map(Node::Block), model.prev(node));
        assert_eq!(block.is_entry(ir), model.parent(node).is_some() && model.prev(node).is_none());
        if let Some(op) = self.any(&self.ops, n) {
            let child = model.ancestors(Node::Op(op)).find(|outer| ops.contains(outer));
            assert_eq!(block.find_ancestor(ir, op).map(Node::Op), child);
            assert_eq!(block.contains(ir, op), child.is_some());
        }
    }

    fn region(&self, region: Region, n: usize) {
        let (ir, model, node) = (self.ir, self.model, Node::Region(region));
        let blocks = self.children(node, region.blocks(ir).map(Node::Block));
        let ops: Vec<_> = blocks.iter().flat_map(|&block| model.children(block)).copied().collect();
        same(region.ops(ir).map(Node::Op), ops.iter().copied());
        assert_eq!(region.is_empty(ir), blocks.is_empty());
        assert_eq!(region.entry_block(ir).map(Node::Block).as_ref(), blocks.first());
        assert_eq!(region.last_block(ir).map(Node::Block).as_ref(), blocks.last());
        assert_eq!(region.single_block(ir).map(Node::Block), only(blocks));
        assert_eq!(Some(Node::Op(region.parent_op(ir))), model.parent(node));
        assert_eq!(region.parent_region(ir), model.ancestors(node).skip(1).find_map(Node::region));
        assert_eq!(region.number(ir), model.around(node).0.len());
        let (other, op) = (self.any(&self.regions, n).unwrap(), self.any(&self.ops, n).unwrap());
        assert_eq!(region.contains(ir, other), model.contains(node, Node::Region(other)));
        let child = model.ancestors(Node::Op(op)).find(|outer| ops.contains(outer));
        assert_eq!(region.find_ancestor(ir, op).map(Node::Op), child);
    }

    /// Walks in style `n`, every other time with skips, from a root of any kind if there is one.
    fn walk(&self, n: usize) -> Option<()> {
        let (model, style) = (self.model, Style::nth(n));
        let outward: Vec<_> = model.ancestors(Node::Op(self.any(&self.ops, n)?)).collect();
        let root = match self.any(&outward, n + 100)? {
            node @ Node::Op(first) if self.roll(n + 200, 2) == 0 => {
                Root::Ops(first, self.any(model.around(node).1, n + 300)?.op()?)
            }
            node => Root::Node(node),
        };
        let mut agenda = Agenda::new(model, style, root);
        with_walk!(style, root, |walk| {
            let mut items = walk.iter(self.ir);
            for count in 0.. {
                let item = agenda.next(model);
                assert_eq!(items.next().map(Item::from), item, "{style:?} from {root:?}");
                if item.is_none() {
                    break;
                }
                if self.salt.is_multiple_of(2) && self.roll(n + count, 4) == 0 {
                    items.skip_nested();
                    agenda.skip();
                }
            }
            assert!(items.next().is_none());
        });
        Some(())
    }

    /// Checks the children of `node` in both directions, and returns them.
    #[track_caller]
    fn children(
        &self,
        node: Node,
        actual: impl DoubleEndedIterator<Item = Node> + Clone,
    ) -> &[Node] {
        let children = self.model.children(node);
        same(actual.clone(), children.iter().copied());
        same(actual.rev(), children.iter().rev().copied());
        children
    }

    fn uses(&self, value: Value) -> &[Use] {
        self.operands.get(&value).map_or(&[], Vec::as_slice)
    }

    fn is_outside(&self, at: &Use, block: Block) -> bool {
        self.model.parent(Node::Op(at.owner())) != Some(Node::Block(block))
    }

    fn any<T: Copy>(&self, items: &[T], n: usize) -> Option<T> {
        items.get(self.roll(n, items.len().max(1))).copied()
    }

    /// A number below `end` that looks random but follows from the step and `n`.
    fn roll(&self, n: usize, end: usize) -> usize {
        let mix = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mix(mix((self.salt * 1000 + n) as u64)) >> 33) as usize % end
    }
}

fn lists<T: Usable>(uses: &Uses<T>) -> SparseMap<T, Vec<Use<T>>> {
    let mut lists = SparseMap::<T, Vec<_>>::default();
    uses.all().into_iter().for_each(|(target, at)| lists.entry(target).or_default().push(at));
    lists
}

fn only<T: Copy>(items: &[T]) -> Option<T> {
    if let [item] = *items { Some(item) } else { None }
}

#[track_caller]
fn same<T: PartialEq + std::fmt::Debug>(
    mut actual: impl Iterator<Item = T>,
    expected: impl IntoIterator<Item = T>,
) {
    for item in expected {
        assert_eq!(actual.next(), Some(item));
    }
    assert_eq!(actual.next(), None);
}
