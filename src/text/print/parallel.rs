//! Printing consecutive parts of a text on several threads.
//!
//! A worker prints a batch into a buffer of bounded size. The calling thread writes the buffers in
//! order, which also gives out the distinct ids and resource names. If a batch did not fit, the
//! calling thread prints the rest of it.

use std::io;
use std::ops::Range;

use super::Printer;
use super::bulk::Unwritten;
use crate::threads::{Spares, Threads};

/// The lines in a batch, and in the batches that each thread may have printed ahead.
pub(super) const BATCH_LINES: usize = 1024;
pub(super) const LINES_AHEAD: usize = 8 * BATCH_LINES;

/// A worker stops when it has this much text. A function that is larger counts as `MAX_LINES`.
const MAX_TEXT: usize = 2 << 20;
const MAX_LINES: usize = 16 * BATCH_LINES;

/// With [`Threads::Always`], so that small inputs fill the buffer too.
const TINY_MAX_TEXT: usize = 200;

/// A buffer that is kept for reuse is cut down to this.
const SPARE_CAPACITY: usize = 256 << 10;

/// A printer, or what holds one.
pub(super) trait Worker<'a>: Send {
    fn printer(&mut self) -> &mut Printer<'a>;
}

/// Prints items, which have these numbers of `lines`, after the text that `own` has so far.
///
/// `print` prints a range of them on a worker until that [is full](Printer::is_full), and returns
/// what is left. `finish` prints that on `own`.
pub(super) fn print_in_parallel<'a, P: Worker<'a>, Rest: Send>(
    own: &mut P,
    (threads, lines): (Threads, impl Iterator<Item = usize>),
    sink: &mut dyn io::Write,
    new_worker: impl Fn() -> P + Sync,
    print: impl Fn(&mut P, Range<usize>) -> Rest + Sync,
    finish: impl Fn(&mut P, Rest, &mut dyn io::Write) -> io::Result<()>,
) -> io::Result<()> {
    let (aliases, data_limits) = (own.printer().aliases, own.printer().data_limits);
    let max_text = if threads == Threads::Always { TINY_MAX_TEXT } else { MAX_TEXT };
    let spares = Spares::<Unwritten<'a>>::new([]);
    let batches = threads.split(lines.map(|lines| lines.min(MAX_LINES)), BATCH_LINES);
    let workers = batches.in_flight(LINES_AHEAD).run(
        || {
            let mut worker = new_worker();
            let printer = worker.printer();
            (printer.aliases, printer.data_limits) = (aliases, data_limits);
            printer.full_len = max_text;
            worker
        },
        |worker, items| {
            let rest = print(worker, items);
            let spare = spares.take().unwrap_or_default();
            (worker.printer().replace_unwritten(spare), rest)
        },
        |(mut unwritten, rest)| {
            own.printer().flush(sink)?;
            own.printer().write(&mut unwritten, sink)?;
            unwritten.text.shrink_to(SPARE_CAPACITY);
            spares.put(unwritten);
            finish(own, rest, sink)
        },
    );
    workers.map(drop)
}

impl<'a> Worker<'a> for Printer<'a> {
    fn printer(&mut self) -> &mut Self {
        self
    }
}
