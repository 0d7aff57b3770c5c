//! What lines of text have parsed to, with the names of values and blocks left out.
//!
//! Most lines repeat an earlier one but for those names. A line is learnt only if an op in generic
//! form or with a format string took up just that line, and read each `%` and `^` in it as an
//! operand or successor, in order. Such an op may have peeked at the token after it, so that token
//! is part of the key. Equal keys then mean equal ops, until the next alias is defined.

use hashbrown::HashMap;

use super::header::Kind;
use super::scope::Name;
use super::{OpParser, OperandName};
use crate::context::{Attribute, Type};
use crate::text::parse::cache::without_location;

#[derive(Default)]
pub(super) struct Templates<'a> {
    known: HashMap<Box<[u8]>, Template<'a>>,
    /// The key of the current line, and the names that it leaves out.
    key: Vec<u8>,
    values: Vec<Name>,
    blocks: Vec<Name>,
    /// Where that line ends, while its op is being read the long way.
    pub(super) pending_end: Option<usize>,
}

struct Template<'a> {
    kind: Kind<'a>,
    properties: Option<Attribute>,
    attributes: Option<Attribute>,
    /// Each operand's result number and type.
    operands: Box<[(u32, Type)]>,
    results: Box<[Type]>,
}

/// Bounds the work on a line, which would otherwise be quadratic if it held many ops.
const LONGEST_LINE: usize = 512;

/// With more lines than this, the table starts afresh.
const MOST_LINES: usize = 4096;

impl OpParser<'_> {
    /// Reads the op at the cursor, from its name up to its location, if its line is known.
    #[inline(always)]
    pub(super) fn known_op(&mut self) -> bool {
        let start = self.parser.cursor;
        self.templates.pending_end = None;
        let Some(len) = self.templates.scan(self.parser.rest(), start.offset) else { return false };
        self.parser.advance(len);
        let key = &mut self.templates.key;
        match (self.parser.peek(), self.parser.peek_word()) {
            (next @ (b'%' | b'"' | b'}' | b'^'), _) => key.extend([b'\n', next]),
            (_, word @ [_, ..]) => key.extend(b"\n".iter().chain(word)),
            _ => {
                self.parser.cursor = start;
                return false;
            }
        }
        let Some(template) = self.templates.known.get(&key[..]) else {
            (self.parser.cursor, self.templates.pending_end) = (start, Some(start.offset + len));
            return false;
        };
        let op = &mut self.op;
        (op.kind, op.all_properties, op.attributes) =
            (template.kind, template.properties, template.attributes);
        let operands = self.templates.values.iter().zip(&template.operands);
        op.operands
            .extend(operands.map(|(&name, &(number, ty))| (OperandName { name, number }, ty)));
        op.results.extend(template.results.iter().copied());
        for index in 0..self.templates.blocks.len() {
            let block = self.labelled_block(self.templates.blocks[index]);
            self.op.successors.push(block);
        }
        true
    }

    /// Remembers the op that has just been read up to its location, if it is fit for that.
    pub(super) fn learn_op(&mut self) {
        let (templates, op) = (&mut self.templates, &self.op);
        let operands = op.operands.iter().map(|(operand, _)| operand.name.offset);
        let is_fit = templates.pending_end.take() == Some(self.parser.cursor.token_end)
            && op.regions.is_empty()
            && op.successors.len() == templates.blocks.len()
            && operands.eq(templates.values.iter().map(|name| name.offset))
            && (op.is_generic
                || op.kind.format().is_some()
                    && templates.key.starts_with(op.kind.name.as_str(self.ir).as_bytes()));
        if !is_fit {
            return;
        }
        if templates.known.len() == MOST_LINES {
            templates.known.clear();
        }
        let template = Template {
            kind: op.kind,
            properties: op.all_properties,
            attributes: op.attributes,
            operands: op.operands.iter().map(|&(operand, ty)| (operand.number, ty)).collect(),
            results: op.results[..].into(),
        };
        templates.known.insert(templates.key[..].into(), template);
    }
}

impl Templates<'_> {
    /// Makes the key of the line that starts `text`, and returns its length without any location.
    #[inline(always)]
    fn scan(&mut self, text: &[u8], offset: usize) -> Option<usize> {
        self.key.clear();
        self.values.clear();
        self.blocks.clear();
        let (text, mut done) = (&text[..text.len().min(LONGEST_LINE)], 0);
        loop {
            let stop = done + memchr::memchr3(b'%', b'^', b'\n', &text[done..])?;
            if text[stop] == b'\n' {
                // A wrong guess is harmless: no op then ends where the line seems to.
                let tail = without_location(text[done..stop].trim_ascii_end());
                self.key.extend_from_slice(tail);
                return Some(done + tail.len());
            }
            let name = Name::at(&text[stop..], offset + stop)?;
            self.key.extend_from_slice(&text[done..=stop]);
            if text[stop] == b'%' { &mut self.values } else { &mut self.blocks }.push(name);
            done = stop + name.len as usize;
        }
    }
}
