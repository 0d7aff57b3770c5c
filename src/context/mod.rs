//! Interned types, attributes, locations and op names, and the registry of dialects.

mod number;

pub use number::{Float, FloatFormat, FloatSpelling, Int, Rounded, RoundingMode};
