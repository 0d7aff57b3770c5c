//! Valid programs that edits have made invalid, in the verifier and the printer, or odd, in the passes.

#![no_main]

#[path = "../../tests/fuzz/broken.rs"]
mod broken;
#[path = "../../tests/fuzz/choices.rs"]
mod choices;
#[path = "../../tests/fuzz/transforms.rs"]
mod transforms;

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    broken::run(script);
});
