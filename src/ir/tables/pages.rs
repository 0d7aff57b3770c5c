//! Choosing the row of a new op, so that ops that are near in the program stay near in memory.
//!
//! The op table is divided into pages, each with a bit mask of its free rows. An op takes a row in
//! or beside the page of its neighbour. If those are full it goes to the overflow page, and when
//! that is full too the table grows. Only once more than a sixteenth of the rows are free does the
//! overflow page move on to the next one with a hole, wherever that is. So most pages keep a spare
//! row for their own ops, and the table is never much larger than the peak number of live ops.

use super::pool::check_rows;
use super::{Column, DataRow, Direct, Head, Journal, NONE, Next, Place, Row, Tables};
use crate::context::RawLocation;

/// The rows in a page.
pub(in crate::ir) const PAGE: u32 = u64::BITS;

/// Which rows of the op table are free.
#[derive(Default)]
pub(in crate::ir) struct Pages {
    /// For each page, a bit for each row that is free.
    pub(in crate::ir) free: Column<u64>,
    /// The rows that were released inside a transaction. They are not reused until it ends, since a
    /// rollback would restore them.
    pub(in crate::ir) retired: Column<u32>,
    /// The page of the newest op. Like `overflow`, it is only a hint, and out of range after some
    /// rollbacks.
    recent: u32,
    /// The page for ops that find no room near their neighbour.
    overflow: u32,
}

impl Tables {
    /// Takes a free row near the op `near`, or near the newest op if that is `NONE`.
    #[inline(always)]
    pub(super) fn take_op_row(&mut self, j: impl Journal, near: u32) -> u32 {
        let mut page = if near == NONE { self.pages.recent } else { near / PAGE };
        if !self.pages.has_room(page) {
            page = self.page_with_room(page);
        }
        self.pages.recent = page;
        self.live_ops += 1;
        let free = self.pages.free.edit(j, page);
        let row = page * PAGE + free.trailing_zeros();
        *free &= *free - 1;
        row
    }

    #[inline(always)]
    pub(super) fn release_op_row<J: Journal>(&mut self, j: J, op: u32) {
        *self.ops.edit(j, op) = Head::vacant(NONE);
        self.live_ops -= 1;
        if J::RECORDS {
            self.pages.retired.push(op);
        } else {
            self.pages.mark_free(op);
        }
    }

    #[inline(never)]
    fn page_with_room(&mut self, full: u32) -> u32 {
        let pages = &mut self.pages;
        let nearby = [full + 1, full.wrapping_sub(1), pages.overflow];
        if let Some(page) = nearby.into_iter().find(|&page| pages.has_room(page)) {
            return page;
        }
        let (count, rows) = (pages.free.len(), self.ops.len());
        if rows - self.live_ops - pages.retired.len() > rows / 16 {
            // Scanning all pages is amortised over the many free rows that the scan finds.
            let mut scan = (pages.overflow..count).chain(0..count);
            pages.overflow = scan.find(|&page| pages.has_room(page)).expect("rows are free");
        } else {
            pages.overflow = count;
            self.add_page();
        }
        self.pages.overflow
    }

    fn add_page(&mut self) {
        check_rows((self.ops.len() + PAGE) as usize);
        // A row without a stamp is never read, and zeros are the quickest to fill it with.
        let location = RawLocation::default();
        self.pages.free.push(u64::MAX);
        self.ops.grow(PAGE, Head::vacant(0));
        self.op_next.grow(PAGE, Next::Op(0).pack());
        self.operands.add_ops(PAGE);
        self.op_places.grow(PAGE, Place { list: 0, prev: 0, order: 0 });
        self.op_data.grow(PAGE, DataRow { location, properties: None, extra_or_attributes: 0 });
    }
}

impl Pages {
    /// Frees the retired rows, once no transaction is open.
    pub(super) fn free_retired(&mut self) {
        for index in 0..self.retired.len() {
            self.mark_free(self.retired[index]);
        }
        self.retired.clear();
    }

    /// Copies the state that `source` will have once its transactions have committed.
    pub(super) fn copy_from(&mut self, source: &Self) {
        self.free.copy_from(&source.free);
        self.retired.copy_from(&source.retired);
        (self.recent, self.overflow) = (source.recent, source.overflow);
        self.free_retired();
    }

    #[inline(always)]
    fn mark_free(&mut self, op: u32) {
        *self.free.edit(Direct, op / PAGE) |= 1 << (op % PAGE);
    }

    #[inline(always)]
    fn has_room(&self, page: u32) -> bool {
        self.free.get(page).is_some_and(|&free| free != 0)
    }
}
