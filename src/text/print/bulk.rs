//! Strings and hexadecimal data, and flushing the buffer.
//!
//! Long data is not copied to the buffer. It is escaped or encoded piece by piece during a flush.
//! So its text is never in memory as a whole. A distinct id or a resource's name is chosen during the
//! flush of its first use, so that it follows the order of the text whichever thread printed that.

use std::{io, mem};

use super::Printer;
use crate::context::{Attribute, Resource};
use crate::text::chunk::Chunk;

/// Output is flushed in pieces of about this size, which stay in the CPU cache.
pub(super) const PIECE: usize = 1 << 16;

/// Shorter data is written at once.
pub(super) const SHORTEST_POSTPONED: usize = 1 << 10;

/// Text that has been taken out of a printer.
#[derive(Default)]
pub(super) struct Unwritten<'a> {
    pub(super) text: Vec<u8>,
    postponed: Vec<(usize, Postponed<'a>)>,
}

pub(super) enum Postponed<'a> {
    Bulk(Bulk<'a>),
    DistinctId(Attribute),
    ResourceName(Resource),
}

/// Long data, with the function that escapes or encodes it.
#[derive(Clone, Copy)]
pub(super) struct Bulk<'a> {
    bytes: &'a [u8],
    encode: fn(&mut Vec<u8>, &[u8]),
}

impl<'a> Printer<'a> {
    /// A string in quotes, with whatever is not printable ASCII escaped.
    pub fn string(&mut self, bytes: &[u8]) {
        self.text("\"");
        append_escaped(&mut self.out, bytes);
        self.text("\"");
    }

    /// As [`string`](Self::string), for bytes that outlive the printer and may be many.
    pub(super) fn long_string(&mut self, bytes: &'a [u8]) {
        self.text("\"");
        self.bulk(Bulk { bytes, encode: append_escaped });
        self.text("\"");
    }

    /// `"0x..."`, with the digits of `header` and then those of `bytes`.
    pub(super) fn hex_string(&mut self, header: &[u8], bytes: &'a [u8]) {
        self.text("\"0x");
        append_hex(&mut self.out, header);
        self.bulk(Bulk { bytes, encode: append_hex });
        self.text("\"");
    }

    /// Whether `out` has all that was printed from `start` on.
    #[inline]
    pub(super) fn has_nothing_postponed_since(&self, start: usize) -> bool {
        self.postponed.last().is_none_or(|&(offset, _)| offset < start)
    }

    /// Discards what was printed from `start` on.
    pub(super) fn truncate(&mut self, start: usize) {
        self.out.truncate(start);
        while self.postponed.pop_if(|&mut (offset, _)| offset >= start).is_some() {}
    }

    /// Whether there is enough text to be worth a flush.
    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.out.len() >= self.full_len
    }

    #[inline]
    pub(super) fn flush_if_full(&mut self, sink: &mut dyn io::Write) -> io::Result<()> {
        if self.is_full() { self.flush(sink) } else { Ok(()) }
    }

    /// Writes all the text so far to `sink`.
    pub(super) fn flush(&mut self, sink: &mut dyn io::Write) -> io::Result<()> {
        let mut unwritten = self.replace_unwritten(Unwritten::default());
        self.write(&mut unwritten, sink)?;
        self.replace_unwritten(unwritten);
        Ok(())
    }

    pub(super) fn replace_unwritten(&mut self, new: Unwritten<'a>) -> Unwritten<'a> {
        Unwritten {
            text: mem::replace(&mut self.out, new.text),
            postponed: mem::replace(&mut self.postponed, new.postponed),
        }
    }

    /// Writes `unwritten` to `sink` and empties it. The printer must have no text of its own.
    pub(super) fn write(
        &mut self,
        unwritten: &mut Unwritten<'a>,
        sink: &mut dyn io::Write,
    ) -> io::Result<()> {
        let mut done = 0;
        for (offset, postponed) in unwritten.postponed.drain(..) {
            self.out.extend_from_slice(&unwritten.text[done..offset]);
            done = offset;
            match postponed {
                Postponed::Bulk(Bulk { bytes, encode }) => {
                    for part in bytes.chunks(PIECE / 2) {
                        encode(&mut self.out, part);
                        if self.out.len() >= PIECE {
                            sink.write_all(&self.out)?;
                            self.out.clear();
                        }
                    }
                }
                Postponed::DistinctId(attribute) => self.write_distinct_id(attribute),
                Postponed::ResourceName(resource) => self.write_resource_name(resource),
            }
        }
        sink.write_all(&self.out)?;
        sink.write_all(&unwritten.text[done..])?;
        self.out.clear();
        unwritten.text.clear();
        Ok(())
    }

    pub(super) fn postpone(&mut self, what: Postponed<'a>) {
        self.postponed.push((self.out.len(), what));
    }

    #[inline]
    fn bulk(&mut self, Bulk { bytes, encode }: Bulk<'a>) {
        let bytes = &bytes[..bytes.len().min(self.length_limit)];
        if bytes.len() < SHORTEST_POSTPONED || self.length_limit != usize::MAX {
            encode(&mut self.out, bytes);
        } else {
            self.postpone(Postponed::Bulk(Bulk { bytes, encode }));
        }
    }
}

fn append_hex(out: &mut Vec<u8>, bytes: &[u8]) {
    let start = out.len();
    out.resize(start + 2 * bytes.len(), 0);
    const_hex::encode_to_slice_upper(bytes, &mut out[start..])
        .expect("there are two digits a byte");
}

/// The length of the text that [`Printer::string`] writes.
pub(super) fn quoted_len(bytes: &[u8]) -> usize {
    let mut text = Vec::new();
    let escaped_len = |piece| {
        text.clear();
        append_escaped(&mut text, piece);
        text.len()
    };
    bytes.chunks(PIECE).map(escaped_len).sum::<usize>() + 2
}

fn append_escaped(out: &mut Vec<u8>, mut bytes: &[u8]) {
    let digit = |value: u8| b"0123456789ABCDEF"[usize::from(value)];
    loop {
        let chunk = Chunk::at(bytes);
        let plain = chunk.printable_len_before(*b"\"\\");
        chunk.append_to(out, plain);
        bytes = &bytes[plain..];
        match *bytes {
            [] => return,
            _ if plain == Chunk::LEN => continue,
            [b'\\', ..] => out.extend_from_slice(b"\\\\"),
            [byte, ..] => out.extend_from_slice(&[b'\\', digit(byte >> 4), digit(byte & 15)]),
        }
        bytes = &bytes[1..];
    }
}
