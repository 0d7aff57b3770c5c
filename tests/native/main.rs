//! Machine code. The tests write object files, link them with `cc`, run them and check what they print.

mod arithmetic;
mod calls;
mod driver;
mod generated;
mod integers;
#[allow(dead_code, reason = "other tests use the rest of it")]
#[path = "../interpreter/mod.rs"]
mod interpreter;
mod intrinsics;
mod run;
#[cfg(target_env = "gnu")]
mod stack;
mod symbols;
mod values;
