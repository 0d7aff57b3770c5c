//! LLVM's metadata: debug information, aliasing facts, loop hints and the module's flags.
//!
//! A node that has an identity or is shared gets a number, as in `!7`. Numbers belong to the whole
//! module, so they are given in two steps, and the work on one function depends on no other:
//!
//! 1. [`Attachments`] writes what a function or global refers to, with a hole for each number.
//! 2. [`Nodes`] fills the holes in program order, and defines each node when it is first needed.
//!
//! Small tuples, such as `!{i32 1}`, are written in place. LLVM's parser merges the equal ones.

mod aliasing;
mod attachments;
mod debug;
mod fields;
mod locations;
mod loops;
mod module;
mod nodes;
mod tuples;

pub(super) use attachments::{Attachments, References};
pub(super) use nodes::Nodes;

use std::convert::Infallible;

use super::text::Text;
use crate::context::{Attribute, Context, Identifier};
use crate::target::Unsupported;

/// Writes `!"bytes"`.
fn write_string(out: &mut Vec<u8>, bytes: &[u8]) {
    out.push(b'!');
    out.string(bytes);
}

/// Writes `!number`.
fn write_number(out: &mut Vec<u8>, number: usize) {
    out.push(b'!');
    out.decimal(number);
}

/// Writes `!{a, b}`.
fn write_tuple<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Vec<u8>, T),
) {
    out.text("!{");
    let Ok(()) = out.list(items, |out, item| -> Result<(), Infallible> {
        write(out, item);
        Ok(())
    });
    out.text("}");
}

/// Writes `!{!"a", !"b"}`.
fn write_strings(out: &mut Vec<u8>, ctx: &Context, strings: &[Identifier]) {
    write_tuple(out, strings, |out, string| write_string(out, string.as_bytes(ctx)));
}

/// Writes `i32 value` for an integer of any type whose value has 32 bits, signed or not.
fn write_i32(out: &mut Vec<u8>, ctx: &Context, integer: Attribute) -> Result<(), Unsupported> {
    let range = i64::from(i32::MIN)..=i64::from(u32::MAX);
    let value = integer_value(ctx, integer).filter(|value| range.contains(value));
    let value = value.ok_or_else(|| {
        Unsupported::new(format_args!("'{}' does not fit in 32 bits", integer.display(ctx)))
    })?;
    out.text("i32 ");
    out.decimal(value);
    Ok(())
}

/// The value of an integer that has 64 bits or fewer. `true` is 1.
fn integer_value(ctx: &Context, integer: Attribute) -> Option<i64> {
    integer.as_bool(ctx).map(i64::from).or_else(|| integer.as_i64(ctx))
}
