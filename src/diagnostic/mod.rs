//! Messages with a severity, a location and notes.

mod message;

pub use message::{Diagnostic, Severity};
