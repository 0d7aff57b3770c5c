//! The core dialects.

mod arith;
mod builtin;
mod cf;
mod check;
mod func;
mod scf;
mod ub;
