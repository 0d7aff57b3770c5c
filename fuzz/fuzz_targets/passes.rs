//! Generated programs, before and after the standard passes.

#![no_main]

#[path = "../../tests/fuzz/choices.rs"]
mod choices;
#[path = "../../tests/interpreter/mod.rs"]
mod interpreter;
#[path = "../../tests/fuzz/passes/mod.rs"]
mod passes;
#[cfg(feature = "parallel")]
#[path = "../../tests/fuzz/pools.rs"]
mod pools;
#[path = "../../tests/fuzz/transforms.rs"]
mod transforms;

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    passes::run(script);
});
