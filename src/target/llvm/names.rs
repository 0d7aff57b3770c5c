//! The text by which a function's instructions refer to its values and blocks.

use super::constants::TAG_LABEL;
use super::text::Text;
use crate::ir::{Block, ScratchMap, Value};

#[derive(Default)]
pub(super) struct Names {
    text: Vec<u8>,
    spans: Vec<Span>,
    values: ScratchMap<Value, Name>,
    blocks: ScratchMap<Block, Name>,
    /// LLVM needs the numbers of values and blocks to rise through the function.
    next_number: u32,
}

/// A type and what follows it, as in `i32 %7`, `ptr null` or `label %8`. Names are ordered by when
/// they were made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Name(u32);

struct Span {
    start: usize,
    after_type: usize,
    end: usize,
}

impl Names {
    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
        self.values.clear();
        self.blocks.clear();
        self.next_number = 0;
    }

    /// Gives `value` the next number.
    #[inline]
    pub(super) fn number_value(&mut self, value: Value, ty: &[u8]) {
        let name = self.numbered(ty);
        self.values.insert(value, name);
    }

    #[inline]
    pub(super) fn name_constant(&mut self, value: Value, ty: &[u8], constant: &[u8]) {
        let name = self.add(ty, |text| text.extend_from_slice(constant));
        self.values.insert(value, name);
    }

    /// Labels `block` after its tag, or else with the next number.
    pub(super) fn label_block(&mut self, block: Block, tag: Option<u32>) {
        let name = match tag {
            Some(tag) => self.add(b"label", |text| {
                text.text("%");
                text.text(TAG_LABEL);
                text.decimal(tag);
            }),
            None => self.new_label(),
        };
        self.blocks.insert(block, name);
    }

    /// A label for a block that is not in the IR.
    pub(super) fn new_label(&mut self) -> Name {
        self.numbered(b"label")
    }

    #[inline]
    pub(super) fn of_value(&self, value: Value) -> Name {
        self.values.get(value).expect("a function uses only its own values")
    }

    #[inline]
    pub(super) fn of_block(&self, block: Block) -> Name {
        self.blocks.get(block).expect("a function branches only to its own blocks")
    }

    #[inline]
    pub(super) fn typed(&self, name: Name) -> &[u8] {
        let span = &self.spans[name.0 as usize];
        &self.text[span.start..span.end]
    }

    #[inline]
    pub(super) fn bare(&self, name: Name) -> &[u8] {
        let span = &self.spans[name.0 as usize];
        &self.text[span.after_type + 1..span.end]
    }

    #[inline]
    pub(super) fn type_of(&self, name: Name) -> &[u8] {
        let span = &self.spans[name.0 as usize];
        &self.text[span.start..span.after_type]
    }

    #[inline]
    fn numbered(&mut self, ty: &[u8]) -> Name {
        let number = self.next_number;
        self.next_number += 1;
        self.add(ty, |text| {
            text.text("%");
            text.decimal(number);
        })
    }

    #[inline]
    fn add(&mut self, ty: &[u8], write: impl FnOnce(&mut Vec<u8>)) -> Name {
        let start = self.text.len();
        self.text.extend_from_slice(ty);
        self.text.text(" ");
        write(&mut self.text);
        self.spans.push(Span { start, after_type: start + ty.len(), end: self.text.len() });
        // The tables of an IR have fewer rows than that.
        Name(self.spans.len() as u32 - 1)
    }
}
