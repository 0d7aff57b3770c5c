//! Reading the input, and splitting it into parts.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr_iter, memmem, memrchr};

use super::part::Part;
use crate::context::limits::MAX_SOURCE_BYTES;

pub(super) struct Input {
    pub(super) name: Vec<u8>,
    pub(super) text: Text,
}

/// Bytes that are shared with the renderer of diagnostics. An `Arc<[u8]>` would copy them first.
#[derive(Clone)]
pub(super) struct Text(Arc<Vec<u8>>);

impl Input {
    /// Reads the file at `path`, or else `stdin`.
    pub(super) fn read(path: Option<&Path>, stdin: &mut dyn Read) -> Result<Self, String> {
        let text = match path {
            Some(path) => File::open(path).and_then(|file| decode(&file, file.metadata()?.len())),
            None => decode(stdin, 0),
        };
        let name = path.unwrap_or("<stdin>".as_ref());
        let text = text.map_err(|error| format!("cannot read '{}': {error}", name.display()))?;
        Ok(Self { name: name.as_os_str().as_encoded_bytes().into(), text: Text(text.into()) })
    }

    /// The text around each `marker`. As in MLIR, a marker may stand anywhere in a line, one that
    /// nothing follows splits nothing off, and an empty file that is split has no part.
    pub(super) fn parts(&self, marker: Option<&str>) -> impl Iterator<Item = Part<'_>> {
        let text = self.text.as_ref();
        let markers = marker.into_iter().flat_map(move |marker| {
            memmem::find_iter(text, marker).map(|at| at..at + marker.len())
        });
        let ends = markers.filter(|marker| marker.end < text.len()).map(Some);
        let ends = ends.chain((marker.is_none() || !text.is_empty()).then_some(None));
        let (mut start, mut line, mut line_start) = (0, 1, 0);
        ends.map(move |marker| {
            let end = marker.as_ref().map_or(text.len(), |marker| marker.start);
            // The text's size is limited, so that lines and columns fit.
            let column = (start - line_start + 1) as u32;
            let part = Part { file: &self.name, text: &text[line_start..end], line, column };
            if let Some(marker) = marker {
                let passed = &text[start..marker.end];
                line += memchr_iter(b'\n', passed).count() as u32;
                line_start = memrchr(b'\n', passed).map_or(line_start, |at| start + at + 1);
                start = marker.end;
            }
            part
        })
    }
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// Drops a byte-order mark, and turns what it marks as UTF-16 into UTF-8. Other bytes stay.
fn decode(source: impl Read, size: u64) -> io::Result<Vec<u8>> {
    let limit = MAX_SOURCE_BYTES as u64;
    let too_long =
        || io::Error::other(format!("it is longer than the limit of {MAX_SOURCE_BYTES} bytes"));
    if size > limit {
        return Err(too_long());
    }
    let mut text = Vec::with_capacity(size as usize);
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    if decoder.take(limit + 1).read_to_end(&mut text)? > MAX_SOURCE_BYTES {
        return Err(too_long());
    }
    Ok(text)
}
