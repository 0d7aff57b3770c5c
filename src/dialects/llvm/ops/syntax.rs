//! Pieces of custom syntax that several ops have.

use smallvec::SmallVec;

use crate::context::{Attribute, Type};
use crate::definition::{AsAttribute, Spelling};
use crate::diagnostic::Diagnostic;
use crate::dialects::llvm::Overflow;
use crate::ir::Value;
use crate::text::{OpParser, OpPrinter, OperandName};

/// Sets a property to a value that has been read.
#[inline]
pub(super) fn set(
    p: &mut OpParser<'_>,
    key: &str,
    value: impl AsAttribute,
) -> Result<(), Diagnostic> {
    let value = value.try_into_attribute(p.context()).map_err(|error| p.op_error(error))?;
    p.add_property(key, value);
    Ok(())
}

/// Sets the flag `key` if `keyword` is next.
pub(super) fn parse_flag_keyword(p: &mut OpParser<'_>, keyword: &str, key: &str) {
    if p.eat_keyword(keyword) {
        p.add_property(key, Attribute::unit(p.context()));
    }
}

/// Reads the keyword of one of the `cases`, if one is next.
pub(super) fn eat_case<T: Copy>(p: &mut OpParser<'_>, cases: &[(&str, T)]) -> Option<T> {
    if !p.peek().is_ascii_alphabetic() {
        return None;
    }
    cases
        .iter()
        .find(|(keyword, _)| !keyword.is_empty() && p.eat_keyword(keyword))
        .map(|case| case.1)
}

/// The keywords of an enum that is stored as an `i64`, each with its number.
pub(super) const fn cases_of<T: AsAttribute>() -> &'static [(&'static str, i64)] {
    match T::SPELLING {
        Spelling::Keyword(64, cases) => cases,
        _ => panic!("it is not such an enum"),
    }
}

/// Writes a space and a keyword, unless that is empty.
pub(super) fn print_keyword(p: &mut OpPrinter<'_>, keyword: &str) {
    if !keyword.is_empty() {
        p.text(" ");
        p.text(keyword);
    }
}

/// Reads `: type`.
#[inline]
pub(super) fn colon_type(p: &mut OpParser<'_>) -> Result<Type, Diagnostic> {
    p.expect(":")?;
    p.ty()
}

/// Reads `: (inputs) -> result`.
pub(super) fn colon_function_type<'a>(
    p: &mut OpParser<'a>,
) -> Result<(&'a [Type], Type), Diagnostic> {
    p.expect(":")?;
    let (at, ty) = (p.position(), p.ty()?);
    match ty.as_function(p.context()) {
        Some((inputs, &[result])) => Ok((inputs, result)),
        _ => Err(p.error_at(at, "expected a function type with one result")),
    }
}

/// Writes ` : ` and the type of `value`.
#[inline]
pub(super) fn print_colon_type(p: &mut OpPrinter<'_>, value: Value) {
    p.text(" : ");
    p.ty(value.ty(p.ir()));
}

/// Reads `%lhs, %rhs`.
#[inline]
pub(super) fn operand_pair(p: &mut OpParser<'_>) -> Result<[OperandName; 2], Diagnostic> {
    let lhs = p.operand()?;
    p.expect(",")?;
    Ok([lhs, p.operand()?])
}

/// Reads `[1, 2]`.
pub(super) fn integer_list<T: TryFrom<i128>>(
    p: &mut OpParser<'_>,
) -> Result<SmallVec<[T; 8]>, Diagnostic> {
    let mut values = SmallVec::new();
    p.delimited_list("[", "]", |p| p.integer_as().map(|value| values.push(value)))?;
    Ok(values)
}

pub(super) fn print_integer_list(p: &mut OpPrinter<'_>, values: impl Iterator<Item = i64>) {
    p.text("[");
    p.comma_list(values, OpPrinter::integer);
    p.text("]");
}

pub(super) const OVERFLOW: &str = "overflowFlags";

/// Reads `overflow<nsw, nuw>`, if it is next.
pub(super) fn parse_overflow(p: &mut OpParser<'_>) -> Result<(), Diagnostic> {
    if !p.eat_keyword("overflow") {
        return Ok(());
    }
    p.expect("<")?;
    let bits = Overflow::SYNTAX.parse(p)?;
    p.expect(">")?;
    set(p, OVERFLOW, bits as i32)
}

pub(super) fn print_overflow(p: &mut OpPrinter<'_>, flags: Overflow) {
    if flags != Overflow::NONE {
        p.text(" overflow<");
        p.comma_list(Overflow::SYNTAX.names(flags.bits()), OpPrinter::text);
        p.text(">");
    }
}
