//! The text by which a function's instructions refer to its values and blocks.

use super::constants::TAG_LABEL;
use super::text::{Piece, Text};
use crate::ir::{Block, ScratchMap, Value};

const LABEL: &[u8] = b"label";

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
    #[inline(always)]
    pub(super) fn number_value(&mut self, value: Value, ty: Piece<'_>) -> Name {
        let name = self.numbered(ty);
        self.values.insert(value, name);
        name
    }

    #[inline(always)]
    pub(super) fn name_constant(&mut self, value: Value, ty: Piece<'_>, constant: Piece<'_>) {
        let name = self.add(ty, |text| text.piece(constant));
        self.values.insert(value, name);
    }

    /// Labels `block` after its tag, or else with the next number.
    pub(super) fn label_block(&mut self, block: Block, tag: Option<u32>) {
        let name = match tag {
            Some(tag) => self.add(LABEL.into(), |text| {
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
        self.numbered(LABEL.into())
    }

    #[inline(always)]
    pub(super) fn of_value(&self, value: Value) -> Name {
        self.values.get(value).expect("a function uses only its own values")
    }

    #[inline(always)]
    pub(super) fn of_block(&self, block: Block) -> Name {
        self.blocks.get(block).expect("a function branches only to its own blocks")
    }

    #[inline(always)]
    pub(super) fn typed(&self, name: Name) -> Piece<'_> {
        let span = &self.spans[name.0 as usize];
        Piece::of(&self.text, span.start..span.end)
    }

    #[inline(always)]
    pub(super) fn bare(&self, name: Name) -> Piece<'_> {
        let span = &self.spans[name.0 as usize];
        Piece::of(&self.text, span.after_type + 1..span.end)
    }

    /// A label without its `%`, as it stands before its block.
    pub(super) fn label_definition(&self, name: Name) -> Piece<'_> {
        let span = &self.spans[name.0 as usize];
        Piece::of(&self.text, span.after_type + " %".len()..span.end)
    }

    #[inline(always)]
    pub(super) fn type_of(&self, name: Name) -> Piece<'_> {
        let span = &self.spans[name.0 as usize];
        Piece::of(&self.text, span.start..span.after_type)
    }

    #[inline(always)]
    fn numbered(&mut self, ty: Piece<'_>) -> Name {
        let number = self.next_number;
        self.next_number += 1;
        self.add(ty, |text| {
            text.text("%");
            text.decimal(number);
        })
    }

    #[inline(always)]
    fn add(&mut self, ty: Piece<'_>, write: impl FnOnce(&mut Vec<u8>)) -> Name {
        let start = self.text.len();
        self.text.piece(ty);
        let after_type = self.text.len();
        self.text.text(" ");
        write(&mut self.text);
        self.spans.push(Span { start, after_type, end: self.text.len() });
        // There is at most one name for each value, block and successor, and those number below 2^32.
        Name(self.spans.len() as u32 - 1)
    }
}
