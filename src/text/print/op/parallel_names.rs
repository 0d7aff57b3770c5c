//! Naming the regions of a module's ops on several threads.
//!
//! A worker logs the names that it gives, and the calling thread enters them into the tables. In
//! custom form sibling regions all start from the same numbers. In generic form each goes on from
//! the last, so a worker counts from zero and its numbers are shifted as they are entered.

use std::convert::Infallible;
use std::mem;

use super::namer::{Counters, Namer};
use super::numbering::{Label, LabelKind, NameLog, NameTables};
use crate::ir::{Region, RowMap};
use crate::threads::Threads;

impl Namer<'_, RowMap<Label>, RowMap<u32>> {
    /// Names `regions`, which are those in the region that has just been named, from the last to
    /// the first.
    pub(super) fn name_in_parallel(&mut self, regions: &[Region], threads: Threads) {
        let (ir, options) = (self.ir, self.options);
        let start = if options.generic { Counters::default() } else { self.next };
        // Each worker has a copy of the suggested names in scope, and adds its own after them.
        let (taken, hasher) = (self.taken.clone(), self.hasher.clone());
        let (named, text) = (self.tables.named.clone(), self.tables.text.clone());
        let Ok(_) = threads.split_evenly(regions.len()).run(
            || {
                let log =
                    NameLog { named: named.clone(), text: text.clone(), ..NameLog::default() };
                let mut worker = Namer::new(ir, options, log);
                (worker.taken, worker.hasher) = (taken.clone(), hasher.clone());
                worker
            },
            |worker, batch| {
                let batch = &regions[regions.len() - batch.end..regions.len() - batch.start];
                worker.next = start;
                worker.taken.truncate(taken.len());
                worker.name_regions(batch.iter().copied(), start, |_, _, _| {});
                let own = &mut worker.tables;
                let log = NameLog {
                    values: mem::take(&mut own.values),
                    members: mem::take(&mut own.members),
                    blocks: mem::take(&mut own.blocks),
                    ops: mem::take(&mut own.ops),
                    named: own.named.split_off(named.len()),
                    text: own.text.split_off(text.len()),
                };
                (log, worker.next)
            },
            |(log, counted)| {
                let shift = if options.generic { self.next } else { Counters::default() };
                self.tables.enter(log, shift, (named.len(), text.len()));
                if options.generic {
                    self.next.value += counted.value;
                    self.next.argument += counted.argument;
                }
                Ok::<(), Infallible>(())
            },
        );
    }
}

impl NameTables {
    /// Enters a worker's log, whose suggested names came after `num_named` others with `text_len`
    /// bytes.
    fn enter(&mut self, log: NameLog, shift: Counters, (num_named, text_len): (usize, usize)) {
        let (named_shift, text_shift) = (self.named.len() - num_named, self.text.len() - text_len);
        let member_shift = self.members.len();
        let shifted = |label: Label| {
            let by = match label.kind() {
                LabelKind::Number(_) => shift.value,
                LabelKind::Argument(_) => shift.argument,
                LabelKind::Named(_) => named_shift as u32,
                LabelKind::Member(_) => member_shift as u32,
                LabelKind::Unknown => 0,
            };
            Label(label.0 + by)
        };
        log.values.into_iter().for_each(|(row, label)| self.values.set(row, shifted(label)));
        log.blocks.into_iter().for_each(|(row, number)| self.blocks.set(row, number));
        log.ops.into_iter().for_each(|(row, number)| self.ops.set(row, number + shift.value));
        self.members.extend(log.members.into_iter().map(|(group, index)| (shifted(group), index)));
        let named = log.named.into_iter();
        self.named.extend(named.map(|name| name.start + text_shift..name.end + text_shift));
        self.text.extend(log.text);
    }
}
