//! Valid programs that edits have made invalid, in the verifier and the printer.

#![no_main]

#[path = "../../tests/fuzz/broken.rs"]
mod broken;
#[path = "../../tests/fuzz/choices.rs"]
mod choices;

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    broken::run(script);
});
