//! Deep copies of ops and regions within one `Ir`, and the mapping that records them.

use hashbrown::HashSet;

use crate::ir::error::or_panic;
use crate::ir::handle::Checked;
use crate::ir::tables::{Copier, Node, Tables};
use crate::ir::{
    Block, BlockPoint, Ir, Op, Region, RowMap, SparseMap, Stamped, Usable, Value, ValueKind, Walk,
    WalkRoot,
};

/// Maps the values, blocks and ops of an original to those of its copy.
///
/// Where the original uses a value or block from outside itself, the copy uses the replacement that
/// `values` or `blocks` has for it. Copying adds an entry for everything that it copies.
///
/// If you map a block argument before copying, the block's copy lacks that argument, and uses your
/// replacement. That is how a call is inlined. The entries of an earlier copy of the same block are
/// overwritten instead, so one mapping can serve for several copies.
///
/// ```
/// use ixir::context::Context;
/// use ixir::ir::{Ir, Mapping};
///
/// let mut ir = Ir::new(&Context::new(ixir::dialects::registry()));
/// let module = ir.parse("%c = arith.constant 1 : i8  %s = arith.addi %c, %c : i8").unwrap();
/// let add = module.walk(&ir).nth(1).unwrap();
/// let sum = add.result(&ir, 0);
///
/// let mut mapping = Mapping::default();
/// mapping.values.insert(add.operand(&ir, 0), sum);
/// let copy = ir.clone_op_with(add, &mut mapping);
/// assert!(copy.operands(&ir).eq([sum, sum]));
/// assert_eq!(mapping.values[&sum], copy.result(&ir, 0));
/// ```
#[doc(alias = "IRMapping")]
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    /// The replacement of each value.
    pub values: SparseMap<Value, Value>,
    /// The replacement of each block.
    pub blocks: SparseMap<Block, Block>,
    /// The copy of each op.
    pub ops: SparseMap<Op, Op>,
}

/// Copies. They are linear in what is copied, and a use may come before its definition.
impl Ir {
    /// A detached deep copy of an op. It uses the same values and blocks from outside.
    #[doc(alias = "clone")]
    #[track_caller]
    pub fn clone_op(&mut self, op: Op) -> Op {
        let root = Node::Op(op.check(self));
        let copier = &mut Copier::new(None, &self.tables).without_list_of_ops();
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
    /// If the mapping has a stale replacement for something from outside that `op` uses, or for a
    /// block argument in it.
    #[track_caller]
    pub fn clone_op_with(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        self.clone_nodes(op.into(), &[Node::Op(op.check(self))], mapping);
        mapping.ops[&op]
    }

    /// A detached op with the same name, data, operands, result types and successors, and as
    /// many regions, all empty.
    #[doc(alias = "cloneWithoutRegions")]
    #[inline]
    #[track_caller]
    pub fn clone_op_without_regions(&mut self, op: Op) -> Op {
        let op = op.check(self);
        let (index, stamp) = edit!(self, |tables, j| tables.duplicate_op(j, op));
        Op { index, stamp }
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
        let Mapping { values, blocks, .. } = &*mapping;
        let maps_to_stale = self.uses_from_outside(
            root,
            |value| values.contains_key(&value) && !self.maps_to_live(values, value),
            |block| blocks.contains_key(&block) && !self.maps_to_live(blocks, block),
        );
        assert!(!maps_to_stale, "{STALE_REPLACEMENT}");
        let mut copier = Copier::new(None, &self.tables);
        copier.omitted = mapping.mapped_arguments(root, self, self);
        let copying = &mut copier;
        let copies = edit!(self, |tables, j| {
            let copies = nodes.iter().map(|&node| copying.copy(tables, j, node)).collect();
            copying.link(tables, j, mapped_row(values), mapped_row(blocks));
            copies
        });
        mapping.record(&copier, self, self);
        copies
    }

    pub(super) fn maps_to_live<T: Usable>(&self, map: &SparseMap<T, T>, original: T) -> bool {
        map.get(&original).is_some_and(|replacement| replacement.exists(self))
    }

    /// Whether an op in `root` uses a value or block from outside it that passes its test.
    #[track_caller]
    pub(super) fn uses_from_outside(
        &self,
        root: WalkRoot,
        value_test: impl Fn(Value) -> bool,
        block_test: impl Fn(Block) -> bool,
    ) -> bool {
        let (mut ops, mut blocks) =
            (RowMap::new(Op::rows(self), false), RowMap::new(Block::rows(self), false));
        Walk::ops(root).iter(self).for_each(|op| ops.set(op.index, true));
        Walk::blocks(root).iter(self).for_each(|block| blocks.set(block.index, true));
        let is_inside = |value: Value| match value.kind(self) {
            ValueKind::Result { op, .. } => ops.get(op.index),
            ValueKind::Argument { block, .. } => blocks.get(block.index),
        };
        Walk::ops(root).iter(self).any(|op| {
            op.operand_uses(self)
                .filter_map(|at| at.get(self))
                .any(|value| !is_inside(value) && value_test(value))
                || op
                    .successor_uses(self)
                    .filter_map(|at| at.get(self))
                    .any(|block| !blocks.get(block.index) && block_test(block))
        })
    }
}

const STALE_REPLACEMENT: &str =
    "stale handle: a replacement in the mapping was erased or belongs to another Ir";

impl Mapping {
    /// The rows of the block arguments in `root` that the caller, not an earlier copy, has mapped.
    #[track_caller]
    pub(super) fn mapped_arguments(
        &self,
        root: WalkRoot,
        source: &Ir,
        target: &Ir,
    ) -> HashSet<u32> {
        let mut mapped = HashSet::new();
        for block in Walk::blocks(root).iter(source) {
            let earlier_copy = self.blocks.get(&block).copied();
            for argument in block.arguments(source) {
                let Some(replacement) = self.values.get(&argument) else { continue };
                if !replacement.is_live(target) {
                    assert!(earlier_copy.is_some(), "{STALE_REPLACEMENT}");
                } else if replacement.defining_op(target).is_some()
                    || replacement.parent_block(target) != earlier_copy
                {
                    mapped.insert(argument.index);
                }
            }
        }
        mapped
    }

    pub(super) fn record(&mut self, copier: &Copier<'_>, source: &Ir, target: &Ir) {
        for (op, copy) in copier.copied_ops(source, target) {
            self.ops.insert(op, copy);
            self.values.extend(op.results(source).zip(copy.results(target)));
        }
        for (block, copy) in copier.copied_blocks(source, target) {
            self.blocks.insert(block, copy);
            let copied = block.arguments(source).filter(|old| !copier.omitted.contains(&old.index));
            self.values.extend(copied.zip(copy.arguments(target)));
        }
    }
}

/// A function from a row to the row that `map` has for it, or to itself if there is none.
pub(super) fn mapped_row<T: Checked>(map: &SparseMap<T, T>) -> impl Fn(&Tables, u32) -> u32 {
    |tables, row| map.get(&T::at(tables, row)).map_or(row, |replacement| replacement.id())
}
