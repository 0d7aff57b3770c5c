//! The parser's line cache. Most lines repeat an earlier one except for the names of values and
//! blocks. So the key is a line without those names, and the entry is a *template*: the parts of
//! the op that the line parsed to.
//!
//! A line is cached only if it held exactly one op, in generic form or with local syntax, which
//! read each `%` and `^` in it as an operand or successor, in order. Such an op may have peeked at
//! the token after it, so that token is part of the key. Equal keys then mean equal ops, until the
//! next alias is defined.
//!
//! Templates live in an arena, which is reset whenever the cache is cleared.

use std::hash::BuildHasher;

use bumpalo::Bump;
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use memchr::memmem::Finder;

use super::header::Kind;
use super::{OpParser, OperandName, Result};
use crate::context::{Attribute, OpName, Type};
use crate::text::backoff::{Backoff, MAX_ENTRIES};
use crate::text::chunk::{Chunk, append_short};
use crate::text::parse::scope::Name;

pub(super) struct Templates<'arena> {
    arena: &'arena Bump,
    known: HashTable<&'arena Template<'arena>>,
    needs_reset: bool,
}

struct Template<'arena> {
    key: &'arena [u8],
    name: OpName,
    properties: Option<Attribute>,
    attributes: Option<Attribute>,
    /// Each operand's result number and type.
    operands: &'arena [(u32, Type)],
    results: &'arena [Type],
}

/// The line that is being read.
pub(super) struct Line {
    key: Vec<u8>,
    hash: u64,
    /// The names that the key leaves out.
    values: Vec<Name>,
    blocks: Vec<Name>,
    /// Where the line ends, after a cache miss. `None` if the op that is being parsed must not be
    /// cached.
    pub(super) pending_end: Option<usize>,
    hasher: RandomState,
    location_start: Finder<'static>,
    backoff: Backoff,
}

/// Bounds the work on a line, which would otherwise be quadratic if it held many ops.
const LONGEST_LINE: usize = 512;

impl<'arena> Templates<'arena> {
    pub(super) fn new(arena: &'arena Bump) -> Self {
        Self { arena, known: HashTable::new(), needs_reset: false }
    }

    /// Whether the cache is full or invalid, so that the parser must replace it by an empty one.
    #[inline]
    pub(super) fn needs_reset(&self) -> bool {
        self.needs_reset
    }

    pub(super) fn invalidate(&mut self) {
        self.needs_reset = !self.known.is_empty();
    }
}

impl OpParser<'_> {
    /// Reads the op at the cursor, from its name up to its location, if its line is in the cache.
    /// Otherwise it returns false and consumes nothing.
    #[inline(always)]
    pub(super) fn op_from_template(&mut self, templates: &Templates<'_>) -> Result<bool> {
        let start = self.parser.cursor;
        self.line.pending_end = None;
        if !self.line.backoff.should_try() {
            return Ok(false);
        }
        let Some(template) = self.find_template(templates) else {
            self.line.backoff.miss();
            self.parser.cursor = start;
            return Ok(false);
        };
        self.line.backoff.hit();
        let op = &mut self.op;
        (op.kind, op.all_properties, op.attributes) =
            (Kind::bare(template.name), template.properties, template.attributes);
        template.results.iter().for_each(|&ty| op.results.push(ty));
        for index in 0..self.line.blocks.len() {
            let block = self.block_for_label(self.line.blocks[index]);
            self.op.successors.push(block);
        }
        self.reserve_op(template.operands.len())?;
        for (index, &(number, ty)) in template.operands.iter().enumerate() {
            self.push_operand(OperandName { name: self.line.values[index], number }, ty)?;
        }
        Ok(true)
    }

    /// Consumes the line, and looks it up in the cache.
    #[inline(always)]
    fn find_template<'arena>(
        &mut self,
        templates: &Templates<'arena>,
    ) -> Option<&'arena Template<'arena>> {
        let Self { parser, line, .. } = self;
        parser.advance(line.scan(parser.rest(), parser.cursor.offset)?);
        match (parser.peek(), parser.peek_word()) {
            (next @ (b'%' | b'"' | b'}' | b'^'), _) => line.key.extend_from_slice(&[b'\n', next]),
            (_, []) => return None,
            (_, word) => {
                line.key.push(b'\n');
                line.key.extend_from_slice(word);
            }
        }
        line.hash = line.hasher.hash_one(&line.key[..]);
        let found = templates.known.find(line.hash, |template| *template.key == line.key[..]);
        if found.is_none() {
            line.pending_end = Some(parser.cursor.token_end);
        }
        found.copied()
    }

    /// Adds the op that has just been read up to its location to the cache, if it meets the
    /// conditions.
    pub(super) fn record_template(&mut self, templates: &mut Templates<'_>) {
        let line_end = self.line.pending_end.take();
        let (line, op, arena) = (&self.line, &self.op, templates.arena);
        let operands = op.operands.iter().map(|(operand, _)| operand.name.offset);
        // A name without its prefix depends on the default dialect.
        let has_full_name = || line.key.starts_with(op.kind.name.as_str(self.ir).as_bytes());
        let is_local = || op.kind.syntax.is_some_and(|own| own.is_local(op.kind.name, self.ir));
        let has_context_free_syntax = || op.is_generic || (is_local() && has_full_name());
        let is_cacheable = line_end == Some(self.parser.cursor.token_end)
            && op.regions.is_empty()
            && op.successors.len() == line.blocks.len()
            && operands.eq(line.values.iter().map(|name| name.offset))
            && has_context_free_syntax();
        if !is_cacheable {
            return;
        }
        let operands = op.operands.iter().map(|&(operand, ty)| (operand.number, ty));
        let template = arena.alloc(Template {
            key: arena.alloc_slice_copy(&line.key),
            name: op.kind.name,
            properties: op.all_properties,
            attributes: op.attributes,
            operands: arena.alloc_slice_fill_iter(operands),
            results: arena.alloc_slice_copy(&op.results),
        });
        templates.known.insert_unique(line.hash, template, |known| line.hasher.hash_one(known.key));
        templates.needs_reset = templates.known.len() == MAX_ENTRIES;
    }
}

impl Default for Line {
    fn default() -> Self {
        let (key, hash, values, blocks, pending_end, hasher, backoff) = Default::default();
        let location_start = Finder::new(" loc(");
        Self { key, hash, values, blocks, pending_end, hasher, location_start, backoff }
    }
}

impl Line {
    /// Makes the key of the line that starts `text`, and returns its length without any location.
    #[inline(always)]
    fn scan(&mut self, text: &[u8], offset: usize) -> Option<usize> {
        self.key.clear();
        self.values.clear();
        self.blocks.clear();
        let mut done = 0;
        for start in (0..text.len().min(LONGEST_LINE)).step_by(Chunk::LEN) {
            let mut stops = Chunk::at(&text[start..]).positions_of(*b"%^\n");
            while stops != 0 {
                let stop = start + stops.trailing_zeros() as usize;
                if text[stop] == b'\n' {
                    let len = self.len_before_location(&text[done..stop]);
                    append_short::<64>(&mut self.key, &text[done..], len);
                    return Some(done + len);
                }
                let name = Name::at(&text[stop..], offset + stop)?;
                append_short::<32>(&mut self.key, &text[done..], stop + 1 - done);
                if text[stop] == b'%' { &mut self.values } else { &mut self.blocks }.push(name);
                done = stop + name.len as usize;
                stops &= stops - 1;
            }
        }
        None
    }

    /// Guesses where the op ends and its location starts in the `tail` of a line. A wrong guess
    /// only causes a miss, since a line is cached only if its op ended exactly there.
    #[inline(always)]
    fn len_before_location(&self, tail: &[u8]) -> usize {
        match tail.trim_ascii_end() {
            tail @ [.., last, b')'] if *last != b'(' => {
                self.location_start.find(tail).unwrap_or(tail.len())
            }
            tail => tail.len(),
        }
    }
}
