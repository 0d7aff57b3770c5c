//! Parsing the ops of a module on several threads.
//!
//! Each [segment](super::segments) is parsed by a [fork](crate::text::parse::fork) into an `Ir` of
//! its own. The calling thread's parser copies those ops if it arrives exactly at the segment's start,
//! with nothing in scope that the fork lacked. It parses all other text itself, so a wrong guess
//! changes no result.

use bumpalo::Bump;

use super::segments::{self, Segment, starts_op};
use super::{LocationOwner, OpParser, Result};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Depth, InsertPoint, Ir, Op, Transplant};
use crate::text::parse::cursor::Cursor;
use crate::text::parse::fork::{Replayed, StatefulValue};
use crate::text::parse::{DeferredLocation, Parser};
use crate::threads::{Spares, Threads};

/// A shorter text takes about as long to parse as threads take to start.
pub(super) const MIN_PARALLEL_LEN: usize = 1 << 19;

/// A longer segment is left to the calling thread, since its ops would be in memory twice.
const MAX_LINES: usize = 50_000;

/// How many parsed segments may wait for each thread.
const SEGMENTS_AHEAD: usize = 2;

/// Threads that add values to the context slow each other down, by about the time that it takes to
/// parse this many bytes for each value. A fork gives up when more are added while it runs, past
/// an allowance for the first uses of common values.
const BYTES_PER_NEW_VALUE: usize = 100;
const FREE_NEW_VALUES: usize = 400;

/// What a fork has made of a segment.
struct Fragment {
    ir: Ir,
    block: Block,
    end: Cursor,
    /// The ops whose locations are defined further down, in the order in which they ended.
    deferred: Vec<(Op, DeferredLocation)>,
    stateful: Vec<StatefulValue>,
    num_items: usize,
    num_rows: usize,
}

/// Why the remaining segments are not taken.
enum Stop {
    /// The forks no longer see what the calling thread's parser does.
    Outdated,
    Failed(Diagnostic),
}

impl<'a> OpParser<'a> {
    /// Parses from the start of the text to some point after the ops of its module.
    ///
    /// # Errors
    /// They need not be those that one thread finds.
    pub(super) fn parse_in_parallel(&mut self, arena: &mut Bump, threads: Threads) -> Result<()> {
        self.items(arena, Self::at_preamble)?;
        let mut segments = segments::find(self.parser.source, self.position(), threads);
        if segments.len() < 2 || !self.names.is_empty() {
            return Ok(());
        }
        if threads.count() == 2 {
            // Copying leaves the calling thread time for a third of the text, which then needs no copy.
            let mut numbers = 0..;
            segments.retain(|_| numbers.next().is_some_and(|number| number % 3 != 0));
        }
        let (original, dialect) = (self.parser.fork(self.position()), self.default_dialect);
        let (spares, empty) = (Spares::new([]), Ir::new(self.parser.ctx));
        let (mut transplant, mut replayed) = (Transplant::default(), Replayed::new());
        let batches = threads.split(segments.iter().map(|_| 1), 1);
        let outcome = batches.in_flight(SEGMENTS_AHEAD).run(
            || (),
            |(), batch| {
                let segment = &segments[batch.start];
                let mut ir = spares.take().unwrap_or_else(|| empty.clone());
                ir.clone_from(&empty);
                (segment.start, parse_segment(&original, dialect, segment, ir))
            },
            |(start, fragment)| {
                let is_before = |this: &Self| this.parser.cursor.offset < start.offset;
                self.items(arena, is_before).map_err(Stop::Failed)?;
                let Some(mut fragment) = fragment.filter(|_| self.position() == start) else {
                    return Ok(());
                };
                if self.parser.num_cache_clears != original.num_cache_clears
                    || self.default_dialect != dialect
                    || !self.names.is_empty()
                {
                    return Err(Stop::Outdated);
                }
                self.append(&mut fragment, &mut transplant, &mut replayed).map_err(Stop::Failed)?;
                spares.put(fragment.ir);
                Ok(())
            },
        );
        if let Err(Stop::Failed(error)) = outcome { Err(error) } else { Ok(()) }
    }

    /// Whether an alias definition or the start of a module is next.
    fn at_preamble(&self) -> bool {
        let starts = ["module", "builtin.module", "\"builtin.module\""];
        matches!(self.peek(), b'#' | b'!') || starts.iter().any(|start| self.at_keyword(start))
    }

    /// Does what parsing the fragment's text would do.
    fn append(
        &mut self,
        fragment: &mut Fragment,
        transplant: &mut Transplant,
        replayed: &mut Replayed<'a>,
    ) -> Result<()> {
        self.reserve_rows(fragment.num_rows)?;
        self.parser.count_expanded_items(self.position(), fragment.num_items)?;
        self.parser.replay(std::mem::take(&mut fragment.stateful), replayed)?;
        let mut deferred = &fragment.deferred[..];
        for op in fragment.block.ops(&fragment.ir) {
            let (copy, _) = transplant.copy_op(self.ir, &fragment.ir, op, Depth::Whole);
            self.ir.insert_op(copy, InsertPoint::End(self.block));
            while let [(located, alias), rest @ ..] = deferred
                && let Some(copy) = transplant.copy_of(self.ir, *located)
            {
                self.deferred.push((LocationOwner::Op(copy), *alias));
                deferred = rest;
            }
        }
        self.parser.cursor = fragment.end;
        Ok(())
    }
}

/// Parses the ops that start in `segment`, up to anything else. Returns `None` if they fail, depend
/// on the text around them, leave a region open at its end, or are parsed faster by one thread alone.
fn parse_segment(
    original: &Parser<'_>,
    default_dialect: &str,
    segment: &Segment,
    mut ir: Ir,
) -> Option<Fragment> {
    if segment.num_lines > MAX_LINES {
        return None;
    }
    let mut parser = OpParser::new(original.fork(segment.start), &mut ir);
    let (max_items, max_rows) = (segment.end - segment.start.offset, parser.spare_rows);
    (parser.default_dialect, parser.parser.items_left) = (default_dialect, max_items);
    let free_values = original.ctx.num_values() + FREE_NEW_VALUES;
    let goes_on = |this: &OpParser<'_>| {
        let offset = this.parser.cursor.offset;
        let is_inside = offset < segment.end && (!this.frames.is_empty() || starts_op(this.peek()));
        let max_values = free_values + (offset - segment.start.offset) / BYTES_PER_NEW_VALUE;
        is_inside && original.ctx.num_values() <= max_values
    };
    parser.items(&mut Bump::new(), goes_on).ok()?;
    if !parser.frames.is_empty()
        || !parser.names.is_empty()
        || parser.parser.num_cache_clears != original.num_cache_clears
    {
        return None;
    }
    let stateful = parser.parser.take_stateful_values()?;
    // Printers define the location of a block argument before its use.
    let of_op = |&(owner, alias)| match owner {
        LocationOwner::Op(op) => Some((op, alias)),
        LocationOwner::Argument(_) => None,
    };
    let deferred = parser.deferred.iter().map(of_op).collect::<Option<_>>()?;
    let block = std::mem::replace(&mut parser.block, parser.ir.create_block());
    let (num_items, num_rows) =
        (max_items - parser.parser.items_left, max_rows - parser.spare_rows);
    let end = parser.parser.cursor;
    drop(parser);
    Some(Fragment { ir, block, end, deferred, stateful, num_items, num_rows })
}
