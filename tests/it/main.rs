//! The integration tests, linked as one binary.

mod affine;
mod diagnostics;
mod floats;
mod integers;
