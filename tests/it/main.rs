//! The integration tests, linked as one binary.

mod affine;
mod attribute_text;
mod diagnostics;
mod dialect_data;
mod dialects;
mod files;
mod floats;
mod integers;
mod interning;
mod ir;
#[path = "../model/mod.rs"]
mod model;
#[cfg(feature = "cli")]
mod opt;
#[path = "../model/property.rs"]
mod property;
mod value_limits;
