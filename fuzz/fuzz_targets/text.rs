//! Any bytes, as a file.

#![no_main]

#[path = "../../tests/fuzz/text.rs"]
mod text;
#[path = "../../tests/fuzz/transforms.rs"]
mod transforms;

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    text::run(source);
});
