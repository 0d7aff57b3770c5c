//! Deep copies of ops and regions.

use crate::ir::error::or_panic;
use crate::ir::handle::Checked;
use crate::ir::tables::{Copier, Node, Tables};
use crate::ir::{
    Block, BlockPoint, Ir, Op, Region, SparseMap, SparseSet, Usable, Use, Value, Walk, WalkRoot,
};

/// What stands for each value, block and op in a copy.
///
/// A copy uses `values` and `blocks` in place of what is defined outside the original, and adds
/// an entry for all that it copies.
#[doc(alias = "IRMapping")]
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    /// The stand-in of each value.
    pub values: SparseMap<Value, Value>,
    /// The stand-in of each block.
    pub blocks: SparseMap<Block, Block>,
    /// The copy of each op.
    pub ops: SparseMap<Op, Op>,
}

/// Copies. They are linear in what is copied, and a use may come before its definition.
impl Ir {
    /// A detached deep copy of an op. It uses the same values and blocks from outside.
    #[track_caller]
    pub fn clone_op(&mut self, op: Op) -> Op {
        let root = Node::Op(op.check(self));
        let mut copier = Copier::new(None, &self.tables);
        let copy = edit!(self, |tables, j| {
            let copy = copier.copy(tables, j, root);
            copier.link(tables, j, |_, value| value, |_, block| block);
            copy
        });
        Op::at(&self.tables, copy)
    }

    /// A detached deep copy of an op, made through `mapping` and recorded in it.
    ///
    /// # Panics
    /// If the mapping has a stale stand-in for something from outside that `op` uses.
    #[track_caller]
    pub fn clone_op_with(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        self.clone_nodes(op.into(), &[Node::Op(op.check(self))], mapping);
        mapping.ops[&op]
    }

    /// A detached op with the same name, data, operands, result types and successors, and as
    /// many regions, all empty.
    #[inline]
    #[track_caller]
    pub fn clone_op_without_regions(&mut self, op: Op) -> Op {
        let op = op.check(self);
        let copy = edit!(self, |tables, j| tables.duplicate_op(j, op));
        Op::at(&self.tables, copy)
    }

    /// Copies the blocks of a region to `point`, through `mapping`, and records them in it.
    ///
    /// # Panics
    /// If `point` is beside a detached block, or as [`clone_op_with`](Self::clone_op_with).
    #[doc(alias = "cloneInto")]
    #[track_caller]
    pub fn clone_region(&mut self, region: Region, point: BlockPoint, mapping: &mut Mapping) {
        let (target, next) = or_panic(point.rows(self));
        let blocks: Vec<Node> =
            self.tables.blocks_in(region.check(self)).map(Node::Block).collect();
        for copy in self.clone_nodes(region.into(), &blocks, mapping) {
            edit!(self, |tables, j| tables.attach_block(j, copy, target, next));
        }
    }

    /// Copies `nodes`, which together make up `root`, and returns the rows of their copies.
    #[track_caller]
    fn clone_nodes(&mut self, root: WalkRoot, nodes: &[Node], mapping: &mut Mapping) -> Vec<u32> {
        self.check_stand_ins(root, mapping);
        let mut copier = Copier::new(None, &self.tables);
        let copies = edit!(self, |tables, j| {
            let copies = nodes.iter().map(|&node| copier.copy(tables, j, node)).collect();
            copier.link(tables, j, stand_in(&mapping.values), stand_in(&mapping.blocks));
            copies
        });
        mapping.record(&copier, self, self);
        copies
    }

    /// Entries for what is inside `root` do not count: they are about to be replaced.
    #[track_caller]
    fn check_stand_ins(&self, root: WalkRoot, mapping: &Mapping) {
        let (mut values, mut blocks) = (SparseSet::default(), SparseSet::default());
        for op in Walk::ops(root).iter(self) {
            values.extend(self.with_stale_stand_ins(op.operand_uses(self), &mapping.values));
            blocks.extend(self.with_stale_stand_ins(op.successor_uses(self), &mapping.blocks));
        }
        if values.is_empty() && blocks.is_empty() {
            return;
        }
        for block in Walk::blocks(root).iter(self) {
            blocks.remove(&block);
            block.arguments(self).for_each(|argument| _ = values.remove(&argument));
        }
        Walk::ops(root)
            .iter(self)
            .flat_map(|op| op.results(self))
            .for_each(|result| _ = values.remove(&result));
        assert!(
            values.is_empty() && blocks.is_empty(),
            "stale handle: a stand-in in the mapping was erased or belongs to another Ir"
        );
    }

    fn with_stale_stand_ins<T: Usable>(
        &self,
        uses: impl Iterator<Item = Use<T>>,
        map: &SparseMap<T, T>,
    ) -> impl Iterator<Item = T> {
        uses.filter_map(|at| at.get(self))
            .filter(|used| map.get(used).is_some_and(|stand_in| !stand_in.exists(self)))
    }
}

impl Mapping {
    fn record(&mut self, copier: &Copier<'_>, source: &Ir, target: &Ir) {
        for &(op, copy) in &copier.ops {
            let (op, copy) = (Op::at(&source.tables, op), Op::at(&target.tables, copy));
            self.ops.insert(op, copy);
            self.values.extend(op.results(source).zip(copy.results(target)));
        }
        for &(block, copy) in &copier.blocks {
            let (block, copy) = (Block::at(&source.tables, block), Block::at(&target.tables, copy));
            self.blocks.insert(block, copy);
            self.values.extend(block.arguments(source).zip(copy.arguments(target)));
        }
    }
}

fn stand_in<T: Checked>(map: &SparseMap<T, T>) -> impl Fn(&Tables, u32) -> u32 {
    |tables, row| map.get(&T::at(tables, row)).map_or(row, |stand_in| stand_in.index())
}
