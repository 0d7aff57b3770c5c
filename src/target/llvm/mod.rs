//! LLVM IR as text.
#![allow(dead_code)]

mod text;
mod types;
