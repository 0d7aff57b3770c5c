//! The error for bytes that cannot be decoded.

use std::{error, fmt};

pub(super) type Result<T> = std::result::Result<T, DecodeError>;

/// What is wrong with a bytecode file, and at which byte. The reader's entry points turn it into a
/// [`Diagnostic`](crate::diagnostic::Diagnostic).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodeError(Box<(usize, String)>);

impl DecodeError {
    #[cold]
    pub(super) fn new(offset: usize, message: impl fmt::Display) -> Self {
        Self(Box::new((offset, message.to_string())))
    }

    /// The same error, with the part of the file in which it is.
    #[cold]
    pub(super) fn inside(self, part: impl fmt::Display) -> Self {
        Self::new(self.offset(), format_args!("in {part}: {}", self.0.1))
    }

    /// The distance from the start of the file, in bytes.
    pub fn offset(&self) -> usize {
        self.0.0
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (offset, message) = &*self.0;
        write!(f, "at byte {offset}: {message}")
    }
}

impl error::Error for DecodeError {}
