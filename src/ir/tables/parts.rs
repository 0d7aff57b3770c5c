//! Finding the parts of an op, which are in its own rows if they are few and in pools otherwise.

use std::hint::cold_path;

use super::{
    DataRow, Definition, Dictionary, Extra, Head, INLINE_OPERANDS, Journal, NONE, Next, OpData,
    POOLED, Run, Slot, Tables, first_own_slot,
};
use crate::context::RawAttribute;

impl Tables {
    /// The row of a value, or of an op even if it has no result. An op's row is found with no test
    /// but the bounds check.
    #[inline(always)]
    pub(in crate::ir) fn try_value(&self, id: u32) -> Option<&Head> {
        if let Some(head) = self.ops.get(id) {
            return Some(head);
        }
        cold_path();
        self.values.get(id.wrapping_sub(POOLED))
    }

    #[inline(always)]
    pub(in crate::ir) fn value(&self, id: u32) -> &Head {
        self.try_value(id).expect("the id is that of a value")
    }

    #[inline(always)]
    pub(in crate::ir) fn value_mut(&mut self, j: impl Journal, id: u32) -> &mut Head {
        if self.ops.get(id).is_some() {
            return self.ops.edit(j, id);
        }
        cold_path();
        self.values.edit(j, id.wrapping_sub(POOLED))
    }

    #[inline(always)]
    pub(in crate::ir) fn definition(&self, value: u32) -> Definition {
        match value.checked_sub(POOLED) {
            None => Definition::Result(value),
            Some(row) => {
                cold_path();
                self.values[row].definition()
            }
        }
    }

    /// The block that holds a value's definition, or `NONE` if its op is detached.
    #[inline]
    pub(in crate::ir) fn defining_block(&self, value: u32) -> u32 {
        match self.definition(value) {
            Definition::Result(op) => self.block_of(op),
            Definition::Argument(argument) => self.arguments[argument].block,
        }
    }

    /// The ids of an op's results.
    #[inline(always)]
    pub(in crate::ir) fn results(&self, op: u32) -> Run {
        let head = &self.ops[op];
        if head.shape().has_several_results() {
            cold_path();
            self.extra(op).results
        } else {
            Run { start: op, len: head.ty.is_some().into() }
        }
    }

    /// The rows of an op's results.
    #[inline(always)]
    pub(in crate::ir) fn result_rows(&self, op: u32) -> &[Head] {
        let head = &self.ops[op];
        if head.shape().has_several_results() {
            cold_path();
            self.values.run(self.extra(op).results.to_pool_rows())
        } else {
            &std::slice::from_ref(head)[..head.ty.is_some().into()]
        }
    }

    /// The ids of an op's operands.
    #[inline(always)]
    pub(in crate::ir) fn operands(&self, op: u32) -> Run {
        match self.ops[op].shape().inline_operands() {
            Some(len) => Run { start: first_own_slot(op), len },
            None => self.pooled_operands(op),
        }
    }

    /// The rows of an op's operands.
    #[inline(always)]
    pub(in crate::ir) fn operand_slots(&self, op: u32) -> &[Slot] {
        self.operands.run(self.operands(op))
    }

    /// The ids of an op's pooled operands. Its first inline slot is unused then, and stores their
    /// run.
    #[inline(always)]
    pub(in crate::ir) fn pooled_operands(&self, op: u32) -> Run {
        cold_path();
        let Slot { target: len, next: start, .. } = self.operands[first_own_slot(op)];
        Run { start, len }
    }

    /// Records where an op's operands are.
    #[inline]
    pub(super) fn set_operands(&mut self, j: impl Journal, op: u32, run: Run) {
        let head = self.ops.edit(j, op);
        head.set_shape(head.shape().with_operands(run.len));
        if run.len > INLINE_OPERANDS {
            let pointer = Slot { target: run.len, next: run.start, ..Slot::DROPPED };
            *self.operands.edit(j, first_own_slot(op)) = pointer;
        }
    }

    #[inline(always)]
    pub(in crate::ir) fn extra(&self, op: u32) -> &Extra {
        if self.ops[op].shape().has_extra() {
            &self.extras[self.op_data[op].extra_or_attributes]
        } else {
            &Extra::EMPTY
        }
    }

    /// Edits an op's [`Extra`], after allocating one if it has none.
    #[inline]
    pub(super) fn edit_extra(&mut self, j: impl Journal, op: u32, edit: impl FnOnce(&mut Extra)) {
        let (shape, mut row) = (self.ops[op].shape(), self.op_data[op].extra_or_attributes);
        if !shape.has_extra() {
            row = self
                .extras
                .insert(j, Extra { attributes: RawAttribute::from_bits(row), ..Extra::EMPTY });
            self.op_data.edit(j, op).extra_or_attributes = row;
        }
        let extra = self.extras.edit(j, row);
        edit(extra);
        self.ops.edit(j, op).set_shape(shape.with_extra(extra));
    }

    #[inline(always)]
    pub(in crate::ir) fn data(&self, op: u32) -> OpData {
        let DataRow { location, properties, .. } = self.op_data[op];
        OpData { location, properties, attributes: self.attributes(op) }
    }

    #[inline(always)]
    pub(in crate::ir) fn dictionary(&self, op: u32, which: Dictionary) -> Option<RawAttribute> {
        match which {
            Dictionary::Properties => self.op_data[op].properties,
            Dictionary::Attributes => Some(self.attributes(op)),
        }
    }

    #[inline]
    pub(in crate::ir) fn set_dictionary(
        &mut self,
        j: impl Journal,
        op: u32,
        which: Dictionary,
        dictionary: Option<RawAttribute>,
    ) {
        let attributes = dictionary.unwrap_or_default();
        match which {
            Dictionary::Properties => self.op_data.edit(j, op).properties = dictionary,
            Dictionary::Attributes if self.ops[op].shape().has_extra() => {
                self.edit_extra(j, op, |extra| extra.attributes = attributes);
            }
            Dictionary::Attributes => {
                self.op_data.edit(j, op).extra_or_attributes = attributes.bits()
            }
        }
    }

    /// The next op in the block, or `NONE`.
    #[inline(always)]
    pub(in crate::ir) fn next_op(&self, op: u32) -> u32 {
        match self.op_next[op].get() {
            Next::Op(next) => next,
            Next::End(_) => NONE,
        }
    }

    /// The block that holds an op, or `NONE`.
    #[inline(always)]
    pub(in crate::ir) fn block_of(&self, op: u32) -> u32 {
        self.list_blocks.get(self.op_places[op].list).copied().unwrap_or(NONE)
    }

    #[inline(always)]
    fn attributes(&self, op: u32) -> RawAttribute {
        if self.ops[op].shape().has_extra() {
            self.extra(op).attributes
        } else {
            RawAttribute::from_bits(self.op_data[op].extra_or_attributes)
        }
    }
}
