//! What the author of a large dialect needs: wide ops, descriptions that are made at run time, and
//! interfaces and traits of their own.

mod described;
mod extensions;
mod macro_errors;
mod properties;
mod refused;
