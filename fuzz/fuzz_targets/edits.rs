//! Edits, misuse, editing walks and transactions, against the naive model.

#![no_main]

#[path = "../../tests/model/mod.rs"]
mod model;

libfuzzer_sys::fuzz_target!(|script: &[u8]| model::run(script, 4, &mut model::Coverage::new()));
