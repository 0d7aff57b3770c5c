//! The numbers by which operands and successors refer to values and blocks.
//!
//! A region's own values follow those of the enclosing regions, so the open regions' values form a
//! stack. Inside an isolated op, the numbers start again at zero.

use crate::ir::{Block, Ir, PagedMap, Region, RowMap, Stamped, Value};

pub(super) struct Numbering {
    /// The values of the open regions.
    stack: Vec<Value>,
    /// The index in `stack` of the value with the number zero.
    pub(super) base: usize,
    /// Each value's index in `stack`. Entries remain after their region is closed.
    indices: PagedMap<u32>,
    blocks: RowMap<u32>,
}

impl Numbering {
    pub(super) fn new(ir: &Ir) -> Self {
        let blocks = RowMap::new(Block::rows(ir), 0);
        Self { stack: Vec::new(), base: 0, indices: PagedMap::new(0), blocks }
    }

    /// The number of values in the open regions.
    pub(super) fn len(&self) -> usize {
        self.stack.len()
    }

    /// Numbers the region's own blocks and values, and returns how many there are of each.
    pub(super) fn open_region(&mut self, ir: &Ir, region: Region) -> (usize, usize) {
        let (first, mut blocks) = (self.len(), 0);
        if first == 0 {
            // One function after another then uses the same memory.
            self.indices.clear();
        }
        for block in region.blocks(ir) {
            self.blocks.set(block.index(), blocks);
            blocks += 1;
            block.arguments(ir).for_each(|argument| self.push(argument));
            let mut next = block.first_op(ir).map(|op| op.view(ir));
            while let Some(view) = next {
                if let Some(result) = view.simple_result() {
                    self.push(result);
                } else if !view.is_simple() {
                    view.op().results(ir).for_each(|result| self.push(result));
                }
                next = view.next();
            }
        }
        (blocks as usize, self.len() - first)
    }

    /// Forgets all values but the first `kept`.
    pub(super) fn truncate(&mut self, kept: usize) {
        self.stack.truncate(kept);
    }

    /// `None` if the value cannot be referred to from the innermost open region.
    #[inline(always)]
    pub(super) fn value(&self, value: Value) -> Option<usize> {
        let index = *self.indices.get(value.index()) as usize;
        if self.stack.get(index) == Some(&value) { index.checked_sub(self.base) } else { None }
    }

    /// The position of a block in an open region.
    #[inline]
    pub(super) fn block(&self, block: Block) -> usize {
        self.blocks.get(block.index()) as usize
    }

    #[inline(always)]
    fn push(&mut self, value: Value) {
        *self.indices.get_mut(value.index()) = self.stack.len() as u32;
        self.stack.push(value);
    }
}
