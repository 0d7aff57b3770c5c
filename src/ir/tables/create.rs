//! Allocating the rows of new ops and blocks.

use super::{
    BlockRow, DataRow, Definition, Dictionary, Ends, Extra, Head, INLINE_OPERANDS, Journal, NONE,
    OpData, Operands, RegionRow, Row, Run, Shape, Successors, Tables, UseKind,
};
use crate::context::{RawOpName, RawType};
use crate::ir::stamp::Stamp;

/// How many of each part a new op has.
#[derive(Clone, Copy)]
pub(in crate::ir) struct Counts {
    pub(in crate::ir) operands: usize,
    pub(in crate::ir) results: usize,
    pub(in crate::ir) regions: usize,
    pub(in crate::ir) successors: usize,
}

impl Counts {
    #[inline]
    fn needs_extra(self) -> bool {
        self.results > 1 || self.regions != 0 || self.successors != 0
    }

    #[inline]
    fn needs_pools(self) -> bool {
        self.operands > INLINE_OPERANDS as usize || self.needs_extra()
    }
}

impl Tables {
    /// Creates an op in a row near the op `near`, if that is not `NONE`. The caller fills its slots,
    /// and either attaches it or [marks it as detached](Self::mark_detached).
    #[inline(always)]
    pub(in crate::ir) fn create_op(
        &mut self,
        j: impl Journal,
        near: u32,
        name: RawOpName,
        data: OpData,
        counts: Counts,
        result_type: impl Fn(usize) -> RawType,
    ) -> (u32, Stamp) {
        let (op, stamp) = (self.take_op_row(j, near), self.stamps.fresh());
        let ty = if counts.results == 1 { Some(result_type(0)) } else { None };
        let shape = Shape::new(name, counts.operands.min(INLINE_OPERANDS as usize) as u32);
        let OpData { location, properties, attributes } = data;
        *self.ops.edit(j, op) = Head::of_op(stamp, shape, ty);
        *self.op_data.edit(j, op) =
            DataRow { location, properties, extra_or_attributes: attributes.bits() };
        if counts.needs_pools() {
            self.add_pooled_parts(j, op, counts, |_, number| result_type(number));
        }
        (op, stamp)
    }

    /// Gives a new op whatever does not fit in its own rows. Its regions are empty.
    #[inline(never)]
    fn add_pooled_parts(
        &mut self,
        j: impl Journal,
        op: u32,
        counts: Counts,
        result_type: impl Fn(&Self, usize) -> RawType,
    ) {
        let operands = Operands::allocate(self, j, op, counts.operands);
        self.set_operands(j, op, operands);
        if !counts.needs_extra() {
            return;
        }
        let stamp = self.ops[op].stamp.expect("the op has just been created");
        let new = self.allocate_extra_parts(j, (op, stamp), counts, result_type);
        self.edit_extra(j, op, |extra| *extra = Extra { attributes: extra.attributes, ..new });
    }

    /// Allocates an op's regions and successors, and its results if it has several.
    #[inline(always)]
    fn allocate_extra_parts(
        &mut self,
        j: impl Journal,
        (op, stamp): (u32, Stamp),
        counts: Counts,
        result_type: impl Fn(&Self, usize) -> RawType,
    ) -> Extra {
        let region = RegionRow { stamp: Some(stamp), op, blocks: Ends::EMPTY };
        let regions = self.regions.allocate(j, counts.regions, RegionRow::vacant(NONE));
        regions.rows().for_each(|row| *self.regions.edit(j, row) = region);
        let successors = Successors::allocate(self, j, op, counts.successors);
        let mut results = Run::EMPTY;
        if counts.results > 1 {
            results = self.values.allocate(j, counts.results, Head::vacant(NONE)).to_ids();
            for (number, value) in results.rows().enumerate() {
                let ty = result_type(self, number);
                *self.value_mut(j, value) = Head::of_value(stamp, Definition::Result(op), ty);
            }
        }
        Extra { regions, successors, results, ..Extra::EMPTY }
    }

    /// Links the slots of a new op to `targets`, in order.
    #[inline(always)]
    pub(in crate::ir) fn link_all<K: UseKind>(
        &mut self,
        j: impl Journal,
        op: u32,
        targets: impl Iterator<Item = u32>,
    ) {
        for (slot, target) in (K::run(self, op).start..).zip(targets) {
            self.link_use::<K>(j, slot, target);
        }
    }

    /// A detached copy of an op with the same operands and successors, and empty regions.
    #[inline(always)]
    pub(in crate::ir) fn duplicate_op(&mut self, j: impl Journal, op: u32) -> (u32, Stamp) {
        let has_extra = self.ops[op].shape().has_extra();
        let (copy, stamp) = self.copy_shell(j, None, op, op);
        self.mark_detached(j, copy);
        self.copy_uses::<Operands>(j, copy, op);
        if has_extra {
            self.copy_uses::<Successors>(j, copy, op);
        }
        (copy, stamp)
    }

    /// Copies an op's *shell*: all but its uses, its position and the content of its regions. `op`
    /// is a row of `source`, or of these tables if that is `None`. The caller finishes the copy as
    /// it would after [`create_op`](Self::create_op).
    #[inline(always)]
    pub(super) fn copy_shell(
        &mut self,
        j: impl Journal,
        source: Option<&Self>,
        op: u32,
        near: u32,
    ) -> (u32, Stamp) {
        let from = source.unwrap_or(self);
        let (head, data) = (from.ops[op], from.op_data[op]);
        let is_plain = head.shape().is_plain() && from.drafts.is_empty();
        let (copy, stamp) = (self.take_op_row(j, near), self.stamps.fresh());
        *self.ops.edit(j, copy) = Head::of_op(stamp, head.shape(), head.ty);
        *self.op_data.edit(j, copy) = data;
        if !is_plain {
            self.copy_pooled_parts(j, source, op, (copy, stamp));
        }
        (copy, stamp)
    }

    /// Gives `copy`, whose own rows are copies of those of `op`, what is stored elsewhere.
    #[inline(never)]
    fn copy_pooled_parts(
        &mut self,
        j: impl Journal,
        source: Option<&Self>,
        op: u32,
        (copy, stamp): (u32, Stamp),
    ) {
        let from = source.unwrap_or(self);
        let (shape, old, has_drafts) =
            (from.ops[op].shape(), *from.extra(op), !from.drafts.is_empty());
        let counts = Counts {
            operands: from.operands(op).len as usize,
            results: old.results.len as usize,
            regions: old.regions.len as usize,
            successors: old.successors.len as usize,
        };
        if shape.inline_operands().is_none() {
            let operands = Operands::allocate(self, j, copy, counts.operands);
            self.set_operands(j, copy, operands);
        }
        if shape.has_extra() {
            let new = self.allocate_extra_parts(j, (copy, stamp), counts, |tables, number| {
                source.unwrap_or(tables).value(old.results.start + number as u32).value_type()
            });
            let row = self.extras.insert(j, Extra { attributes: old.attributes, ..new });
            self.op_data.edit(j, copy).extra_or_attributes = row;
        }
        if has_drafts && self.data(copy).has_draft() {
            self.copy_drafts(source, op, copy);
        }
    }

    #[cold]
    fn copy_drafts(&mut self, source: Option<&Self>, op: u32, copy: u32) {
        for which in [Dictionary::Properties, Dictionary::Attributes] {
            if let Some(draft) = source.unwrap_or(self).drafts.get(op, which).cloned() {
                self.drafts.insert(copy, which, draft);
            }
        }
    }

    pub(in crate::ir) fn create_block(&mut self, j: impl Journal) -> u32 {
        let stamp = Some(self.stamps.fresh());
        let block = self.blocks.insert(j, BlockRow { stamp, ..BlockRow::vacant(NONE) });
        if block == self.block_lists.len() {
            self.block_lists.push(block);
            self.list_blocks.push(block);
        }
        block
    }

    /// Fills the slots of a new op with the targets that `original` uses.
    #[inline(always)]
    fn copy_uses<K: UseKind>(&mut self, j: impl Journal, op: u32, original: u32) {
        for (slot, original_slot) in (K::run(self, op).start..).zip(K::run(self, original).rows()) {
            self.fill_use::<K>(j, slot, K::slot(self, original_slot).target);
        }
    }
}
