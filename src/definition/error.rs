//! The reason why a definition cannot be registered.

use std::{error, fmt};

/// What is wrong with a description or a format string. The registry is left as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DefinitionError(Box<str>);

impl DefinitionError {
    #[cold]
    pub(crate) fn new(reason: impl fmt::Display) -> Self {
        Self(reason.to_string().into())
    }
}

impl fmt::Display for DefinitionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl error::Error for DefinitionError {}

/// Returns a [`DefinitionError`] with a formatted reason unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err($crate::definition::DefinitionError::new(format_args!($($reason)+)));
        }
    };
}
pub(super) use require;
