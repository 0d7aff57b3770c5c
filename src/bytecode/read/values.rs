//! The values that operands can refer to by number.
//!
//! A region declares how many values its own blocks and ops define, and they get the numbers after
//! those of the enclosing regions. So the open regions' values form a stack. Inside an isolated op,
//! the numbers start again at zero.

use smallvec::SmallVec;

use crate::bytecode::decoder::Decoder;
use crate::bytecode::error::Result;
use crate::ir::{Ir, Op, Use, Value};

pub(super) struct Values {
    stack: Vec<Entry>,
    /// The index in `stack` of the value with the number zero.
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

impl Values {
    pub(super) fn new(placeholder: Value) -> Self {
        let (stack, early_uses, early_operands) = Default::default();
        Self { stack, base: 0, next: 0, placeholder, early_uses, early_operands }
    }

    pub(super) fn len(&self) -> usize {
        self.stack.len()
    }

    pub(super) fn get(&self, index: usize) -> Value {
        self.stack[index].value
    }

    pub(super) fn open_region(&mut self, count: usize) {
        self.next = self.len();
        self.stack
            .resize(self.next + count, Entry { value: self.placeholder, last_early_use: NONE });
    }

    /// How many values the innermost region has declared and not yet defined.
    #[inline]
    pub(super) fn num_undefined(&self) -> usize {
        self.len() - self.next
    }

    pub(super) fn close_region(&mut self, first: usize) {
        self.stack.truncate(first);
        self.next = first;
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
        for (number, index) in self.early_operands.drain(..) {
            // The limit on rows keeps the count of uses below `NONE`.
            let last = &mut self.stack[index].last_early_use;
            let previous = std::mem::replace(last, self.early_uses.len() as u32);
            self.early_uses.push(EarlyUse { at: Use::new(op, number), previous });
        }
    }

    /// Gives `value` the next number.
    #[inline(always)]
    pub(super) fn define(&mut self, ir: &mut Ir, value: Value) {
        let entry = &mut self.stack[self.next];
        entry.value = value;
        let last = entry.last_early_use;
        self.next += 1;
        if last != NONE {
            self.link_early_uses(ir, value, last);
        }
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
