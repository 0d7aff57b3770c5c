//! The values that operands can refer to by number.
//!
//! A region declares how many values its own blocks and ops define, and they get the numbers after
//! those of the enclosing regions. So the open regions' values form a stack. Inside an isolated op,
//! the numbers start again at zero.
//!
//! A declared count may be false, so past a fixed size the stack takes memory only where it is written.

use smallvec::SmallVec;

use crate::bytecode::decoder::Decoder;
use crate::bytecode::error::Result;
use crate::ir::{Ir, Op, PagedMap, Use, Value};

pub(super) struct Values {
    /// The bottom of the stack, up to [`DENSE_ENTRIES`], and the rest of it.
    dense: Vec<Entry>,
    paged: PagedMap<Entry>,
    len: usize,
    /// The index in the stack of the value with the number zero.
    pub(super) base: usize,
    /// The index of the next value that the innermost region defines.
    pub(super) next: usize,
    /// What a use refers to until its value is defined.
    placeholder: Value,
    early_uses: Vec<EarlyUse>,
    /// The operands of the op being read whose values are not defined yet: number and index.
    early_operands: Vec<(usize, usize)>,
}

#[derive(Clone, Copy)]
struct Entry {
    value: Value,
    /// The latest use before the definition, in `early_uses`.
    last_early_use: u32,
}

/// A use that comes before its value's definition.
struct EarlyUse {
    at: Use,
    /// The previous one of the same value.
    previous: u32,
}

/// Ends a chain of early uses.
const NONE: u32 = u32::MAX;

/// More values than nearly any function has.
const DENSE_ENTRIES: usize = 1 << 16;

impl Entry {
    fn undefined(placeholder: Value) -> Self {
        Self { value: placeholder, last_early_use: NONE }
    }
}

impl Values {
    pub(super) fn new(placeholder: Value) -> Self {
        let (dense, early_uses, early_operands) = Default::default();
        let paged = PagedMap::new(Entry::undefined(placeholder));
        Self { dense, paged, len: 0, base: 0, next: 0, placeholder, early_uses, early_operands }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Value {
        self.dense.get(index).unwrap_or_else(|| self.paged.get(index as u32)).value
    }

    pub(super) fn open_region(&mut self, count: usize) {
        self.next = self.len;
        self.len += count;
        self.dense.resize(self.len.min(DENSE_ENTRIES), Entry::undefined(self.placeholder));
    }

    /// How many values the innermost region has declared and not yet defined.
    #[inline]
    pub(super) fn num_undefined(&self) -> usize {
        self.len() - self.next
    }

    /// Forgets the values from the index `first` on, which have all been defined.
    pub(super) fn close_region(&mut self, first: usize) {
        for index in first.max(DENSE_ENTRIES)..self.len {
            *self.entry_mut(index) = Entry::undefined(self.placeholder);
        }
        self.dense.truncate(first);
        (self.len, self.next) = (first, first);
        if first == 0 {
            self.early_uses.clear();
        }
    }

    /// Reads the length of a list of results or arguments, which the region must have declared.
    #[inline(always)]
    pub(super) fn read_count(&self, from: &mut Decoder<'_>) -> Result<usize> {
        let count = from.varint()?;
        if count > self.num_undefined() as u64 {
            return Err(from.error("a region defines more values than it has declared"));
        }
        Ok(count as usize)
    }

    /// Reads the operand `number` of an op that is not created yet.
    #[inline(always)]
    pub(super) fn read_operand(&mut self, from: &mut Decoder<'_>, number: usize) -> Result<Value> {
        let index = self.base + from.index(self.len() - self.base, "value")?;
        let value = self.get(index);
        if value == self.placeholder {
            self.early_operands.push((number, index));
        }
        Ok(value)
    }

    /// To be called once the op whose operands were read has been created.
    #[inline(always)]
    pub(super) fn note_early_uses(&mut self, op: Op) {
        if self.early_operands.is_empty() {
            return;
        }
        for position in 0..self.early_operands.len() {
            let (number, index) = self.early_operands[position];
            // The limit on rows keeps the count of uses below `NONE`.
            let latest = self.early_uses.len() as u32;
            let previous = std::mem::replace(&mut self.entry_mut(index).last_early_use, latest);
            self.early_uses.push(EarlyUse { at: Use::new(op, number), previous });
        }
        self.early_operands.clear();
    }

    /// Gives `value` the next number.
    #[inline(always)]
    pub(super) fn define(&mut self, ir: &mut Ir, value: Value) {
        let entry = self.entry_mut(self.next);
        entry.value = value;
        let last = entry.last_early_use;
        self.next += 1;
        if last != NONE {
            self.link_early_uses(ir, value, last);
        }
    }

    #[inline(always)]
    fn entry_mut(&mut self, index: usize) -> &mut Entry {
        self.dense.get_mut(index).unwrap_or_else(|| self.paged.get_mut(index as u32))
    }

    /// Links them in the order of the file, as if the definition had come first.
    #[inline(never)]
    fn link_early_uses(&self, ir: &mut Ir, value: Value, mut last: u32) {
        let mut uses = SmallVec::<[Use; 8]>::new();
        while let Some(early) = self.early_uses.get(last as usize) {
            uses.push(early.at);
            last = early.previous;
        }
        uses.into_iter().rev().for_each(|at| ir.set_use(at, value));
    }
}
