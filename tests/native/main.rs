//! Machine code. The tests write object files, link them with `cc`, run them and check what they print.

mod calls;
mod driver;
mod integers;
mod run;
#[cfg(target_env = "gnu")]
mod stack;
mod symbols;
mod values;
