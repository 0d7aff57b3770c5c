//! The reads and edits that several benchmarks are made of.

use ixir::ir::{InsertPoint, Ir, Op, Value};

pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }
}

pub(crate) fn mix(digest: u64, x: usize) -> u64 {
    digest.wrapping_mul(31).wrapping_add(x as u64)
}

pub(crate) fn leaf_ops(root: Op, ir: &Ir) -> Vec<Op> {
    root.walk(ir).filter(|op| op.num_regions(ir) == 0).collect()
}

/// In post-order, each op's block arguments and then its results.
pub(crate) fn all_values(root: Op, ir: &Ir) -> Vec<Value> {
    let mut values = Vec::new();
    for op in root.walk(ir) {
        let blocks = op.regions(ir).flat_map(|region| region.blocks(ir));
        values.extend(blocks.flat_map(|block| block.arguments(ir)).chain(op.results(ir)));
    }
    values
}

pub(crate) fn walk_digest(root: Op, ir: &Ir) -> u64 {
    root.walk(ir).fold(0, |digest, op| mix(digest, op.num_operands(ir)))
}

pub(crate) fn uses_digest(values: &[Value], ir: &Ir) -> u64 {
    let mut digest = 0;
    for value in values {
        for at in value.uses(ir) {
            digest = mix(digest, at.number() + 8 * at.owner().num_operands(ir));
        }
    }
    digest
}

/// The step at the heart of every rewrite: create, replace all uses, erase.
pub(crate) fn replace_with_copy(op: Op, ir: &mut Ir) {
    let copy = ir.clone_op_without_regions(op);
    ir.insert_op(copy, InsertPoint::Before(op));
    ir.replace_all_op_uses_with(op, copy.results(ir));
    ir.erase_op(op);
}

/// Replaces every leaf op in random order, as a long pipeline scatters them.
pub(crate) fn age(root: Op, ir: &mut Ir) {
    let (mut ops, mut random) = (leaf_ops(root, ir), Random(1));
    for n in (2..=ops.len()).rev() {
        ops.swap(n - 1, random.below(n));
    }
    ops.into_iter().for_each(|op| replace_with_copy(op, ir));
}
