//! Numbers for the values and blocks that an op defines, which do not depend on their handles.
//!
//! Two equivalent ops give the same numbers to corresponding definitions. Comparing and hashing
//! both go by these numbers.

use smallvec::SmallVec;

use crate::ir::{Block, Ir, Op, SparseMap, Stamped, Value, ValueKind};

/// The numbers of the definitions in one op, in the order in which they were added.
pub(super) struct LocalNumbering<'a> {
    pub(super) ir: &'a Ir,
    root: Op,
    /// The root's results have the first numbers without being in the map. So an op without regions
    /// allocates nothing.
    values: SparseMap<Value, usize>,
    blocks: SparseMap<Block, usize>,
}

/// What an operand or a successor refers to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target<T> {
    Dropped,
    /// The definition in the root that has this number.
    Inside(usize),
    Outside(T),
}

impl<'a> LocalNumbering<'a> {
    pub(super) fn new(ir: &'a Ir, root: Op) -> Self {
        Self { ir, root, values: SparseMap::default(), blocks: SparseMap::default() }
    }

    pub(super) fn add_results(&mut self, op: Op) {
        if op != self.root {
            self.add_values(op.results(self.ir));
        }
    }

    /// Numbers a block and its arguments.
    pub(super) fn add_block(&mut self, block: Block) {
        self.blocks.insert(block, self.blocks.len());
        self.add_values(block.arguments(self.ir));
    }

    pub(super) fn operands(&self, op: Op) -> impl ExactSizeIterator<Item = Target<Value>> {
        op.view(self.ir).operands().map(|operand| {
            let Some(value) = operand else { return Target::Dropped };
            match value.kind(self.ir) {
                ValueKind::Result { op, number } if op == self.root => Target::Inside(number),
                _ => self.values.get(&value).map_or(Target::Outside(value), |&n| Target::Inside(n)),
            }
        })
    }

    pub(super) fn sorted_operands(&self, op: Op) -> SmallVec<[Target<Value>; 4]> {
        let mut operands: SmallVec<_> = self.operands(op).collect();
        operands.sort_unstable_by_key(|operand: &Target<Value>| match *operand {
            Target::Dropped => (0, 0),
            Target::Inside(number) => (1, number),
            Target::Outside(value) => (2, value.index() as usize),
        });
        operands
    }

    pub(super) fn successors(&self, op: Op) -> impl Iterator<Item = Target<Block>> {
        op.view(self.ir).successors().map(|successor| {
            let Some(block) = successor else { return Target::Dropped };
            self.blocks.get(&block).map_or(Target::Outside(block), |&n| Target::Inside(n))
        })
    }

    fn add_values(&mut self, values: impl Iterator<Item = Value>) {
        let next = self.root.num_results(self.ir) + self.values.len();
        self.values.extend(values.zip(next..));
    }
}
