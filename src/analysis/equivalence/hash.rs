//! Structural hashes: ops that are equivalent hash alike.
//!
//! No address, stamp or random seed goes into a hash. Interned values count by their indices in the
//! context, and values and blocks from outside by their rows in the tables.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;
use smallvec::SmallVec;

use super::Equivalence;
use super::numbering::{LocalNumbering, Target};
use crate::definition::Trait;
use crate::ir::{Block, Ir, Op, OpView, Stamped, Value};

/// Hashing. A hash is the same in every run of a program that interns values and builds its IR in
/// the same order. It differs between contexts and may change in any release, so do not store it.
impl Equivalence {
    /// A hash of `op` with all that is nested in it. Two ops for which [`holds`](Self::holds) is
    /// true have the same hash. Linear in the op.
    ///
    /// ```
    /// use ixir::analysis::Equivalence;
    ///
    /// # let ctx = ixir::context::Context::new(ixir::dialects::registry());
    /// # let mut ir = ixir::ir::Ir::new(&ctx);
    /// let module = ir.parse("func.func @f(%x: i8) -> i8 { return %x : i8 }")?;
    /// let copy = ir.clone_op(module);
    /// let how = Equivalence::new();
    /// assert_eq!(how.hash_op(&ir, module), how.hash_op(&ir, copy));
    /// # Ok::<(), ixir::diagnostic::Diagnostic>(())
    /// ```
    #[doc(alias = "computeHash")]
    #[track_caller]
    pub fn hash_op(self, ir: &Ir, op: Op) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        let value_key = |value: Value| value.index().into();
        self.hash_nested(ir, op, &mut hasher, value_key, |block| block.index().into());
        hasher.finish()
    }

    /// Like [`hash_op`](Self::hash_op), but writes to a hasher of your own, and `outside` gives the
    /// number that stands for each value that is defined outside `op`. Successors outside `op` all
    /// count as the same.
    ///
    /// It agrees with [`holds_with`](Self::holds_with) if corresponding values get the same number.
    /// Pass value numbers for global value numbering, or `|_| 0` to hash only the shape.
    #[track_caller]
    pub fn hash_op_with(
        self,
        ir: &Ir,
        op: Op,
        hasher: &mut impl Hasher,
        outside: impl FnMut(Value) -> u64,
    ) {
        self.hash_nested(ir, op, hasher, outside, |_| 0);
    }

    /// Hashes an op without its regions and successors, in time linear in its operands and results.
    /// It is several times quicker than [`hash_op`](Self::hash_op), and keeps a pass that hashes
    /// every op of a deep nest linear.
    ///
    /// It agrees with [`holds`](Self::holds), except on invalid ops that have an operand defined in
    /// their own regions.
    #[inline(always)]
    pub fn hash_shallow(self, op: OpView<'_>, hasher: &mut impl Hasher) {
        self.hash_own_data(op, hasher);
        self.hash_operands(op, op.operand_keys().map(u64::from), hasher);
    }

    #[track_caller]
    fn hash_nested(
        self,
        ir: &Ir,
        root: Op,
        hasher: &mut impl Hasher,
        mut outside_value: impl FnMut(Value) -> u64,
        mut outside_block: impl FnMut(Block) -> u64,
    ) {
        // A use may come before its definition, so all definitions are numbered first.
        let mut numbering = LocalNumbering::new(ir, root);
        root.for_each_view(ir, |view| {
            let op = view.op();
            numbering.add_results(op);
            self.hash_own_data(view, hasher);
            for region in op.regions(ir) {
                region.blocks(ir).count().hash(hasher);
                for block in region.blocks(ir) {
                    numbering.add_block(block);
                    self.hash_block(ir, block, hasher);
                }
            }
        });
        root.for_each_view(ir, |view| {
            let operands = numbering.operands(view.op());
            let keys = operands.map(|target| target_key(target, &mut outside_value));
            self.hash_operands(view, keys, hasher);
            for target in numbering.successors(view.op()) {
                hasher.write_u64(target_key(target, &mut outside_block));
            }
        });
    }

    /// Hashes the name, properties, attributes, result types and, if it counts, the location.
    #[inline(always)]
    fn hash_own_data(self, view: OpView<'_>, hasher: &mut impl Hasher) {
        let (op, ir) = (view.op(), view.ir());
        // The header includes the type of an only result.
        view.header().hash(hasher);
        if !view.is_simple() && op.num_results(ir) > 1 {
            op.result_types(ir).for_each(|ty| ty.hash(hasher));
        }
        if self.locations {
            op.loc(ir).hash(hasher);
        }
    }

    /// Hashes one key for each operand of `op`, in sorted order if the operands commute.
    #[inline(always)]
    fn hash_operands(
        self,
        op: OpView<'_>,
        mut keys: impl ExactSizeIterator<Item = u64>,
        hasher: &mut impl Hasher,
    ) {
        let commutes = self.commutative && op.traits().contains(Trait::Commutative);
        if keys.len() <= 2 {
            let (a, b) = (keys.next().unwrap_or(u64::MAX), keys.next().unwrap_or(u64::MAX));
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

    fn hash_block(self, ir: &Ir, block: Block, hasher: &mut impl Hasher) {
        (block.num_arguments(ir), block.ops(ir).count()).hash(hasher);
        for argument in block.arguments(ir) {
            argument.ty(ir).hash(hasher);
            if self.locations {
                argument.loc(ir).hash(hasher);
            }
        }
    }
}

/// The number that stands for a use. Those of definitions inside the op count down from the top of
/// the range, away from the small numbers that `outside` is likely to give.
fn target_key<T>(target: Target<T>, outside: impl FnOnce(T) -> u64) -> u64 {
    match target {
        Target::Dropped => u64::MAX - 1,
        Target::Inside(number) => u64::MAX - 2 - number as u64,
        Target::Outside(definition) => outside(definition),
    }
}
