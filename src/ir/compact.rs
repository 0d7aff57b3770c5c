//! Compaction: copying the live IR into new tables, in program order.

use super::handle::Checked;
use super::tables::{Copier, Direct, NONE, Node, Tables};
use super::{Block, DenseMap, Ir, Op, Region, Value, WalkRoot};

/// The new handle of everything that was live before a [compaction](Ir::compact).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Compaction {
    /// From each op's old handle to its new one.
    pub ops: DenseMap<Op, Op>,
    /// From each value's old handle to its new one.
    pub values: DenseMap<Value, Value>,
    /// From each block's old handle to its new one.
    pub blocks: DenseMap<Block, Block>,
    /// From each region's old handle to its new one.
    pub regions: DenseMap<Region, Region>,
}

/// Compaction.
impl Ir {
    /// Whether no transaction is open and no editing walk is in progress.
    pub fn can_compact(&self) -> bool {
        self.transactions.is_empty() && self.tables.frames.stack.len() == 0
    }

    /// Stores everything that is live in program order, and frees all other memory. Walks
    /// and use-lists are then as fast as after parsing. Linear in the tables.
    ///
    /// Nothing changes but the handles, not even the order of use-lists. Every old handle is stale.
    ///
    /// # Panics
    /// Unless it [can compact](Self::can_compact).
    #[track_caller]
    pub fn compact(&mut self) -> Compaction {
        assert!(self.can_compact(), "cannot compact inside a transaction or an editing walk");
        let (old, mut new) = (&self.tables, Ir::new(&self.context));
        let mut copier = Copier::new(Some(old), &new.tables);
        for root in old.roots() {
            copier.copy(&mut new.tables, Direct, root);
        }
        copier.link(&mut new.tables, Direct, |_, _| NONE, |_, _| NONE);
        copier.copy_use_order(&mut new.tables, Direct);
        new.tables.columns().into_iter().for_each(|column| column.shrink());

        let mut moved = Compaction::default();
        for (op, copy) in copier.copied_ops(self, &new) {
            moved.ops.insert(op, copy);
            moved.values.extend(op.results(self).zip(copy.results(&new)));
            moved.regions.extend(op.regions(self).zip(copy.regions(&new)));
        }
        for (block, copy) in copier.copied_blocks(self, &new) {
            moved.blocks.insert(block, copy);
            moved.values.extend(block.arguments(self).zip(copy.arguments(&new)));
        }
        new.handlers = std::mem::take(&mut self.handlers);
        for (op, copy) in
            self.modules_with_metadata().filter_map(|op| Some((op, *moved.ops.get(op)?)))
        {
            new.share_file_metadata(copy, self, op);
        }
        new.context = self.context.clone();
        *self = new;
        self.sweep_files();
        moved
    }

    /// The ops and blocks that have no parent.
    pub(super) fn roots(&self) -> impl Iterator<Item = WalkRoot> {
        self.tables.roots().map(|node| match node {
            Node::Op(op) => Op::at(&self.tables, op).into(),
            Node::Block(block) => Block::at(&self.tables, block).into(),
            Node::Region(region) => Region::at(&self.tables, region).into(),
        })
    }
}

impl Tables {
    /// The ops and blocks that have no parent.
    fn roots(&self) -> impl Iterator<Item = Node> {
        let nodes =
            (0..self.ops.len()).map(Node::Op).chain((0..self.blocks.len()).map(Node::Block));
        nodes.filter(|&node| self.stamp(node).is_some() && self.parent(node).is_none())
    }
}

impl Copier<'_> {
    pub(super) fn copied_ops(&self, source: &Ir, target: &Ir) -> impl Iterator<Item = (Op, Op)> {
        self.ops
            .iter()
            .map(|&(op, copy)| (Op::at(&source.tables, op), Op::at(&target.tables, copy)))
    }

    pub(super) fn copied_blocks(
        &self,
        source: &Ir,
        target: &Ir,
    ) -> impl Iterator<Item = (Block, Block)> {
        self.blocks.iter().map(|&(block, copy)| {
            (Block::at(&source.tables, block), Block::at(&target.tables, copy))
        })
    }
}
