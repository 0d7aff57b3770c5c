//! Deep copies of ops and regions.

use hashbrown::HashSet;

use crate::ir::error::or_panic;
use crate::ir::handle::Checked;
use crate::ir::tables::{Copier, Node, Tables};
use crate::ir::{
    Block, BlockPoint, EditError, EditErrorKind, Ir, Op, Region, RowMap, SparseMap, Stamped,
    Usable, Value, ValueKind, Walk, WalkRoot,
};

/// What stands for each value, block and op in a copy.
///
/// A copy uses `values` and `blocks` in place of what is defined outside the original, and adds
/// an entry for all that it copies.
///
/// A block argument that you have given a stand-in keeps it: the block's copy lacks that argument,
/// and uses the stand-in. That is how a call is inlined. What an earlier copy of the same block
/// has recorded is replaced instead, so one mapping can serve for several copies.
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
    /// If the mapping has a stale stand-in for something from outside that `op` uses, or for a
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

    /// A detached deep copy of an op of another `Ir` on the same context, recorded in `mapping`.
    /// The uses of what is copied keep their order.
    ///
    /// # Panics
    /// If the contexts differ, or where [`try_import_op`](Self::try_import_op) fails.
    #[track_caller]
    pub fn import_op(&mut self, source: &Ir, op: Op, mapping: &mut Mapping) -> Op {
        or_panic(self.try_import_op(source, op, mapping))
    }

    /// Like [`import_op`](Self::import_op).
    ///
    /// # Errors
    /// If `op` uses a value or block from outside itself that has no live stand-in in `mapping`.
    #[track_caller]
    pub fn try_import_op(
        &mut self,
        source: &Ir,
        op: Op,
        mapping: &mut Mapping,
    ) -> Result<Op, EditError> {
        assert!(self.context() == source.context(), "cannot import from an Ir on another Context");
        let root = Node::Op(op.check(source));
        if source.uses_from_outside(
            op.into(),
            |value| !self.has_stand_in(&mapping.values, value),
            |block| !self.has_stand_in(&mapping.blocks, block),
        ) {
            return Err(EditErrorKind::NoStandIn.into());
        }
        self.sweep_files_if_due();
        let Mapping { values, blocks, .. } = &*mapping;
        let mut finished = Copier::new(Some(&source.tables), &self.tables);
        finished.omitted = mapping.mapped_arguments(op.into(), source, self);
        let copier = &mut finished;
        edit!(self, |tables, j| {
            copier.copy(tables, j, root);
            copier.link(tables, j, stand_in(values), stand_in(blocks));
            copier.copy_use_order(tables, j);
        });
        mapping.record(&finished, source, self);
        let copy = mapping.ops[&op];
        self.hold_blobs_in(copy);
        self.share_file_metadata(copy, source, op);
        Ok(copy)
    }

    /// Copies `nodes`, which together make up `root`, and returns the rows of their copies.
    #[track_caller]
    fn clone_nodes(&mut self, root: WalkRoot, nodes: &[Node], mapping: &mut Mapping) -> Vec<u32> {
        let Mapping { values, blocks, .. } = &*mapping;
        let has_stale_stand_in = self.uses_from_outside(
            root,
            |value| values.contains_key(&value) && !self.has_stand_in(values, value),
            |block| blocks.contains_key(&block) && !self.has_stand_in(blocks, block),
        );
        assert!(!has_stale_stand_in, "{STALE_STAND_IN}");
        let mut finished = Copier::new(None, &self.tables);
        finished.omitted = mapping.mapped_arguments(root, self, self);
        let copier = &mut finished;
        let copies = edit!(self, |tables, j| {
            let copies = nodes.iter().map(|&node| copier.copy(tables, j, node)).collect();
            copier.link(tables, j, stand_in(values), stand_in(blocks));
            copies
        });
        mapping.record(&finished, self, self);
        copies
    }

    fn has_stand_in<T: Usable>(&self, map: &SparseMap<T, T>, original: T) -> bool {
        map.get(&original).is_some_and(|stand_in| stand_in.exists(self))
    }

    /// Whether an op in `root` uses a value or block from outside it that passes its test.
    #[track_caller]
    fn uses_from_outside(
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

const STALE_STAND_IN: &str =
    "stale handle: a stand-in in the mapping was erased or belongs to another Ir";

impl Mapping {
    /// The rows of the block arguments in `root` whose stand-ins no earlier copy has recorded.
    #[track_caller]
    fn mapped_arguments(&self, root: WalkRoot, source: &Ir, target: &Ir) -> HashSet<u32> {
        let mut mapped = HashSet::new();
        for block in Walk::blocks(root).iter(source) {
            let earlier_copy = self.blocks.get(&block).copied();
            for argument in block.arguments(source) {
                let Some(stand_in) = self.values.get(&argument) else { continue };
                if !stand_in.is_live(target) {
                    assert!(earlier_copy.is_some(), "{STALE_STAND_IN}");
                } else if stand_in.defining_op(target).is_some()
                    || stand_in.parent_block(target) != earlier_copy
                {
                    mapped.insert(argument.index);
                }
            }
        }
        mapped
    }

    fn record(&mut self, copier: &Copier<'_>, source: &Ir, target: &Ir) {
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

fn stand_in<T: Checked>(map: &SparseMap<T, T>) -> impl Fn(&Tables, u32) -> u32 {
    |tables, row| map.get(&T::at(tables, row)).map_or(row, |stand_in| stand_in.id())
}
