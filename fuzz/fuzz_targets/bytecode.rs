//! Any bytes, as a file of bytecode or as text to be turned into one.

#![no_main]

#[path = "../../tests/fuzz/bytecode.rs"]
mod bytecode;

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    bytecode::run(source);
});
