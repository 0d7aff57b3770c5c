//! The integration tests, linked as one binary.

mod diagnostics;
mod floats;
mod integers;
