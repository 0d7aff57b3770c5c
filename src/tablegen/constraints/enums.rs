//! Enums, whose values are integers. A bit enum's cases can be combined.

use std::collections::HashSet;

use super::cpp::Expr;
use super::names::split_last;
use crate::context::{Attribute, Context, Type};
use crate::definition::AttributePredicate;
use crate::tablegen::error::Result;
use crate::tablegen::records::Record;

/// An `EnumInfo`.
pub(super) struct Enum<'r> {
    name: &'r str,
    width: u32,
    /// For a bit enum, in the order of printing.
    cases: Vec<Case<'r>>,
    /// What stands between the cases of a bit enum.
    separator: Option<&'r str>,
    /// Whether a bit enum's own printer puts quotes around several cases.
    is_quoted: bool,
}

struct Case<'r> {
    /// Its name in C++.
    symbol: &'r str,
    keyword: &'r str,
    /// Sign-extended from the enum's width.
    value: i64,
}

impl<'r> Enum<'r> {
    pub(super) fn read(info: Record<'r>) -> Result<Self> {
        let width = match info.field("bitwidth") {
            Some(width) => width.integer()?,
            None => info.record("valueType")?.integer("bitwidth")?,
        };
        if !(1..=64).contains(&width) {
            return Err(info.error("an enum has 1 to 64 bits"));
        }
        let mut cases = Vec::new();
        for case in info.records("enumerants")? {
            let value = case.integer("value")? << (64 - width) >> (64 - width);
            cases.push(Case { symbol: case.text("symbol")?, keyword: case.text("str")?, value });
        }
        let separator = Some(info.text("separator")?).filter(|text| !text.trim().is_empty());
        if separator.is_some() {
            let is_group = |case: &Case<'_>| (case.value << (64 - width)).count_ones() > 1;
            let (mut groups, bits): (Vec<_>, Vec<_>) = cases.into_iter().partition(is_group);
            groups.reverse();
            let parts = if info.flag("printBitEnumPrimaryGroups")? {
                [groups, bits]
            } else {
                [bits, groups]
            };
            cases = parts.into_iter().flatten().collect();
        }
        let is_quoted = info.flag("printBitEnumQuoted")?;
        Ok(Self { name: info.text("className")?, width: width as u32, cases, separator, is_quoted })
    }

    pub(super) fn summary(&self) -> String {
        format!("an 'i{}' for a '{}'", self.width, self.name)
    }

    /// The integer attributes that are values of the enum.
    pub(super) fn test(&self) -> AttributePredicate {
        let mut values: Vec<i64> = self.cases.iter().map(|case| case.value).collect();
        values.sort_unstable();
        let all_bits = self.separator.map(|_| values.iter().fold(0, |all, bits| all | bits));
        let width = self.width;
        AttributePredicate::new(self.summary(), move |attribute: Attribute, ctx: &Context| {
            let value = attribute.as_int(ctx).and_then(|int| int.to_i64());
            attribute.ty(ctx) == Some(Type::integer(ctx, width))
                && value.is_some_and(|value| match all_bits {
                    Some(all) => value & !all == 0,
                    None => values.binary_search(&value).is_ok(),
                })
        })
    }

    /// Gives `test` the notation of an op's format: a keyword or a string.
    pub(super) fn written_as_one_token(&self, test: AttributePredicate) -> AttributePredicate {
        match self.separator {
            Some(separator) => test.as_flags(self.width, separator.to_owned(), self.keywords()),
            None => test.as_keywords(self.width, self.keywords()),
        }
    }

    /// Gives `test` the notation of an `EnumParameter`, in which cases follow each other unquoted.
    pub(super) fn written_as_list(&self, test: AttributePredicate) -> AttributePredicate {
        match self.separator {
            Some(separator) => {
                test.as_bare_flags(self.width, separator.to_owned(), self.keywords())
            }
            None => self.written_as_one_token(test),
        }
    }

    /// Gives `test` the notation of the enum's own parser and printer.
    pub(super) fn written_as_field(&self, test: AttributePredicate) -> AttributePredicate {
        if self.is_quoted { self.written_as_one_token(test) } else { self.written_as_list(test) }
    }

    /// Only the first case with each keyword can be read.
    fn keywords(&self) -> impl Iterator<Item = (String, i64)> {
        let mut seen = HashSet::with_capacity(self.cases.len());
        let readable = self.cases.iter().filter(move |case| seen.insert(case.keyword));
        readable.map(|case| (case.keyword.to_owned(), case.value))
    }

    /// The value of C++ such as `Kind::a`, `Kind::a | Kind::b` or `{}`.
    fn value(&self, expr: &Expr<'_>) -> Option<i64> {
        match expr {
            Expr::Name(path) => {
                let (scope, symbol) = split_last(path);
                let case = self.cases.iter().find(|case| case.symbol == symbol)?;
                (split_last(scope).1 == self.name).then_some(case.value)
            }
            Expr::Infix("|", parts) => {
                parts.iter().try_fold(0, |all, part| Some(all | self.value(part)?))
            }
            Expr::List(items) if items.is_empty() => {
                let has_zero =
                    self.separator.is_some() || self.cases.iter().any(|case| case.value == 0);
                has_zero.then_some(0)
            }
            _ => None,
        }
    }

    /// The text of the integer attribute for a C++ value.
    pub(super) fn attribute_text(&self, expr: &Expr<'_>) -> Option<String> {
        Some(format!("{} : i{}", self.value(expr)?, self.width))
    }

    /// The text of a C++ value as a parameter.
    pub(super) fn parameter_text(&self, expr: &Expr<'_>) -> Option<String> {
        let value = self.value(expr)?;
        if let Some(case) = self.cases.iter().find(|case| case.value == value) {
            return Some(format!("\"{}\"", case.keyword));
        }
        let parts = self.cases.iter().filter(|case| case.value != 0 && case.value & !value == 0);
        let parts: Vec<_> = parts.map(|case| case.keyword).collect();
        Some(parts.join(self.separator?)).filter(|text| !text.is_empty())
    }
}
