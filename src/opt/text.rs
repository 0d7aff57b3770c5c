//! Bytes that the parts of the input and the renderer of diagnostics share.

use std::ops::Range;
use std::sync::Arc;

/// Any owner of bytes. An `Arc<[u8]>` would copy them first.
pub(super) type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// A range of some bytes, which are freed with the last such range.
#[derive(Clone)]
pub(super) struct Text {
    bytes: Bytes,
    range: Range<usize>,
}

impl Text {
    /// The bytes from `start` on.
    pub(super) fn new(bytes: Bytes, start: usize) -> Self {
        Self { range: start..(*bytes).as_ref().len(), bytes }
    }

    pub(super) fn slice(&self, range: Range<usize>) -> Self {
        let start = self.range.start;
        Self { bytes: self.bytes.clone(), range: start + range.start..start + range.end }
    }
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        &(*self.bytes).as_ref()[self.range.clone()]
    }
}
