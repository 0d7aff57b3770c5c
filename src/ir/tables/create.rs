//! Allocating the rows of new, detached ops and blocks.

use super::{
    BlockRow, Control, ControlRow, Definition, Dictionary, Ends, Journal, NONE, Next, OpData,
    OpDetail, OpRow, Operands, RegionRow, Row, Run, Slot, Successors, Tables, UseKind, ValueRow,
};
use crate::context::{RawOpName, RawType};
use crate::ir::stamp::Stamp;

impl Tables {
    /// Creates a detached op whose operands are all dropped, and returns its row, operands and
    /// results.
    #[inline(always)]
    pub(in crate::ir) fn create_op(
        &mut self,
        j: impl Journal,
        stamp: Stamp,
        name: RawOpName,
        data: OpData,
        num_operands: usize,
        result_types: impl ExactSizeIterator<Item = RawType>,
    ) -> (u32, Run, Run) {
        let stamp = Some(stamp);
        let op = self.ops.next_row();
        let operands =
            self.operands.allocate(j, num_operands, |_| Slot { op, ..Slot::vacant(NONE) });
        let definition = Definition::Result(op).pack();
        let mut types = result_types;
        let results = self.values.allocate(j, types.len(), |_| ValueRow {
            stamp,
            first_use: NONE,
            ty: types.next().unwrap_or_default(),
            definition,
        });
        self.ops.insert(j, OpRow { stamp, operands, control: Control::default() });
        self.op_next.put(j, op, Next::DETACHED.pack());
        self.op_details.put(j, op, OpDetail { name, results, list: NONE, prev: NONE, order: 0 });
        self.op_data.put(j, op, data);
        self.live_ops += 1;
        (op, operands, results)
    }

    /// Gives a new op its empty regions and its dropped successors.
    pub(in crate::ir) fn add_control(
        &mut self,
        j: impl Journal,
        op: u32,
        num_regions: usize,
        num_successors: usize,
    ) -> ControlRow {
        let region = RegionRow { stamp: self.ops[op].stamp, op, blocks: Ends::EMPTY };
        let successor = Slot { op, ..Slot::vacant(NONE) };
        let control = ControlRow {
            regions: self.regions.allocate(j, num_regions, |_| region),
            successors: self.successors.allocate(j, num_successors, |_| successor),
        };
        let row = self.controls.insert(j, control);
        self.ops.edit(j, op).control = Control::new(row, control.regions);
        control
    }

    /// Links the dropped slots of `run` to `targets`, in order.
    #[inline]
    pub(in crate::ir) fn link_run<K: UseKind>(
        &mut self,
        j: impl Journal,
        run: Run,
        targets: impl Iterator<Item = u32>,
    ) {
        let mut lists = K::lists(self);
        for (slot, target) in (run.start..).zip(targets) {
            lists.link(j, slot, target);
        }
    }

    /// A detached copy of an op with the same operands and successors, and empty regions.
    #[inline]
    pub(in crate::ir) fn duplicate_op(&mut self, j: impl Journal, op: u32) -> u32 {
        let (row, (copy, operands, _)) = (self.ops[op], self.copy_shell(j, None, op));
        self.link_like::<Operands>(j, operands, row.operands);
        if row.control != Control::default() {
            self.link_like::<Successors>(
                j,
                self.control(copy).successors,
                self.control(op).successors,
            );
        }
        copy
    }

    /// A detached op in the shape of `op`, a row of `source` or else of these tables. Its uses
    /// are dropped and its regions empty. The answer is as that of `create_op`.
    #[inline(always)]
    pub(super) fn copy_shell(
        &mut self,
        j: impl Journal,
        source: Option<&Self>,
        op: u32,
    ) -> (u32, Run, Run) {
        let stamp = self.stamps.fresh();
        let from = source.unwrap_or(self);
        let (row, details, data) = (from.ops[op], from.op_details[op], from.op_data[op]);
        let first_type =
            from.values.get(details.results.start).map(|result| result.ty).unwrap_or_default();
        let types = (0..details.results.len).map(|_| first_type);
        let new @ (copy, _, results) =
            self.create_op(j, stamp, details.name, data, row.operands.len as usize, types);
        for number in 1..results.len {
            let ty = source.unwrap_or(self).values[details.results.start + number].ty;
            self.values.edit(j, results.start + number).ty = ty;
        }
        if row.control != Control::default() {
            let ControlRow { regions, successors } = *source.unwrap_or(self).control(op);
            self.add_control(j, copy, regions.len as usize, successors.len as usize);
        }
        if data.has_draft() {
            self.copy_drafts(source, op, copy);
        }
        new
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
            self.block_lists.put(j, block, block);
            self.list_blocks.put(j, block, block);
        }
        block
    }

    #[inline]
    fn link_like<K: UseKind>(&mut self, j: impl Journal, run: Run, model: Run) {
        let slots = run.rows().zip(model.rows());
        let mut lists = K::lists(self);
        for (slot, like) in slots {
            let target = lists.slots[like].target;
            if target != NONE {
                lists.link(j, slot, target);
            }
        }
    }
}
