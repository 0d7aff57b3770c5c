//! LLVM IR as text.
#![allow(dead_code, unused_imports)]

mod metadata;
mod text;
mod types;
