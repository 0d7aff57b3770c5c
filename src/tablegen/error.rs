//! Why a definition could not be loaded.

use std::fmt;

/// Why a file is not a usable output of `llvm-tblgen --dump-json`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(Box<str>);

pub(super) type Result<T, E = LoadError> = std::result::Result<T, E>;

impl LoadError {
    pub(super) fn new(message: impl fmt::Display) -> Self {
        LoadError(message.to_string().into())
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for LoadError {}
