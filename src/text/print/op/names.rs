//! Writing the names of values and blocks.

use super::OpPrinter;
use super::numbering::{Label, LabelKind, UNKNOWN};
use super::templates::Gap;
use crate::ir::{Block, Op, Stamped, Value};
use crate::text::chunk::append_short;

impl OpPrinter<'_> {
    /// The name of a value.
    #[doc(alias = "printOperand")]
    #[inline]
    pub fn value(&mut self, value: Value) {
        let start = self.printer.out.len();
        self.value_name(value.index());
        self.record_gap(false, value.index(), start);
    }

    /// Whether the name of a value ends in a result number, as `%0#1` does. It writes nothing.
    pub fn has_result_number(&self, value: Value) -> bool {
        self.numbering.tables.member(value) != UNKNOWN
    }

    /// The names of values, with commas between them.
    #[inline]
    pub fn values(&mut self, values: impl IntoIterator<Item = Value>) {
        self.comma_list(values, Self::value);
    }

    /// The label of a block.
    pub fn successor(&mut self, block: Block) {
        let start = self.printer.out.len();
        self.block_name(block.index());
        self.record_gap(true, block.index(), start);
    }

    /// The names of the op's results and the `=` after them, if it has any.
    #[inline(always)]
    pub(super) fn result_names(&mut self, op: Op) {
        let results = op.results(self.ir);
        if let (1, Some(only)) = (results.len(), results.clone().next()) {
            self.label(only.index());
            return self.text(" = ");
        }
        let mut results = results.peekable();
        while let Some(head) = results.next() {
            if self.label(head.index()) != UNKNOWN {
                let mut count = 1;
                while results.next_if(|next| self.numbering.tables.member(*next) == count).is_some()
                {
                    count += 1;
                }
                self.text(":");
                self.printer.decimal(count);
            }
            if results.peek().is_some() { self.text(", ") } else { self.text(" = ") }
        }
    }

    #[inline(always)]
    fn record_gap(&mut self, is_block: bool, index: u32, start: usize) {
        if self.is_recording {
            self.gaps.push(Gap { is_block, index, text: start..self.printer.out.len() });
        }
    }

    #[inline(always)]
    pub(super) fn block_name(&mut self, index: u32) {
        self.block_number(self.numbering.tables.blocks.get(index));
    }

    #[inline]
    pub(super) fn block_number(&mut self, number: u32) {
        match number {
            UNKNOWN => self.text("^INVALIDBLOCK"),
            _ => self.printer.short_number("^bb", number),
        }
    }

    #[inline(always)]
    pub(super) fn value_name(&mut self, index: u32) {
        let member = self.label(index);
        if member != UNKNOWN {
            self.printer.short_number("#", member);
        }
    }

    /// Writes a value's name without its result number, as the `%0` of `%0#1`. Returns that number,
    /// or `UNKNOWN` if the value is not in a group of results.
    #[inline(always)]
    pub(super) fn label(&mut self, index: u32) -> u32 {
        let label = self.numbering.tables.values.get(index);
        let LabelKind::Number(number) = label.kind() else { return self.any_label(label) };
        self.printer.short_number("%", number);
        UNKNOWN
    }

    #[inline(never)]
    fn any_label(&mut self, label: Label) -> u32 {
        let tables = &self.numbering.tables;
        match label.kind() {
            LabelKind::Number(number) => self.printer.short_number("%", number),
            LabelKind::Argument(number) => self.printer.short_number("%arg", number),
            LabelKind::Named(index) => {
                let name = &tables.named[index];
                append_short::<16>(&mut self.printer.out, &tables.text[name.start..], name.len());
            }
            LabelKind::Member(index) => {
                let (group, member) = tables.members[index];
                self.any_label(group);
                return member;
            }
            LabelKind::Unknown => self.text("<<UNKNOWN SSA VALUE>>"),
        }
        UNKNOWN
    }
}
