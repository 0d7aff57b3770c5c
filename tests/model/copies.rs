//! Actions that go from one set of tables to another: snapshots, imports and compaction.

use std::mem;

use ixir::context::OpName;
use ixir::ir::{Compaction, EditErrorKind, Ir, Mapping, NewOp, Op, SparseMap, Usable, Use};

use super::Driver;
use super::refusal::{Refusal, STALE};
use super::state::{Model, Node};
use super::structure::MOST_NODES_TO_COPY_IN;
use super::uses::Uses;

impl Driver<'_> {
    /// Checks that the last snapshot has stayed as it was, and takes the next.
    pub(super) fn snapshot(&mut self, ir: &mut Ir) -> Option<()> {
        let mut copy = match self.snapshot.take() {
            Some((earlier, mut model)) => {
                mem::swap(&mut self.model, &mut model);
                self.compare(&earlier, "edits to the original of a snapshot");
                self.model = model;
                earlier
            }
            None => Ir::new(&self.other_context),
        };
        if self.input.one_in(2) {
            copy = ir.clone();
        } else {
            copy.clone_from(ir);
        }
        self.compare(&copy, "taking a snapshot");
        assert!(copy.can_compact(), "a snapshot has no transactions and no walks");
        assert!(self.open.iter().filter_map(|open| open.0).all(|start| !copy.can_end(start)));
        self.count("snapshot: inside a walk", !self.model.walks.is_empty());
        self.count("transaction: a snapshot is taken", !self.open.is_empty());
        if self.is_at_rest() && self.input.one_in(2) {
            mem::swap(ir, &mut copy);
        }
        // This takes the row that the next op of `ir` gets.
        let foreign = copy.create_op(NewOp::new(OpName::new(ir, "t.a")));
        copy.erase_op(foreign);
        self.known.nodes.push(Node::Op(foreign));
        self.snapshot = Some((copy, Model { walks: Vec::new(), ..self.model.clone() }));
        Some(())
    }

    pub(super) fn restore_snapshot(&mut self, ir: &mut Ir) -> Option<()> {
        let (snapshot, model) = self.snapshot.as_ref().filter(|_| self.is_at_rest())?;
        let revision = ir.revision();
        ir.clone_from(snapshot);
        assert_ne!(ir.revision(), revision);
        self.model = model.clone();
        Some(())
    }

    /// The source is a compacted snapshot: the model describes it, but its rows are different.
    pub(super) fn import_op(&mut self, ir: &mut Ir) -> Option<()> {
        let op = self.op().filter(|_| self.model.tree.len() < MOST_NODES_TO_COPY_IN)?;
        let (roots, mut source) = ([Node::Op(op)], ir.clone());
        let moved = source.compact();
        let mut expected = self.stand_ins(&roots);
        let mut mapping = rekeyed(&expected, &moved);
        if self.input.one_in(16) {
            source = Ir::new(&self.other_context);
            self.refusals = vec![STALE];
        }
        let original = moved.ops.get(op).copied().unwrap_or(op);
        let mut copy = None;
        if self.input.one_in(2) {
            copy = self.attempt(ir, |ir| ir.import_op(&source, original, &mut mapping));
        } else {
            self.attempt_try(ir, |ir| {
                ir.try_import_op(&source, original, &mut mapping).map(|op| copy = Some(op))
            });
        }
        if let Some(copy) = copy {
            self.adopt_ordered_copies(ir, &roots, &[Node::Op(copy)], &mut expected);
        }
        let expected = rekeyed(&expected, &moved);
        assert_eq!(mapping.values, expected.values);
        assert_eq!(mapping.blocks, expected.blocks);
        assert_eq!(mapping.ops, expected.ops);
        copy.map(drop)
    }

    pub(super) fn compact(&mut self, ir: &mut Ir) -> Option<()> {
        assert_eq!(ir.can_compact(), self.is_at_rest());
        self.refuse_if(!self.is_at_rest(), Refusal::Panic("cannot compact"));
        let (bytes, revision) = (ir.memory_usage().total(), ir.revision());
        let moved = self.attempt(ir, Ir::compact)?;
        assert!(ir.memory_usage().total() <= bytes);
        assert_ne!(ir.revision(), revision);

        let new = |node| match node {
            Node::Op(op) => moved.ops.get(op).copied().map(Node::Op),
            Node::Block(block) => moved.blocks.get(block).copied().map(Node::Block),
            Node::Region(region) => moved.regions.get(region).copied().map(Node::Region),
        };
        let (live, stale): (Vec<_>, Vec<_>) =
            self.known.nodes.iter().partition(|&&node| self.model.is_live(node));
        assert!(stale.into_iter().all(|node| new(node).is_none()));
        let roots = Vec::from_iter(live.into_iter().filter(|&n| self.model.parent(n).is_none()));
        let copies = Vec::from_iter(roots.iter().map(|&root| new(root).unwrap()));
        let (values, mut expected) = (self.known.values.clone(), Mapping::default());
        self.adopt_ordered_copies(ir, &roots, &copies, &mut expected);
        let nodes = self.model.subtrees(&roots).into_iter().map(|node| new(node).unwrap());
        assert_eq!(Vec::from_iter(nodes), self.model.subtrees(&copies));
        assert!(values.iter().all(|value| moved.values.get(*value) == expected.values.get(value)));
        self.model.erase(&roots);
        Some(())
    }

    fn is_at_rest(&self) -> bool {
        self.open.is_empty() && self.model.walks.is_empty()
    }

    /// Stand-ins for what `roots` use from outside. Now and then one is stale or missing.
    fn stand_ins(&mut self, roots: &[Node]) -> Mapping {
        let (inside, mut mapping) = (self.model.subtrees(roots), Mapping::default());
        let refusals = mem::take(&mut self.refusals);
        for op in inside.iter().filter_map(|node| node.op()) {
            for value in self.model.operands.targets(op).into_iter().flatten() {
                if !inside.contains(&self.model.values[&value].owner)
                    && !mapping.values.contains_key(&value)
                {
                    mapping.values.insert(value, self.value().unwrap_or(value));
                }
            }
            for block in self.model.successors.targets(op).into_iter().flatten() {
                if !inside.contains(&Node::Block(block)) && !mapping.blocks.contains_key(&block) {
                    mapping.blocks.insert(block, self.block().unwrap_or(block));
                }
            }
        }
        let mut is_complete =
            mapping.values.values().all(|value| self.model.values.contains_key(value))
                && mapping.blocks.values().all(|&block| self.model.is_live(Node::Block(block)));
        match self.input.below(12) {
            10 => is_complete &= mem::take(&mut mapping.values).is_empty(),
            11 => is_complete &= mem::take(&mut mapping.blocks).is_empty(),
            _ => {}
        }
        self.refusals = refusals;
        self.refuse_if(!is_complete, EditErrorKind::NoStandIn);
        mapping
    }

    /// As `adopt_copies`, with the uses of each copy in the order of its original's.
    fn adopt_ordered_copies(
        &mut self,
        ir: &Ir,
        roots: &[Node],
        copies: &[Node],
        mapping: &mut Mapping,
    ) {
        let outside = mapping.clone();
        self.adopt_copies(ir, roots, copies, mapping);
        copy_order(&mut self.model.operands, &mapping.values, &outside.values, &mapping.ops);
        copy_order(&mut self.model.successors, &mapping.blocks, &outside.blocks, &mapping.ops);
    }
}

/// Sets the copied uses of copied targets again, oldest first.
fn copy_order<T: Usable>(
    uses: &mut Uses<T>,
    targets: &SparseMap<T, T>,
    outside: &SparseMap<T, T>,
    ops: &SparseMap<Op, Op>,
) {
    for (target, at) in uses.all().into_iter().rev() {
        if let Some(&owner) = ops.get(&at.owner()).filter(|_| !outside.contains_key(&target)) {
            uses.set(Use::new(owner, at.number()), Some(targets[&target]));
        }
    }
}

/// `mapping`, with the handles that its keys have after a compaction.
fn rekeyed(mapping: &Mapping, moved: &Compaction) -> Mapping {
    Mapping {
        values: mapping.values.iter().map(|(&old, &copy)| (moved.values[old], copy)).collect(),
        blocks: mapping.blocks.iter().map(|(&old, &copy)| (moved.blocks[old], copy)).collect(),
        ops: mapping.ops.iter().map(|(&old, &copy)| (moved.ops[old], copy)).collect(),
    }
}
