//! Integers of any width and floats of every format, as plain values that need no context.

mod decimal;
mod digits;
mod exact;
mod float;
mod float_arithmetic;
mod format;
mod int;
mod int_arithmetic;

pub use decimal::FloatSpelling;
pub use exact::RoundingMode;
pub use float::{Float, Rounded};
pub use format::FloatFormat;
pub use int::Int;
