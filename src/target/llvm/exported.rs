//! The finished text of a module, kept in the sections in which it was written.

use std::fmt;
use std::io::{self, BufWriter, Write};

/// The LLVM IR of a module. [`write_to`](Self::write_to) writes it without gathering it in one
/// buffer first, and `to_string` gathers it.
pub struct Exported {
    pub(super) sections: Vec<Section>,
}

/// Text, and what has been inserted into it since it was written.
pub(super) struct Section {
    text: Vec<u8>,
    inserted: Vec<u8>,
    /// For each insertion, its offset in `text` and its start in `inserted`.
    insertions: Vec<(usize, usize)>,
}

impl Exported {
    /// Writes the text in large pieces, so `out` needs no buffer.
    ///
    /// # Errors
    /// Only those of `out`.
    pub fn write_to(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        self.pieces().try_for_each(|piece| out.write_all(piece))?;
        out.flush()
    }

    /// The text in one string, which is allocated once.
    pub(super) fn gather(&self) -> String {
        let len = self.sections.iter().map(|all| all.text.len() + all.inserted.len()).sum();
        let mut text = Vec::with_capacity(len);
        self.pieces().for_each(|piece| text.extend_from_slice(piece));
        String::from_utf8(text).expect("bytes that are not ASCII are escaped")
    }

    fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        self.sections.iter().flat_map(Section::pieces)
    }
}

impl fmt::Display for Exported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.gather())
    }
}

impl fmt::Debug for Exported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Exported").finish_non_exhaustive()
    }
}

impl Section {
    /// Starts an insertion at `offset`, which is not before that of the last one. What is appended
    /// to the returned buffer is inserted.
    pub(super) fn insert_at(&mut self, offset: usize) -> &mut Vec<u8> {
        self.insertions.push((offset, self.inserted.len()));
        &mut self.inserted
    }

    fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        let ends = self.insertions.iter().copied().chain([(self.text.len(), self.inserted.len())]);
        let mut done = (0, 0);
        ends.flat_map(move |end| {
            let start = std::mem::replace(&mut done, end);
            [&self.inserted[start.1..end.1], &self.text[start.0..end.0]]
        })
    }
}

impl From<Vec<u8>> for Section {
    fn from(text: Vec<u8>) -> Self {
        Self { text, inserted: Vec::new(), insertions: Vec::new() }
    }
}
