//! Any bytes, as a file.

#![no_main]

#[cfg(feature = "parallel")]
#[path = "../../tests/fuzz/pools.rs"]
mod pools;
#[path = "../../tests/fuzz/text.rs"]
mod text;
#[cfg(feature = "parallel")]
#[path = "../../tests/fuzz/text_threads.rs"]
mod text_threads;
#[path = "../../tests/fuzz/transforms.rs"]
mod transforms;

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    text::run(source);
});
