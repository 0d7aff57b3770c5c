//! What the author of a large dialect needs: wide ops, descriptions that are made at run time, and
//! interfaces and traits of their own.

mod ambiguous_formats;
mod described;
mod extensions;
mod macro_errors;
mod odd_choices;
mod properties;
mod refused;
