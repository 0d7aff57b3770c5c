//! What the author of a large dialect needs: wide ops, descriptions that are made at run time, and
//! interfaces and traits of their own.

mod ambiguous_formats;
mod described;
mod directives;
mod extensions;
mod foreign_formats;
mod macro_errors;
mod odd_choices;
mod properties;
mod random_formats;
mod refused;
mod type_rules;
