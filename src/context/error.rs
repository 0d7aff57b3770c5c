//! The reason why a value cannot be interned.

use std::{error, fmt};

/// Why a type, attribute or location is invalid: it breaks a rule of its kind, or one of the
/// [`limits`](super::limits).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidValue(Box<str>);

impl InvalidValue {
    /// An error with the given reason, which should be worded like a diagnostic's message.
    #[cold]
    pub fn new(reason: impl fmt::Display) -> Self {
        Self(reason.to_string().into())
    }
}

impl fmt::Display for InvalidValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl error::Error for InvalidValue {}

/// Returns an [`InvalidValue`] with a formatted reason unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err($crate::context::InvalidValue::new(format_args!($($reason)+)));
        }
    };
}
pub(super) use require;

/// Turns the `try_` form of a constructor or an edit into the form that panics.
#[inline]
#[track_caller]
pub(crate) fn or_panic<T>(result: Result<T, impl fmt::Display>) -> T {
    match result {
        Ok(value) => value,
        Err(reason) => panic!("{reason}"),
    }
}
