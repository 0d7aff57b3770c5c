//! Printing the ops of a module's block on several threads, in the alias pass and for the output.

use std::{io, mem};

use super::alias_pass::Visits;
use super::driver::{Driver, Task};
use crate::ir::{Ir, Op, SplitBlock};
use crate::text::print::Printer;
use crate::text::print::parallel::{BATCH_LINES, LINES_AHEAD, Worker, print_in_parallel};
use crate::threads::Threads;

/// The block whose ops are shared among threads, and the number of ops in each of its parts.
pub(super) struct Shared {
    pub(super) split: SplitBlock,
    sizes: Vec<usize>,
}

/// Where a worker has stopped because its buffer was full.
struct Suspended<'a> {
    tasks: Vec<Task<'a>>,
    pending_text: Vec<u8>,
    indent: usize,
    default_dialect: &'a str,
}

impl Shared {
    pub(super) fn find(ir: &Ir, root: Op, threads: Threads) -> Option<Self> {
        let split = SplitBlock::find(ir, root, threads, |_| true)?;
        Some(Self { sizes: split.sizes(ir), split })
    }
}

impl<'a> Driver<'a> {
    /// Does what `Task::Ops` would do with the ops of the shared block. `end` is its last op, if that
    /// is to be left out.
    pub(super) fn print_shared(
        &mut self,
        end: Option<Op>,
        sink: &mut dyn io::Write,
    ) -> io::Result<()> {
        let Shared { split, sizes } = self.shared.expect("the driver has met the block");
        let (numbering, indent, dialect) = (self.p.numbering, self.p.indent, self.default_dialect);
        let start = |worker: &mut Self, parts| {
            let (next, end_of_parts) = split.bounds(parts);
            (worker.p.indent, worker.default_dialect) = (indent, dialect);
            if Some(next) != end {
                worker.tasks.push(Task::Ops { next, end: end_of_parts.or(end) });
            }
        };
        let Some(visits) = &mut self.p.collector else {
            return print_in_parallel(
                self,
                (split.threads, sizes.iter().copied()),
                sink,
                || Self::new(numbering, None),
                |worker, parts| {
                    start(worker, parts);
                    worker.run_until_full(0);
                    worker.suspend()
                },
                |own, rest, sink| rest.map_or(Ok(()), |rest| own.resume(rest, sink)),
            );
        };
        // A worker leaves out what it has visited before, and that is in an earlier batch.
        let batches = split.threads.split(sizes.iter().copied(), BATCH_LINES);
        let workers = batches.in_flight(LINES_AHEAD).run(
            || Self::new(numbering, None),
            |worker, parts| {
                worker.p.collector = Some(Visits::Record(Vec::new()));
                start(worker, parts);
                worker.run_tasks(0, &mut io::sink()).map(|()| worker.p.collector.take())
            },
            |recorded| recorded.map(|recorded| visits.extend(recorded)),
        );
        workers.map(drop)
    }

    fn suspend(&mut self) -> Option<Suspended<'a>> {
        (!self.tasks.is_empty()).then(|| Suspended {
            tasks: mem::take(&mut self.tasks),
            pending_text: mem::take(&mut self.pending_text),
            indent: self.p.indent,
            default_dialect: self.default_dialect,
        })
    }

    /// Finishes a worker's tasks. They close their regions, which restores the indentation and the
    /// default dialect.
    fn resume(&mut self, worker: Suspended<'a>, sink: &mut dyn io::Write) -> io::Result<()> {
        let kept = self.tasks.len();
        self.tasks.extend(worker.tasks);
        self.pending_text.extend(worker.pending_text);
        (self.p.indent, self.default_dialect) = (worker.indent, worker.default_dialect);
        self.run_tasks(kept, sink)
    }
}

impl<'a> Worker<'a> for Driver<'a> {
    fn printer(&mut self) -> &mut Printer<'a> {
        &mut self.p.printer
    }
}
