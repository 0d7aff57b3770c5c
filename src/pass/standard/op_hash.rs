//! Hashes that agree for ops that are [equivalent](crate::analysis::Equivalence) when operands may
//! commute.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use crate::definition::Trait;
use crate::ir::{Block, Ir, Op, OpView, SparseMap, Value, Walk};

/// Hashes an op without its regions and successors. `key` gives the number that stands for an
/// operand.
#[inline(always)]
pub(super) fn hash_op(op: OpView<'_>, hasher: &mut impl Hasher, key: impl Fn(Value) -> u64) {
    op.header().hash(hasher);
    if !op.is_simple() && op.op().num_results(op.ir()) > 1 {
        op.op().result_types(op.ir()).for_each(|ty| ty.hash(hasher));
    }
    let commutes = op.traits().contains(Trait::Commutative);
    let mut keys = op.operands().map(|operand| operand.map_or(0, &key));
    if keys.len() <= 2 {
        let (a, b) = (keys.next().unwrap_or(0), keys.next().unwrap_or(0));
        let (a, b) = if commutes { (a.min(b), a.max(b)) } else { (a, b) };
        hasher.write_u128(u128::from(a) << 64 | u128::from(b));
    } else if commutes {
        let mut keys: SmallVec<[u64; 8]> = keys.collect();
        keys.sort_unstable();
        keys.hash(hasher);
    } else {
        keys.for_each(|key| hasher.write_u64(key));
    }
}

/// Finishes a hash with all that is nested in `root`, in linear time. A value or block that `root`
/// defines counts by its place, and any other value by its identity.
#[inline(never)]
pub(super) fn hash_nest(ir: &Ir, root: Op, mut hasher: impl Hasher) -> u64 {
    let hasher = &mut hasher;
    let ops = || Walk::ops(root).pre_order().iter(ir);
    let mut values = SparseMap::<Value, u64>::default();
    let mut blocks = SparseMap::<Block, usize>::default();
    for op in ops() {
        let next = values.len() as u64;
        values.extend(op.defined_values(ir).zip(next..));
        for block in op.regions(ir).flat_map(|region| region.blocks(ir)) {
            blocks.insert(block, blocks.len());
        }
    }
    // A place is a small number, which the bits of a handle never are.
    let key = |value: Value| values.get(&value).copied().unwrap_or(value.to_bits());
    for op in ops() {
        hash_op(op.view(ir), hasher, key);
        op.successors(ir).for_each(|target| blocks.get(&target).hash(hasher));
        for region in op.regions(ir) {
            region.blocks(ir).count().hash(hasher);
            for block in region.blocks(ir) {
                (block.num_arguments(ir), block.ops(ir).count()).hash(hasher);
                block.arguments(ir).for_each(|argument| argument.ty(ir).hash(hasher));
            }
        }
    }
    hasher.finish()
}
