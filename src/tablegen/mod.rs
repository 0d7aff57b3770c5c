//! Dialects that are loaded from their TableGen definitions while the program runs.

#![allow(dead_code)]

mod constraints;
mod data;
mod error;
mod json;
mod records;

pub use error::LoadError;
