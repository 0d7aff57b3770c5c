//! Moving ops between an `Ir` and a worker's, which is on the same context.
//!
//! Copies keep the order of use-lists, and are linear in what is copied.

use crate::ir::handle::Checked;
use crate::ir::tables::{Depth, NONE, Transplant, link};
use crate::ir::{Ir, Op};

impl Transplant {
    /// A detached copy of `op` in `target`. Also returns whether `op` is self-contained: it uses
    /// nothing from outside, and nothing outside uses what is in it. Uses of what is not copied are
    /// dropped.
    pub(crate) fn copy_op(
        &mut self,
        target: &mut Ir,
        source: &Ir,
        op: Op,
        depth: Depth,
    ) -> (Op, bool) {
        assert!(target.context() == source.context(), "the Irs have different contexts");
        let (op, from) = (op.check(source), &source.tables);
        let (copy, is_self_contained) =
            edit!(target, |tables, j| self.copy_tree((tables, j), from, op, depth));
        let copy = Op::at(&target.tables, copy);
        target.hold_blobs_in(copy);
        (copy, is_self_contained)
    }

    /// The copy of `original`, if the last [`copy_op`](Self::copy_op) has made one in `target`.
    pub(crate) fn copy_of(&self, target: &Ir, original: Op) -> Option<Op> {
        link(*self.op_copies.get(original.index)).map(|row| Op::at(&target.tables, row))
    }

    /// Gives `op` the location, properties, attributes and regions of `original`, which has as many
    /// regions. A [copy](Self::copy_op) must have shown that `op` is self-contained.
    pub(crate) fn overwrite(&mut self, target: &mut Ir, op: Op, source: &Ir, original: Op) {
        // The rows of the old content are about to be free, and are in the processor's cache.
        let first_nested = op.regions(target).find_map(|region| region.ops(target).next());
        let place = (op.index, first_nested.map_or(NONE, |first| first.index));
        target.clear_self_contained(op);
        let (row, from) = (original.check(source), &source.tables);
        edit!(target, |tables, j| self.fill_regions((tables, j), place, from, row));
        target.set_op_loc(op, original.loc(source));
        target.set_properties(op, original.properties(source));
        target.set_attributes(op, original.attributes(source));
        target.hold_blobs_in(op);
    }
}

impl Ir {
    /// Empties the regions of an op that a [copy](Transplant::copy_op) has shown to be
    /// self-contained. It is faster than [`clear_region`](Self::clear_region), which checks that.
    pub(crate) fn clear_self_contained(&mut self, op: Op) {
        let op = op.check(self);
        edit!(self, |tables, j| tables.clear_self_contained(j, op));
    }
}
