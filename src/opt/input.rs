//! Reading the input, and splitting it into parts.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use encoding_rs::{DecoderResult, Encoding, UTF_8};
use memchr::{memchr_iter, memmem, memrchr};
use memmap2::MmapMut;

use super::part::Part;
use super::text::{Bytes, Text};
use crate::context::Context;
use crate::context::limits::MAX_SOURCE_BYTES;
use crate::diagnostic::{Diagnostic, LineIndex, Renderer};
use crate::threads::Threads;

pub(super) struct Input {
    name: Arc<[u8]>,
    pub(super) text: Text,
    /// Whether `text` is in fact bytecode.
    pub(super) is_bytecode: bool,
    /// Whether `text` ends early, at malformed UTF-16.
    pub(super) is_malformed: bool,
}

/// The text of a large file, which is read again if a diagnostic quotes it. Keeping it would add its
/// size to the memory of all that follows parsing.
struct Reread {
    path: PathBuf,
    text: OnceLock<Option<Text>>,
}

const HUGE_PAGE: usize = 2 << 20;

impl Input {
    /// Reads the file at `path`, or else `stdin`.
    pub(super) fn read(
        path: Option<&Path>,
        stdin: &mut dyn Read,
        threads: Threads,
    ) -> Result<Self, String> {
        let bytes = match path {
            Some(path) => File::open(path).and_then(|file| read_file(file, threads)),
            None => read_all(stdin, 0),
        };
        let name = path.unwrap_or("<stdin>".as_ref());
        let failure = |error| format!("cannot read '{}': {error}", name.display());
        let (text, is_malformed) = decode(bytes.map_err(failure)?);
        check_size(text.as_ref().len() as u64).map_err(failure)?;
        let name = name.as_os_str().as_encoded_bytes().into();
        #[cfg(feature = "bytecode")]
        let is_bytecode = crate::bytecode::is_bytecode(text.as_ref());
        #[cfg(not(feature = "bytecode"))]
        let is_bytecode = false;
        Ok(Self { name, text, is_bytecode, is_malformed })
    }

    /// Lets `renderer` quote the input, which has been read from `path`.
    pub(super) fn add_to(&self, renderer: &mut Renderer<'_>, path: Option<&Path>) {
        match path {
            _ if self.is_bytecode => {}
            Some(path) if self.text.as_ref().len() >= HUGE_PAGE && path.is_file() => {
                renderer.add_source(&self.name, Reread { path: path.into(), text: OnceLock::new() })
            }
            _ => renderer.add_source(&self.name, self.text.clone()),
        }
    }

    /// The error for an input that could not be decoded to its end.
    pub(super) fn encoding_error(&self, ctx: &Context) -> Option<Diagnostic> {
        self.is_malformed.then(|| {
            let end =
                LineIndex::new(ctx, &self.name, &self.text).location(self.text.as_ref().len());
            Diagnostic::error(end, "malformed UTF-16: a lone surrogate, or half of a code unit")
        })
    }

    /// The text around each `marker`. As in MLIR, a marker may stand anywhere in a line, one at
    /// the very end starts no new part, and an empty file that is split has no part. Bytecode is
    /// never split.
    pub(super) fn into_parts(self, marker: Option<&str>) -> Vec<Part> {
        let (text, is_bytecode) = (self.text.as_ref(), self.is_bytecode);
        let marker = marker.filter(|_| !is_bytecode);
        let markers = marker.into_iter().flat_map(move |marker| {
            memmem::find_iter(text, marker).map(|at| at..at + marker.len())
        });
        // Each part ends at a marker, except the last.
        let has_last_part = marker.is_none() || !text.is_empty();
        let ends = markers.filter(|marker| marker.end < text.len()).map(Some);
        let ends = ends.chain(has_last_part.then_some(None));
        let (mut start, mut line, mut line_start) = (0, 1, 0);
        let parts = ends.map(|marker| {
            let end = marker.as_ref().map_or(text.len(), |marker| marker.start);
            // The text's size is limited, so that lines and columns fit.
            let column = (start - line_start + 1) as u32;
            let (file, own_text) = (self.name.clone(), self.text.slice(line_start..end));
            let part = Part { file, text: own_text, is_bytecode, line, column };
            if let Some(marker) = marker {
                let passed = &text[start..marker.end];
                line += memchr_iter(b'\n', passed).count() as u32;
                line_start = memrchr(b'\n', passed).map_or(line_start, |at| start + at + 1);
                start = marker.end;
            }
            part
        });
        parts.collect()
    }
}

impl AsRef<[u8]> for Reread {
    fn as_ref(&self) -> &[u8] {
        let read =
            || Some(Input::read(Some(&self.path), &mut io::empty(), Threads::One).ok()?.text);
        self.text.get_or_init(read).as_ref().map_or(&[], Text::as_ref)
    }
}

/// Most of the time to read a large file goes to page faults, so it is read into huge pages.
fn read_file(file: File, threads: Threads) -> io::Result<Bytes> {
    let size = file.metadata()?.len();
    check_size(size)?;
    if size < HUGE_PAGE as u64 {
        return read_all(file, size);
    }
    let mut memory = MmapMut::map_anon(size as usize)?;
    // A kernel that refuses the advice gives small pages.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    fill(&mut memory, &file, threads)?;
    Ok(Arc::new(memory))
}

/// Reads the start of `file` into `memory`. Each thread reads a huge page at a time.
#[cfg(unix)]
fn fill(memory: &mut [u8], file: &File, threads: Threads) -> io::Result<()> {
    use std::os::unix::fs::FileExt;

    let num_pages = memory.len().div_ceil(HUGE_PAGE);
    let pages = crate::threads::Spares::new(memory.chunks_mut(HUGE_PAGE).enumerate().rev());
    let read_next = |_| {
        let (number, page) = pages.take().expect("each call has a page");
        file.read_exact_at(page, (number * HUGE_PAGE) as u64)
    };
    threads.map(num_pages, read_next).into_iter().collect()
}

#[cfg(not(unix))]
fn fill(memory: &mut [u8], mut file: &File, _: Threads) -> io::Result<()> {
    file.read_exact(memory)
}

/// All bytes of `source`, which is expected to have `size` of them.
fn read_all(source: impl Read, size: u64) -> io::Result<Bytes> {
    let limit = MAX_SOURCE_BYTES as u64;
    let mut bytes = Vec::with_capacity(size as usize);
    check_size(source.take(limit + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(Arc::new(bytes))
}

fn check_size(size: u64) -> io::Result<()> {
    if size <= MAX_SOURCE_BYTES as u64 {
        return Ok(());
    }
    Err(io::Error::other(format!("it is longer than the limit of {MAX_SOURCE_BYTES} bytes")))
}

/// Drops a byte-order mark, and turns what it marks as UTF-16 into UTF-8. Other bytes are kept. Also
/// says whether the UTF-16 is malformed, in which case the text ends at the error.
fn decode(bytes: Bytes) -> (Text, bool) {
    let (encoding, start) = Encoding::for_bom((*bytes).as_ref()).unwrap_or((UTF_8, 0));
    if encoding == UTF_8 {
        return (Text::new(bytes, start), false);
    }
    let bytes = (*bytes).as_ref();
    let mut decoder = encoding.new_decoder_with_bom_removal();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.expect("the size of the input is limited"));
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    (Text::new(Arc::new(text), 0), result != DecoderResult::InputEmpty)
}
